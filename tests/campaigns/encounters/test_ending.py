import pytest

from tests.campaigns.arena import Arena
from tests.campaigns.calls import Hall, done, earned, results


@pytest.fixture
def hall(gm, player):
    return Hall(gm, player, system="soluna")


@pytest.fixture
def arena(hall, hero):
    """Each bear is worth its level less the hero's: 5 − 1."""
    bear = hall.add("npcs", name="Bear", block={"level": 5})["id"]
    arena = Arena(hall, bear, bear)
    arena.post("start/")
    arena.does("Bear", "damage/", amount=10)
    return arena


def proposed(arena):
    return results(arena.gm, f"{arena.route}spoils/")[0]["exp"]["value"]


def test_a_beaten_foe_counts_once_removed_and_one_that_fled_does_not(arena, hero):
    arena.does("Bear", "", method="delete")
    arena.post("undo/")
    assert proposed(arena) == 4
    for name in ("Bear", "Bear 2"):
        arena.does(name, "", method="delete")
    arena.post("end/")
    assert earned(hero)[0] == 4


def test_spoils_that_were_taken_back_are_not_shown(arena, hero, hall):
    def shown():
        return 'id="paid"' in hero.client.get(f"/{arena.route}").text

    arena.post("end/")
    assert shown()
    arena.post("undo/")
    assert (shown(), earned(hero)[0]) == (False, 0)
    arena.post("end/")
    done(hall.gm, "post", f"awards/{hall.list('awards')[0]['id']}/reverse/")
    assert not shown()


def test_an_ended_fight_leads_on(arena, hero, hall):
    arena.post("end/")
    following = Arena(hall)
    following.post("start/")
    way_on = hero.client.get(f"/{arena.route}").text.split('id="way-on"')[1].split("</nav>")[0]
    assert [f'href="{each}"' in way_on for each in (f"/{following.route}", hero.page, hall.page)] == [True] * 3


def test_a_character_who_was_away_when_the_end_was_undone_is_paid_once(arena, hero, hall):
    arena.post("end/")
    hero.patch(campaign=None)
    arena.post("undo/")
    hero.patch(campaign=hall.id)
    arena.post("end/")
    assert earned(hero)[0] == 4
