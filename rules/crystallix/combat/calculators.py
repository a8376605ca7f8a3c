"""An attack against a dodge: the miss line, chip damage, and the odds."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from rules.crystallix.catalog.types import CrystallixRules
from rules.dice import check_dice
from rules.documents import Document
from rules.fields import Amount, Model, Number
from rules.odds import AttackOdds, Calculator, Outcome

SIDES = 100
D100 = range(1, SIDES + 1)


class AttackQuestion(Model):
    accuracy: Amount
    defense: Amount
    """The target's Dodge."""
    damage: Amount
    dice: list[Number] | None = None
    """The d100, if you have rolled it."""


def miss_line(accuracy: int, defense: int) -> int:
    """The highest roll that misses."""
    return SIDES * defense // (accuracy + defense) if accuracy + defense else SIDES // 2


def chip(damage: int, roll: int) -> int:
    return damage * roll // SIDES


def resolve(accuracy: int, defense: int, damage: int, roll: int) -> Outcome:
    hit = roll > miss_line(accuracy, defense)
    return Outcome(hit, damage if hit else chip(damage, roll))


def expected_damage(accuracy: int, defense: int, damage: int, extra_hits_in_top: Sequence[int] = ()) -> Fraction:
    """Over every roll, with chip damage and the further hits of Multi-Hits."""
    misses = miss_line(accuracy, defense)
    hits = sum((SIDES - misses) * percent // 100 for percent in (100, *extra_hits_in_top))
    return Fraction(hits * damage + sum(chip(damage, roll) for roll in D100[:misses]), SIDES)


def attack_odds(attack: AttackQuestion, _rules: CrystallixRules) -> Document:
    outcomes = {roll: resolve(attack.accuracy, attack.defense, attack.damage, roll) for roll in D100}
    if attack.dice is not None:
        check_dice("dice", attack.dice, count=1, sides=SIDES)
    return AttackOdds(Counter(outcomes.values()), outcomes[attack.dice[0]] if attack.dice else None).document()


ATTACK = Calculator(
    "attack",
    "Attack",
    "The chance to hit a dodging target, and the damage with chip damage counted in.",
    AttackQuestion,
    attack_odds,
    example={"accuracy": 40, "defense": 20, "damage": 50},
)
