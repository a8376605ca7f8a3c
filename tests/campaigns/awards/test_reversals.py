"""A reversal takes back the very things that were given, and a reward is paid once however often it is voided."""

import json

import pytest

from campaigns.models import Award
from rules.registry import games
from sheets.models import Revision
from tests.campaigns.calls import Hall, call, done, earned, problem_paths
from tests.helpers import Remote

MAPS = {"a": {"name": "Map", "quantity": 2}}
REWARD = {"exp": 100, "money": 70, "items": MAPS}


@pytest.fixture
def friend(hall, fellow):
    return hall.hero(fellow, "Friend")


def reverse(hall, award):
    """Gives the first share's flags."""
    return done(hall.gm, "post", f"awards/{award['id']}/reverse/")["shares"][0]["flags"]


def ok(reply):
    assert reply.status_code < 300, reply.json()


def test_a_renamed_item_is_taken_back(hall, hero):
    award = hall.award(hero, items=MAPS)
    ok(hero.patch(gear={"gear": {"name": "Old chart"}}))
    assert (reverse(hall, award), hero.items()) == ([], {})


def test_only_the_awards_part_of_a_stack_is_taken(hall, hero):
    hall.award(hero, items={"a": {"name": "Map", "quantity": 3}})
    assert (reverse(hall, hall.award(hero, items=MAPS)), hero.items()) == ([], {"Map": 3})


def test_an_item_that_took_the_id_and_name_of_a_dropped_one_stays(hall, hero):
    award = hall.award(hero, items=MAPS)
    ok(hero.post("sales/", gear="gear", quantity=2))
    hall.award(hero, items=MAPS)
    assert (reverse(hall, award), hero.items()) == (["No longer had Map ×2."], {"Map": 2})


def test_an_item_whose_sale_was_undone_is_taken_though_another_had_its_id_meanwhile(hall, hero, friend):
    award = hall.award(hero, items=MAPS)
    ok(hero.post("sales/", gear="gear", quantity=2))
    sale = hero.read()["version"]
    hall.award(hero, items={"a": {"name": "Key"}})
    ok(hero.post("gifts/", to=friend.id, gear="gear"))
    ok(hero.post("undo/", version=sale))
    assert (reverse(hall, award), hero.items(), friend.items()) == ([], {}, {"Key": 1})


def test_an_item_is_followed_through_gifts_even_by_way_of_someone_who_has_left(hall, hero, friend, fellow):
    third, award = hall.hero(fellow, "Third"), hall.award(hero, items=MAPS)
    ok(hero.post("gifts/", to=friend.id, gear="gear"))
    ok(friend.patch(gear={"gear": {"name": "Mine"}}))
    ok(friend.post("gifts/", to=third.id, gear="gear"))
    ok(friend.patch(campaign=None))
    assert (reverse(hall, award), hero.items(), third.items()) == (["Had passed Map on, so Third lost it."], {}, {})


def test_an_award_from_an_archive_with_no_history_takes_only_what_still_had_its_name(hall, hero):
    award = hall.award(hero, items={"a": {"name": "Map"}, "b": {"name": "Key"}})
    ok(hero.patch(gear={"gear-2": {"name": "Some other thing"}}))
    # As such an import leaves it: one revision, which is later than the award.
    Revision.objects.filter(character=hero.id, version__gt=1).update(changes=[])
    Award.objects.update(created_at="2020-01-01T00:00Z")
    assert (reverse(hall, award), hero.items()) == (["No longer had Key."], {"Some other thing": 1})


def test_reversing_an_award_and_a_penalty_in_either_order_mints_no_exp(hall, hero):
    award, penalty = hall.award(hero, exp=500), hall.award(hero, exp=-100_000)
    reverse(hall, award)
    assert (earned(hero)[0], "exp" in problem_paths(hero)) == (-500, True)
    reverse(hall, penalty)
    assert earned(hero)[0] == 43_500


