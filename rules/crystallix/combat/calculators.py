"""The calculator for an attack against a dodge."""

from collections import Counter

from rules.crystallix.combat.attack import D100, SIDES, chip, miss_line
from rules.crystallix.house_rules import CrystallixRules
from rules.dice import check_dice
from rules.documents import Document
from rules.fields import Amount, Model, Number
from rules.odds import AttackOdds, Calculator, Outcome


class AttackQuestion(Model):
    accuracy: Amount
    defense: Amount
    """The target's Dodge."""
    damage: Amount
    dice: list[Number] | None = None
    """The d100, if you have rolled it."""


def _outcome(accuracy: int, defense: int, damage: int, roll: int) -> Outcome:
    hit = roll > miss_line(accuracy, defense)
    return Outcome(hit, damage if hit else chip(damage, roll))


def attack_odds(attack: AttackQuestion, _rules: CrystallixRules) -> Document:
    outcomes = {roll: _outcome(attack.accuracy, attack.defense, attack.damage, roll) for roll in D100}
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
