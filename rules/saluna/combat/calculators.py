"""The attack, spell and EXP calculators."""

from fractions import Fraction
from typing import Annotated

from pydantic import Field

from rules.advancement import battle_exp
from rules.dice import MAX_POOL, check_dice, pool_totals
from rules.dice_pools import SIDES, DiceCount
from rules.documents import Document
from rules.fields import MAX_ENTRIES, Amount, Count, Model, Number
from rules.odds import AttackOdds, Calculator
from rules.saluna.combat.attack import Clash, outcomes, resolve
from rules.saluna.combat.dice import Rerolls
from rules.saluna.house_rules import SalunaHouseRules, SalunaRules
from rules.saluna.sheet.pools import MOST_CHARGES
from rules.saluna.sheet.spells import chance_to_roll, counter_must_beat


class AttackQuestion(Model):
    power: DiceCount
    """The attacker's dice."""
    toughness: DiceCount
    """The defender's dice."""
    critical: Annotated[int, Field(ge=1, le=SIDES)] = 1
    """With 2, a 5 is critical as well as a 6."""
    attack_bonus: Count = 0
    """Added to the total, as by Potency."""
    defense_bonus: Count = Field(0, title="Defence bonus")
    """Added to the total, as by Steelskin."""
    charges: Annotated[int, Field(ge=1, le=MOST_CHARGES)] = 1
    """Sure Shot multiplies the attack's total by these."""
    luck: bool = False
    """The defender has one 6 rolled again."""
    dice: list[Number] | None = Field(None, title="Attack dice")
    """If you have rolled them: 6, 2, 2."""
    defense_dice: list[Number] | None = Field(None, title="Defence dice")

    def clash(self) -> Clash:
        bonuses = self.attack_bonus, self.defense_bonus
        return Clash(self.power, self.toughness, self.critical, *bonuses, self.charges, Rerolls(top=self.luck))


def attack_odds(attack: AttackQuestion, _rules: SalunaRules) -> Document:
    result = None
    if attack.dice is not None or attack.defense_dice is not None:
        dice, defense_dice = attack.dice or [], attack.defense_dice or []
        check_dice("dice", dice, attack.power, SIDES)
        check_dice("defense_dice", defense_dice, attack.toughness, SIDES)
        result = resolve(attack.clash(), dice, defense_dice)
    return AttackOdds(outcomes(attack.clash()), result).document()


ATTACK = Calculator(
    "attack",
    "Attack",
    "The chance that Power beats Toughness, and the damage with its critical dice.",
    AttackQuestion,
    attack_odds,
    example={"power": 4, "toughness": 3, "critical": 1},
)


class SpellQuestion(Model):
    mind: DiceCount
    """The caster's dice."""
    number: Annotated[int, Field(ge=1, le=MAX_POOL, title="Spell number")]
    bonus: Count = 0
    """Added to the total, as by Aether Kind."""
    defender_mind: DiceCount = Field(0, title="Defender's Mind")
    """0 if nobody counters."""
    concentration: bool = False


def is_countered(spell: SpellQuestion, total: int, defense: int, house: SalunaHouseRules) -> bool:
    return defense > counter_must_beat(total, spell.number, house) + int(spell.concentration)


def chance_to_land(spell: SpellQuestion, house: SalunaHouseRules) -> Fraction:
    """Work out the chance that the spell is rolled and not countered."""
    landing = sum(
        ways * defense_ways
        for total, ways in pool_totals(spell.mind).items()
        if spell.mind and total + spell.bonus >= spell.number
        for defense, defense_ways in pool_totals(spell.defender_mind).items()
        if not is_countered(spell, total + spell.bonus, defense, house)
    )
    return Fraction(landing, SIDES ** (spell.mind + spell.defender_mind))


def spell_odds(spell: SpellQuestion, rules: SalunaRules) -> Document:
    return {
        "chance_to_roll": float(chance_to_roll(spell.number, spell.mind, spell.bonus)),
        "chance_to_land": float(chance_to_land(spell, rules.house)),
    }


SPELL = Calculator(
    "spell",
    "Spell",
    "The chance to roll a spell's number, and the chance that it also gets past a counter.",
    SpellQuestion,
    spell_odds,
    example={"mind": 3, "number": 9, "defender_mind": 2},
)


class ExpQuestion(Model):
    level: Annotated[Amount, Field(ge=1)]
    """Your own."""
    foes: Annotated[list[Amount], Field(max_length=MAX_ENTRIES)]
    """The level of each, such as 3, 3, 5."""


# Book: Leveling.
# Ruling: weaker-foes.
EXP = Calculator(
    "exp",
    "EXP",
    "What a battle is worth. Each member of the party gains the whole of their own figure.",
    ExpQuestion,
    lambda battle, _rules: {"exp": battle_exp(battle.level, battle.foes)},
    example={"level": 1, "foes": [3, 3, 3]},
)