@pytest.mark.parametrize("rounds", [1, 2])
def test_someone_who_was_away_for_the_void_is_paid_once_in_all(hall, hero, rounds):
    mission = hall.mission(hero, reward=REWARD)
    done(hall.gm, "post", f"{mission}complete/")
    for _ in range(rounds):
        hero.patch(campaign=None)
        done(hall.gm, "post", f"{mission}void/")
        hero.patch(campaign=hall.id)
        done(hall.gm, "post", f"{mission}complete/", attended=[hero.id])
    assert (earned(hero), hero.items()) == ((43_600, 70), {"Map": 2})
    done(hall.gm, "post", f"{mission}void/")
    assert (earned(hero), hero.items()) == ((43_500, 0), {})


def test_a_void_stored_by_the_first_release_counts_too(hall, hero):
    mission = hall.mission(hero, reward=REWARD)
    done(hall.gm, "post", f"{mission}complete/")
    hero.patch(campaign=None)
    done(hall.gm, "post", f"{mission}void/")
    share = """{"name": "Kestrel", "exp": 100, "bonus_exp": 0, "money": 70, "mastery": [],
        "items": [{"gear": "gear", "name": "Map", "quantity": 2}], "flags": ["Had left the campaign, and keeps it."]}"""
    Award.objects.update(shares=[json.loads(share) | {"character": hero.id}])
    hero.patch(campaign=hall.id)
    done(hall.gm, "post", f"{mission}complete/", attended=[hero.id])
    assert (earned(hero), hero.items()) == ((43_600, 70), {"Map": 2})


def test_an_item_that_was_used_before_the_void_is_not_given_again(hall, hero):
    mission = hall.mission(hero, reward=REWARD)
    done(hall.gm, "post", f"{mission}complete/")
    ok(hero.post("actions/", action="item.gear"))
    for _ in range(2):
        done(hall.gm, "post", f"{mission}void/")
        (share,) = done(hall.gm, "post", f"{mission}complete/")["award"]["shares"]
        assert (hero.items(), share["flags"]) == ({"Map": 1}, ["Has had Map from this reward already."])


def test_a_character_that_was_handed_over_is_paid_once(hall, player):
    hero = hall.hero(hall.gm)
    mission = hall.mission(hero, reward=REWARD)
    done(hall.gm, "post", f"{mission}complete/")
    hall.add(f"characters/{hero.id}/hand-over", member=str(player.user.pk))
    done(hall.gm, "post", f"{mission}void/")
    done(hall.gm, "post", f"{mission}complete/")
    assert (earned(hero.by(player)), hero.by(player).items()) == ((43_600, 70), {"Map": 2})


@pytest.mark.parametrize("how", ["left", "sold"])
def test_loot_that_could_not_be_taken_back_is_not_handed_out_again(hall, hero, friend, how):
    mission = hall.mission(scenes={"vault": {"loot": {"crown": {"name": "Crown"}}}})
    find = {"scene": "vault", "loot": "crown"}
    award = done(hall.gm, "post", f"{mission}loot/", character=hero.id, **find)
    ok(hero.patch(campaign=None) if how == "left" else hero.post("sales/", gear="gear"))
    reverse(hall, award)
    assert call(hall.gm, "post", f"{mission}loot/", character=friend.id, **find).status_code == 409


@pytest.mark.parametrize("system", games())
def test_each_of_a_games_items_is_given_and_taken_back(gm, player, system):
    hall, items = Hall(gm, player, system=system), games()[system].ruleset().items
    hero = Remote.create(player, system=system, campaign=hall.id)
    award = hall.award(hero, items={key: {"item": key, "quantity": 2} for key in items})
    assert hero.read()["gear"].keys() == items.keys()
    assert (reverse(hall, award), hero.read()["gear"]) == ([], {})


def test_undo_does_not_bring_back_an_item_whose_award_was_taken_back(hall, hero):
    award = hall.award(hero, items={"a": {"name": "Crown"}})
    ok(hero.patch(name="Renamed"))
    version = hero.patch(gear={"gear": None}).json()["version"]
    assert reverse(hall, award) == ["No longer had Crown."]
    assert (hero.post("undo/", version=version).status_code, hero.items()) == (409, {})
    hall.award(hero, items=MAPS)
    assert hero.post("undo/").json()["name"] == "Kestrel"
