"""With no house rule set, nothing limits a turn or a reach, as in the first release. The book's own limits stay."""

import pytest

from tests.rules.fighting import Fight
from tests.rules.soluna.skirmishes import LIMITED, expert, hero, holding, is_allowed, piece, skirmish, until_turn_of

RELEASED = ("task.trip", "task.disarm", "task.grapple", "task.tackle", "task.treat", "task.steal", "sunder.armor")


@pytest.mark.parametrize("first", RELEASED)
@pytest.mark.parametrize("second", ["task.trip", "task.grapple", "sunder.armor", "item.g1"])
def test_one_can_act_twice_from_afar_and_then_walk_past(first, second):
    fight = skirmish(expert("combat", 10, piece("healing-item")), {"block": {}}, apart=6, house_rules={})
    for action in (first, second):
        fight.do("Ann", action, "Bob")
    fight.move("Ann", 12)
    assert (fight.position("Ann"), fight.state.units["Ann"].acts) == (12, {})


@pytest.mark.parametrize(
    ("house_rules", "places", "notes"), [({}, [5, 8], 1), ({"limited_turns": False}, [5, 8], 0), (LIMITED, [6, 7], 0)]
)
def test_the_default_is_noted_once_and_moves_nobody(house_rules, places, notes):
    fight = Fight("soluna", {"Ann": hero()}, {"Bob": hero()}, house_rules).start(together=False)
    for _ in range(3):
        fight.end_turn()
    lines = [line for entry in fight.battle.log for line in entry.report.lines if "one main action" in line]
    assert ([fight.position("Ann"), fight.position("Bob")], len(lines)) == (places, notes)


@pytest.mark.parametrize("option", ["grapple.move", "brawl"])
def test_a_grappler_still_has_one_option_a_turn(option):
    fight = holding(house_rules={})
    for _ in range(2):
        fight.do("Ann", option, "Bob")
        fight.do("Ann", "task.grapple", "Bob", faces=[6])
        assert not any(is_allowed(fight.do, "Ann", key, "Bob") for key in ("grapple.move", "grapple.throw", "brawl"))
        until_turn_of(fight, "Ann").do("Ann", "task.grapple", "Bob", faces=[6])


@pytest.mark.parametrize(("to", "holds"), [(4, True), (2, False)])
def test_a_grappler_who_walks_away_lets_go(to, holds):
    fight = holding(apart=3, house_rules={})
    fight.move("Ann", to)
    assert ("grappled" in fight.statuses("Bob")) == holds


def test_breath_lasts_half_as_long_in_a_fight():
    """Toughness 1 holds it for 20 seconds, so the second turn needs a roll, which 1d6 fails."""
    fight = skirmish(hero(statuses=["underwater"]), house_rules={})
    assert ["drowning" in until_turn_of(fight, "Ann").statuses("Ann") for _ in range(2)] == [False, True]
