"""What an attack does to its target, and the odds of that."""

from collections import Counter
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from rules.arithmetic import percent_of, round_half_up
from rules.dice import check_dice
from rules.documents import Document
from rules.fields import Amount, Model, Number
from rules.odds import AttackOdds, Calculator, Outcome
from rules.systopia.catalog.types import SystopiaHouseRules, SystopiaRules
from rules.validation import Malformed

D20 = range(1, 21)
MISS = Outcome(hit=False, damage=0)


class AttackQuestion(Model):
    """Give `accuracy` and `evasion`, or for a spell `dc` and `save`."""

    accuracy: Number | None = None
    evasion: Number | None = None
    dc: Number | None = Field(None, title="DC")
    """For a spell, in place of accuracy."""
    save: Number | None = None
    """For a spell: the target's Agility mod."""
    damage: Amount
    defense: Number = 0
    resistance: Number = 0
    """A percentage."""
    critical_from: Annotated[int, Field(ge=1, le=21)] = 20
    """21 for an attack that never scores one."""
    dice: list[Number] | None = None
    """The d20, if you have rolled it."""


def resisted(damage: int, resistance: int) -> int:
    """Negative where the element heals."""
    if resistance > 100:
        return -round_half_up(percent_of(resistance - 100, damage))
    if resistance < -100:
        return round_half_up(damage * (3 + Fraction(-resistance - 100, 100)))
    return round_half_up(percent_of(100 - resistance, damage))


def resolve(attack: AttackQuestion, die: int, house: SystopiaHouseRules, critical: int | None = None) -> Outcome:
    """The attacker rolls the die, except against a spell, when the target does. `critical` is their own multiplier."""
    if attack.dc is not None:
        hit = die + (attack.save or 0) < attack.dc
        damage = attack.damage if hit else round_half_up(percent_of(house.saved_damage_percent, attack.damage))
    else:
        hit = die + (attack.accuracy or 0) > (attack.evasion or 0)
        if not hit:
            return MISS
        damage = attack.damage * ((critical or house.critical_multiplier) if die >= attack.critical_from else 1)
    return Outcome(hit, resisted(max(damage - attack.defense, 0), attack.resistance))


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
