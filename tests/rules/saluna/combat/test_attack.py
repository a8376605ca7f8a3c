from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from rules.odds import AttackOdds
from rules.saluna.combat.attack import outcomes
from rules.saluna.combat.calculators import AttackQuestion

ROUTE = "/api/v1/systems/saluna/calculators/"


def odds(power, toughness, critical, **bonuses):
    return AttackOdds(outcomes(AttackQuestion(power=power, toughness=toughness, critical=critical, **bonuses).clash()))


@pytest.mark.parametrize(("power", "toughness"), [(0, 0), (0, 2), (2, 0), (1, 1), (3, 2), (1, 3)])
@pytest.mark.parametrize(("critical", "bonus", "guard"), [(1, 0, 0), (2, 1, 0), (4, 0, 1), (6, 3, 0)])
def test_the_odds_match_every_roll_counted_out(power, toughness, critical, bonus, guard):
    damages = Counter()
    for dice in product(range(1, 7), repeat=power + toughness):
        margin = sum(dice[:power]) + bonus - sum(dice[power:]) - guard
        damages[margin + sum(die for die in dice[:power] if die >= 7 - critical) if margin > 0 else 0] += 1
    found = odds(power, toughness, critical, attack_bonus=bonus, defense_bonus=guard)
    assert found.distribution == {damage: Fraction(ways, damages.total()) for damage, ways in damages.items()}
    assert found.chance == 1 - Fraction(damages[0], damages.total())


def test_large_pools_match_icepool():
    attack = 8 @ icepool.d6.map(lambda face: icepool.Vector((face, face if face >= 5 else 0)))
    damage = icepool.map(lambda roll, guard: sum(roll) - guard if roll[0] > guard else 0, attack, 7 @ icepool.d6)
    assert odds(8, 7, 2).distribution == {amount: damage.probability(amount) for amount in damage}


def test_the_largest_pools_hit_as_often_as_icepool_says():
    assert odds(30, 30, 3).chance == (30 @ icepool.d6 > 30 @ icepool.d6).probability(True)


def test_a_tie_misses_even_with_a_critical_die(visitor):
    roll = {"power": 1, "toughness": 2, "dice": [6], "defense_dice": [3, 3]}
    assert visitor.post(ROUTE + "attack/", roll, format="json").json()["result"] == {"hit": False, "damage": 0}


@pytest.mark.parametrize(
    ("mistake", "field"),
    [
        ({"dice": [1], "defense_dice": [1]}, "dice"),
        ({"dice": [1, 1], "defense_dice": [7]}, "defense_dice"),
        ({"dice": [1, 1]}, "defense_dice"),
        ({"power": 31}, "power"),
    ],
)
def test_impossible_dice_are_refused(visitor, mistake, field):
    reply = visitor.post(ROUTE + "attack/", {"power": 2, "toughness": 1} | mistake, format="json")
    assert (reply.status_code, reply.json()["field"]) == (400, field)


def test_a_weaker_foe_gives_no_exp_and_takes_none(visitor):
    assert visitor.post(ROUTE + "exp/", {"level": 4, "foes": [1, 4, 7]}, format="json").json() == {"exp": 3}
