"""Strength 24, Endurance 20, Agility 18 and Mental 14: a melee attack is 39 damage at +7, for 3 TP and 2 SP."""

from fractions import Fraction

import icepool
import pytest

from rules.play.playbook import NotNow
from rules.validation import Malformed
from tests.rules.playing import Player
from tests.rules.systopia.duels import STATS


def attacker(benefits=None, drawbacks=None, others=None, **fields):
    attack = {"type": "melee", "benefits": benefits or {}, "drawbacks": drawbacks or {}, **fields}
    return Player("systopia", build={"stats": STATS, "attacks": {"a": attack, **(others or {})}}, play={"tp": 8})


@pytest.mark.parametrize(("die", "result"), [(7, "Miss"), (8, "Hit for 34"), (20, "Hit for 73")])
def test_an_attack_must_beat_evasion_and_is_paid_for_either_way(die, result):
    player = attacker()
    assert player.do("attack.a", die, evasion=14, defense=5).result == result
    assert player.pools == {"hp": 535, "sp": 76, "tp": 5}


def test_an_attack_that_cannot_be_paid_for_says_what_is_short():
    player = attacker()
    player.apply({"play": {"tp": 2}})
    with pytest.raises(NotNow, match="TP: this takes 3, and you have 2"):
        player.do("attack.a")


def test_a_target_gives_its_own_defences_and_takes_the_damage():
    target = Player("systopia", build={"stats": STATS, "resistances": {"fire": 50}})
    attacker(element="fire").do("attack.a", 8, target=target, evasion=99)
    assert target.pools["hp"] == 535 - (39 - 5) // 2


def test_a_spell_is_saved_against_for_half():
    player = attacker(type="magical")
    assert [player.do("attack.a", die, save=2).total for die in (9, 10)] == [29, 15]


def test_charge_flurry_and_machinegun_multiply_as_the_book_says():
    charged = attacker({"charge": 1})
    assert (charged.do("attack.a", 10, charge="2").total, charged.pools["tp"]) == (78, 2)
    flurry = attacker({"flurry": 2})
    assert flurry.do("attack.a", 10, 1, 10, strikes=3).result == "2 of 3 hit, for 78"
    assert (flurry.pools["sp"], flurry.pools["tp"]) == (72, 5)
    with pytest.raises(Malformed, match="from 1 to 3"):
        flurry.do("attack.a", strikes=4)
    assert [attacker({"machinegun": 1}).do("attack.a", die).total for die in (11, 12, 17)] == [39, 78, 117]


def test_the_odds_of_random_damage_are_exact():
    def damage(die, rolled):
        return max(rolled * (2 if die == 20 else 1) - 10, 0) if die + 7 > 14 else 0

    oracle = icepool.map(damage, icepool.d20, 2 @ icepool.d(40))
    odds = attacker({"random-damage": 1}, {"armor-challenged": 1}).offer("attack.a", evasion=14, defense=5).odds
    assert (odds.chance, odds.mean) == (Fraction(13, 20), oracle.mean())
    assert odds.distribution == {amount: oracle.probability(amount) for amount in oracle.outcomes()}


def test_a_random_attack_is_a_dud_or_a_linked_move():
    player = attacker({"random-attack": 1}, random_moves={"2": "b"}, others={"b": {"type": "ranged"}})
    assert player.offer("attack.a", evasion=14).odds.chance == Fraction(1, 2) * Fraction(10, 20)
    assert [player.do("attack.a", *dice).result for dice in ([1], [2, 11])] == ["A dud", "Hit for 15"]


@pytest.mark.parametrize(
    ("drawback", "die", "lost"), [("hp-cost", 10, 27), ("pain-split", 10, 20), ("backfiring-attack", 1, 34)]
)
def test_drawbacks_hurt_their_user(drawback, die, lost):
    player = attacker(drawbacks={drawback: 1})
    player.do("attack.a", die)
    assert player.pools["hp"] == 535 - lost


def test_self_debuff_takes_a_fifth_of_the_stat():
    player = attacker(drawbacks={"self-debuff": 1})
    player.do("attack.a", 10)
    assert (player.sheet["strength"], player.statuses) == (19, {"stat-debuff": 3})


def test_limited_uses_come_back_with_a_new_mission_only():
    player = attacker(drawbacks={"limited-uses": 3})
    player.do("attack.a", 10)
    for period in ("rest", "session"):
        player.do(f"clock.{period}")
        assert "you have 0" in player.offer("attack.a").unavailable
    player.do("clock.mission")
    assert player.offer("attack.a").unavailable == ""


def test_overdrive_unlocks_with_damage_and_locks_when_its_gauge_is_spent():
    player = attacker(drawbacks={"overdrive-attack": 1}, others={"b": {"type": "normal"}})
    player.apply({"play": {"overdrive": {"a": 980}}})
    assert player.offer("attack.a").unavailable == "Overdrive: deal 20 more damage first."
    player.do("attack.b", 10)
    player.do("attack.a", 10)
    assert player.pools["gauges.a"] == 1000 - 3 * 100 - 2
    player.apply({"play": {"gauges": {"a": 200}}})
    player.do("attack.b", 10)
    assert (player.pools["gauges.a"], player.pools["overdrive.a"]) == (1000, 0)


def test_healing_and_a_buff_go_to_yourself_or_are_only_reported():
    status = {"effects": {"e": {"effect": "armor-up"}}, "target": "ally"}
    player = attacker({"healing": 1, "status-effect": 1}, status=status)
    player.take(100)
    assert player.do("attack.a", recipient="ally").result == "Heals 39 HP"
    assert (player.pools["hp"], player.statuses) == (435, {})
    player.do("attack.a")
    assert (player.pools["hp"], player.sheet["defense"]) == (474, 7)
