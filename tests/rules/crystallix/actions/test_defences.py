from fractions import Fraction

import pytest

from rules.play.playbook import NotNow
from tests.rules.crystallix.characters import caster, left, player, special

ATTACK = {"accuracy": 40, "damage": 100}


def test_a_dodge_is_free_and_its_odds_count_chip_damage():
    defender = player()
    odds = defender.offer("defend.dodge", **ATTACK).odds
    assert (odds.chance, odds.mean) == (Fraction(33, 100), Fraction(sum(range(34)) + 67 * 100, 100))
    assert defender.do("defend.dodge", 33, **ATTACK).success
    assert left(defender, "hp", "agi", "actions") == (467, 12, 3)


def test_a_block_takes_d75_percent_and_a_point_that_only_the_battles_end_gives_back():
    defender = player()
    assert defender.offer("defend.block", **ATTACK).odds.mean == 38
    defender.do("defend.block", 75, **ATTACK)
    defender.do("defend.block", 10, **ATTACK)
    defender.do("clock.round")
    with pytest.raises(NotNow):
        defender.do("defend.block", 10, **ATTACK)
    defender.do("clock.battle")
    assert left(defender, "hp", "block_points") == (415, 2)


def test_with_too_few_blocks_the_rest_of_multi_hits_is_rolled():
    defender = player()
    defender.do("defend.block", 100, 10, multi_hits=3, **ATTACK)
    assert left(defender, "hp", "block_points") == (500 - 2 * 10 - 2 * 100, 0)


@pytest.mark.parametrize(("roll", "taken", "returned"), [(55, 55, 60), (56, 100, 0)])
def test_a_parry_sets_accuracy_against_accuracy_and_strikes_back(roll, taken, returned):
    defender, attacker = player(), player()
    defender.do("defend.parry.a", roll, target=attacker, **ATTACK)
    assert left(defender, "hp", "agi", "actions", "parry_points") == (500 - taken, 11, 3, 1)
    assert attacker.pools["hp"] == 500 - returned


def test_the_parry_module_needs_no_point_and_pierce_chips_a_quarter_more():
    defender = player(special({"parry": 1, "range": 1}))
    defender.do("defend.parry.a", 40, pierce="yes", **ATTACK)
    assert left(defender, "hp", "agi", "parry_points") == (450, 10, 2)


def test_a_target_pays_for_the_defense_that_they_choose():
    attacker, target = player(), player()
    attacker.do("attack.a", 50, target=target, defense="block")
    attacker.do("attack.a", 50, target=target, defense="parry")
    assert left(target, "hp", "block_points", "parry_points", "agi") == (440, 1, 1, 11)
    assert attacker.pools["hp"] == 440


def test_a_target_who_cant_dodge_blocks_then_parries_then_is_hit():
    homing = special({"home": 1, "range": 1})
    target = player(stats={"react": 25})
    results = [player(homing).do("attack.a", 10, target=target).result for _ in range(3)]
    assert results == ["Blocked, 5 chip damage", "Parried, 5 chip damage", "Hit for 50"]


def test_the_odds_say_why_a_denied_defense_is_a_certain_hit():
    odds = player(special({"home": 1, "range": 1})).offer("attack.a").odds
    assert (odds.chance, odds.chance_of) == (1, "to hit, as they can't dodge")


def test_extra_blocks_are_spent_first_and_vanish_with_the_round():
    defender = caster("ward")
    defender.do("spell.ward")
    defender.do("defend.block", 1)
    assert left(defender, "extra_blocks", "block_points") == (100 // 25 - 1, 2)
    defender.do("clock.round")
    assert "extra_blocks" not in defender.pools
    defender.apply({"play": {"statuses": {"s": {"status": "ward", "numbers": {"block_points_bonus": 6}}}}})
    assert defender.pools["extra_blocks"] == 6


def test_teiwaz_stops_one_hit_that_carries_a_status():
    attacker, target = player(special({"status-stun": 1, "range": 1})), caster("teiwaz")
    target.do("spell.teiwaz")
    attacker.do("attack.a", 100, target=target)
    assert (target.pools["hp"], target.statuses) == (500, {})
    attacker.do("attack.a", 100, target=target)
    assert (target.pools["hp"], target.statuses) == (450, {"stun": 1})


def test_repel_hurts_only_those_who_hit_in_melee():
    target = player(special({"repel": 1, "range": 1}, self_buff=True))
    target.do("attack.a")
    near, far = player(), player(special({"range": 1}))
    for attacker in (near, far):
        attacker.do("attack.a", 100, target=target)
    assert (near.pools["hp"], far.pools["hp"]) == (490, 500)
