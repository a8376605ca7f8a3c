import pytest

from rules.play.playbook import NotNow
from tests.rules.fighting import Fight
from tests.rules.systopia.duels import able, duel, hero, inflicting, lost, move, next_round


def test_agility_and_improved_initiative_set_the_order():
    foes = {"Rat": {"block": {"initiative": 20}}, "Slug": {"block": {"initiative": 2}}}
    fight = Fight("systopia", {"Ann": hero(), "Cat": able("improved-initiative", 1)}, foes).start()
    assert fight.state.in_order() == ["Cat", "Rat", "Ann", "Slug"]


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
    fight = duel(hero())
    next_round(fight)
    fight.battle.add("Cat", "foes", fight.game.parse({}), fight.game.ruleset())
    next_round(fight)
    assert fight.state.turn == "Ann"
    assert fight.pools("Ann")["tp"] == 8
    assert fight.pools("Cat")["tp"] == 4


def test_close_range_needs_a_move_which_costs_tp():
    fight = Fight("systopia", {"Ann": hero(a=move(), b=move("ranged"))}, {"Bob": hero()})
    fight.start("Ann", together=False)
    assert fight.plan("Ann", "attack.b", "Bob").why_not_at("Bob") == ""
    with pytest.raises(NotNow, match="3 spaces away"):
        fight.do("Ann", "attack.a", "Bob")
    fight.move("Ann", 7)
    fight.do("Ann", "attack.a", "Bob", faces=[8])
    assert (fight.pools("Ann")["tp"], lost(fight, "Bob")) == (0, 34)


@pytest.mark.parametrize(("status", "tp"), [("armor-up", 2), ("movement-up", 3), ("slow", 2)])
def test_statuses_change_how_far_a_tp_goes(status, tp):
    fight = duel(hero(play={"statuses": {"s": {"status": status}}}))
    fight.move("Ann", 5)
    assert fight.pools("Ann")["tp"] == tp


def test_a_status_lasts_three_of_its_bearers_turns():
    fight, tp = duel(hero(a=inflicting("hp-poison", "tp-slow", save="none"))), []
    fight.do("Ann", "attack.a", "Bob", faces=[8])
    for _ in range(5):
        fight.end_turn()
        tp.append(fight.pools("Bob")["tp"])
        fight.battle.change("Bob", {"play": {"tp": 0}})
        fight.end_turn()
    assert (tp, lost(fight, "Bob"), fight.statuses("Bob")) == ([3, 3, 3, 4, 4], 34 + 3 * 5, {})


def test_so_does_one_that_you_give_yourself():
    spell = inflicting("hp-regen", kind="magical", target="self")
    fight = duel(hero(play={"hp": 100}, a=spell))
    fight.do("Ann", "attack.a")
    assert fight.statuses("Ann") == {"hp-regen": 3}
    for _ in range(5):
        next_round(fight)
    assert (fight.health("Ann"), fight.statuses("Ann")) == (115, {})


@pytest.mark.parametrize(("save", "statuses"), [(11, {"slow": 3}), (12, {})])
def test_a_status_is_saved_against_at_ten_and_the_mod(save, statuses):
    fight = duel(hero(a=inflicting("slow", save="endurance")))
    fight.do("Ann", "attack.a", "Bob", faces=[8, save])
    assert fight.statuses("Bob") == statuses


def test_one_break_roll_ends_all_of_a_status():
    fight = duel(hero(a=inflicting("slow", "hold", save="none", break_roll="strength")))
    fight.do("Ann", "attack.a", "Bob", faces=[8])
    fight.end_turn()
    with pytest.raises(NotNow, match="held"):
        fight.move("Bob", 2)
    fight.faces[:] = [9, 10]
    next_round(fight)
    assert fight.statuses("Bob") == {"hold": 2, "slow": 2}
    fight.end_turn()
    assert fight.statuses("Bob") == {}


def test_paralysis_is_rolled_each_turn():
    fight = duel(hero(a=inflicting("paralysis", save="mental")))
    fight.do("Ann", "attack.a", "Bob", faces=[8, 1, 14, 15])
    fight.end_turn()
    assert "paralysed" in fight.plan("Bob", "attack.a", "Ann").why_not()
    next_round(fight)
    assert fight.plan("Bob", "attack.a", "Ann").why_not() == ""


@pytest.mark.parametrize(("tier", "die", "blocked"), [(1, 1, True), (1, 2, False), (2, 2, True), (3, 3, True)])
def test_thick_skinned_blocks_its_one_status(tier, die, blocked):
    fight = duel(hero(a=inflicting("fear", "slow", save="none")), able("thick-skinned", tier, status="fear"))
    fight.do("Ann", "attack.a", "Bob", faces=[8, die])
    assert set(fight.statuses("Bob")) == ({"slow"} if blocked else {"fear", "slow"})


def test_stationary_costs_agility_until_the_next_turn():
    fight = duel(hero(a=move("melee", "-stationary")))
    fight.do("Ann", "attack.a", "Bob")
    with pytest.raises(NotNow, match="Stationary"):
        fight.move("Ann", 2)
    fight.end_turn()
    assert fight.battle["Ann"].sheet["evasion"] == 10
    fight.end_turn()
    assert fight.battle["Ann"].sheet["evasion"] == 14


def test_a_battle_leaves_nothing_behind_and_its_exp_is_the_gms():
    fight = duel(hero(a=move("melee", "-stationary", "-self-debuff")))
    fight.do("Ann", "attack.a", "Bob")
    fight.end_turn()
    fight.battle.finish()
    play = fight.battle["Ann"].character.play
    assert (play.turn, play.statuses, play.tp) == (None, {}, None)
    assert fight.battle.rules.spoils(fight.battle["Ann"], [fight.battle["Bob"]]).exp.value == 0
