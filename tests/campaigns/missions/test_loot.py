import pytest

from tests.campaigns.calls import call, done
from tests.campaigns.world import SECRET

SCENES = {"vault": {"name": SECRET, "loot": {"keys": {"name": "Key", "count": "1d4"}, "blank": {}}}}


def give(hall, mission, hero, **asked):
    return call(hall.gm, "post", f"{mission}loot/", **{"scene": "vault", "loot": "keys", "character": hero.id} | asked)


def test_loot_is_rolled_and_given_once_unless_it_is_taken_back(hall, hero, load_dice):
    mission = hall.mission(scenes=SCENES)
    load_dice(3, 2)
    award = give(hall, mission, hero).json()
    done(hall.gm, "patch", mission, name="Renamed")
    assert [(each["name"], each["quantity"]) for each in hero.read()["gear"].values()] == [("Key", 3)]
    assert (give(hall, mission, hero).status_code, "Give it" in hall.gm.get(f"/{mission}").text) == (409, False)
    done(hall.gm, "post", f"awards/{award['id']}/reverse/")
    assert ("Give it" in hall.gm.get(f"/{mission}").text, give(hall, mission, hero).status_code) == (True, 201)


def test_its_reason_gives_away_neither_the_scene_nor_a_draft(hall, hero):
    assert give(hall, hall.mission(name=SECRET, status="draft", scenes=SCENES), hero).status_code == 201
    assert SECRET not in str([hall.list(what, hero.client) for what in ("awards", "news")])


@pytest.mark.parametrize("asked", [{"scene": "attic"}, {"loot": "gold"}, {"loot": "blank"}])
def test_only_loot_that_is_there_can_be_given(hall, hero, asked):
    assert give(hall, hall.mission(scenes=SCENES), hero, **asked).status_code == 400
