"""A melee attack is 39 damage for 3 TP and 2 SP, against Defense 5. Each turn brings 4 TP."""

import pytest

from tests.rules.playing import Player
from tests.rules.systopia.duels import character, duel, lost, move, next_round, refusal, swing

CHARGER = character(a=move("melee", "charge"), b=move("normal"))


def charging(level, bob=None):
    fight = duel(CHARGER, bob)
    fight.do("Ann", "attack.a", "Bob", charge=level)
    return fight


def test_nine_tp_over_three_turns_quadruple_the_damage():
    fight, seen = charging("3"), []
    for _ in range(2):
        seen.append(fight.pools("Ann")["tp"])
        next_round(fight)
    assert (seen, lost(fight, "Bob"), fight.pools("Ann")) == ([0, 0], 0, {"hp": 535, "sp": 78, "tp": 3})
    fight.do("Ann", "attack.a", "Bob", faces=[8])
    assert (lost(fight, "Bob"), fight.pools("Ann")) == (4 * 39 - 5, {"hp": 535, "sp": 76, "tp": 3})
    assert fight.do("Ann", "attack.a", "Bob", faces=[8]).total == 34


@pytest.mark.parametrize(("face", "tp", "damage"), [(7, 2, 73), (8, 1, 34)])
def test_a_hit_between_turns_loses_the_charge_and_a_miss_does_not(face, tp, damage):
    fight = charging("2")
    fight.end_turn()
    fight.do("Bob", "attack.a", "Ann", faces=[face])
    fight.end_turn()
    assert (fight.do("Ann", "attack.a", "Bob", faces=[8]).total, fight.pools("Ann")["tp"]) == (damage, tp)


def test_another_attack_loses_it():
    fight = charging("2")
    next_round(fight)
    assert "Ann's charge is lost." in fight.do("Ann", "attack.b", "Bob").lines
    assert fight.battle["Ann"].character.play.notes.charge is None


@pytest.mark.parametrize(("level", "tp", "damage"), [("2", 2, 73), ("3", 3 + 2, 151)])
def test_a_paused_charge_outlasts_a_hit_and_takes_half_the_tp_again(level, tp, damage):
    fight = duel(CHARGER | {"play": {"tp": 8}})
    assert fight.do("Ann", "attack.a", charge="pause").result == "Paused at ×2"
    assert refusal(fight.do, "Ann", "attack.a", charge="pause") == "It is already charged that far."
    fight.end_turn()
    fight.do("Bob", "attack.a", "Ann", faces=[8])
    fight.end_turn()
    report = fight.do("Ann", "attack.a", "Bob", faces=[8], charge=level)
    assert (report.total, fight.pools("Ann")["tp"]) == (damage, 6 - tp)


def test_a_charge_that_has_fired_is_not_lost_to_a_counter():
    fight = charging("2", character(d=move("melee", "defender")))
    next_round(fight)
    fight.do("Ann", "attack.a", "Bob")
    assert "lost" not in " ".join(fight.defend("Bob", "counter-d", [1, 8]).lines)


def test_a_charged_miss_backfires_with_its_charge_and_its_element():
    ann = character(
        play={"tp": 8},
        build={"resistances": {"fire": 50}},
        a=move("melee", "charge", "-backfiring-attack", element="fire"),
    )
    # Half of 78 − 5, with the half rounded up.
    assert lost(swing(ann, [1], charge="2"), "Ann") == 37


def test_a_charge_on_a_throw_is_not_free():
    fight = swing(
        character(play={"tp": 8}, a=move("normal", "grab", "weapon-grab"), b=move("smash", "throw-attack", "charge"))
    )
    assert (fight.do("Ann", "attack.b", "Bob", charge="2").total, fight.pools("Ann")["tp"]) == (73, 6 - 4)


@pytest.mark.parametrize(("damage", "total"), [(0, 78), (1, 39)])
def test_a_lone_sheet_charges_across_rounds_too(damage, total):
    player = Player("systopia", **CHARGER)
    assert player.do("attack.a", charge="2").result == "Charging, with 2 TP to go"
    if damage:
        player.take(damage)
    player.do("clock.round")
    assert player.do("attack.a", 10).total == total


def test_the_end_of_the_battle_ends_it():
    fight = charging("3")
    fight.battle.finish()
    assert fight.battle["Ann"].character.play.turn is None
