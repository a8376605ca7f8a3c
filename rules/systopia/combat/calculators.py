"""The calculator for an attack's odds."""

from collections import Counter

from rules.dice import check_dice
from rules.documents import Document
from rules.odds import AttackOdds, Calculator
from rules.systopia.combat.attack import D20, AttackQuestion, resolve
from rules.systopia.house_rules import SystopiaRules
from rules.validation import Malformed


def attack_odds(attack: AttackQuestion, rules: SystopiaRules) -> Document:
    _check_pairs(attack)
    result = None
    if attack.dice is not None:
        check_dice("dice", attack.dice, count=1, sides=20)
        result = resolve(attack, attack.dice[0], rules.house)
    return AttackOdds(Counter(resolve(attack, die, rules.house) for die in D20), result).document()


def _check_pairs(attack: AttackQuestion) -> None:
    spell = attack.dc is not None or attack.save is not None
    for name, wanted in (("accuracy", not spell), ("evasion", not spell), ("dc", spell), ("save", spell)):
        if (getattr(attack, name) is not None) != wanted:
            raise Malformed({name: "Give accuracy and evasion, or for a spell, dc and save."})


ATTACK = Calculator(
    "attack",
    "Attack",
    "The chance to hit, and the damage after Defense and resistance.",
    AttackQuestion,
    attack_odds,
    example={"accuracy": 7, "evasion": 14, "damage": 39, "defense": 5},
)
