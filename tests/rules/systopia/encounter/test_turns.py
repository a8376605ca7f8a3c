import pytest

from rules.play.playbook import NotNow
from tests.rules.systopia.duels import able, character, duel, inflicting, lost, move, next_round


@pytest.mark.parametrize(("tier", "tp"), [(0, [4, 4, 4, 4]), (1, [4, 4, 5, 4]), (2, [4, 5, 4, 5]), (3, [5, 5, 5, 5])])
def test_tp_comes_as_a_turn_begins(tier, tp):
    fight, seen = duel(able("hyper", tier)), []
    for _ in tp:
        seen.append(fight.pools("Ann")["tp"])
        fight.battle.change("Ann", {"play": {"tp": 0}})
        fight.end_turn()
        assert fight.pools("Ann")["tp"] == 0
        fight.end_turn()
    assert seen == tp


def test_saved_tp_stops_at_eight_and_a_latecomer_starts_with_four():
    fight = duel(character())
    next_round(fight)
    fight.battle.add("Cat", "foes", fight.game.parse({}), fight.game.ruleset())
    next_round(fight)
    assert fight.state.turn == "Ann"
    assert fight.pools("Ann")["tp"] == 8
    assert fight.pools("Cat")["tp"] == 4


def test_a_status_lasts_three_of_its_bearers_turns():
    fight, tp = duel(character(a=inflicting("hp-poison", "tp-slow", save="none"))), []
    fight.do("Ann", "attack.a", "Bob", faces=[8])
    for _ in range(5):
        fight.end_turn()
        tp.append(fight.pools("Bob")["tp"])
        fight.battle.change("Bob", {"play": {"tp": 0}})
        fight.end_turn()
    assert (tp, lost(fight, "Bob"), fight.statuses("Bob")) == ([3, 3, 3, 4, 4], 34 + 3 * 5, {})


def test_so_does_one_that_you_give_yourself():
    spell = inflicting("hp-regen", kind="magical", target="self")
    fight = duel(character(play={"hp": 100}, a=spell))
    fight.do("Ann", "attack.a")
    assert fight.statuses("Ann") == {"hp-regen": 3}
    for _ in range(5):
        next_round(fight)
    assert (fight.health("Ann"), fight.statuses("Ann")) == (115, {})


def test_stationary_costs_agility_until_the_next_turn():
    fight = duel(character(a=move("melee", "-stationary")))
    fight.do("Ann", "attack.a", "Bob")
    with pytest.raises(NotNow, match="Stationary"):
        fight.move("Ann", 2)
    fight.end_turn()
    assert fight.battle["Ann"].sheet["evasion"] == 10
    fight.end_turn()
    assert fight.battle["Ann"].sheet["evasion"] == 14
