"""Which spells the known Arts can cast, and the odds of rolling them."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from rules.dice import MAX_POOL, pool_totals
from rules.documents import Document
from rules.fields import Count, Model
from rules.odds import Calculator
from rules.saluna.catalog.types import Ability, SalunaCatalog, SalunaHouseRules, SalunaRules, Spell
from rules.saluna.combat.attack import Pool
from rules.saluna.sheet.gear import FACES


def current_spells(rules: SalunaRules) -> list[Spell]:
    """A spell comes with its Art and no sheet names it, so a retired one leaves every spellbook."""
    return [spell for key, spell in rules.catalog.spells.items() if key not in rules.retired]


def tiers_known(working: Iterable[Ability]) -> dict[str, int]:
    """The highest tier in each school."""
    tiers: dict[str, int] = {}
    for art in (ability.art for ability in working if ability.art):
        tiers[art.school] = max(art.tier, tiers.get(art.school, 0))
    return tiers


def weapon_tier(tiers: Mapping[str, int], catalog: SalunaCatalog) -> int:
    """The highest tier of spell that can ride on a weapon."""
    return max((tier for key, tier in tiers.items() if catalog.schools[key].on_weapon), default=0)


def chance_to_roll(number: int, mind: int, bonus: int = 0) -> Fraction:
    """Without a Mind die there is no casting, whatever the bonus."""
    if mind <= 0:
        return Fraction(0)
    # No spell's number is above MAX_POOL, so more dice than that change nothing.
    totals = pool_totals(min(mind, MAX_POOL))
    return Fraction(sum(ways for total, ways in totals.items() if total + bonus >= number), sum(totals.values()))


class SpellQuestion(Model):
    mind: Pool
    """The caster's dice."""
    number: Annotated[int, Field(ge=1, le=MAX_POOL, title="Spell number")]
    bonus: Count = 0
    """Added to the total, as by Aether Kind."""
    defender_mind: Pool = Field(0, title="Defender's Mind")
    """0 if nobody counters."""
    concentration: bool = False


def is_countered(spell: SpellQuestion, total: int, defense: int, house: SalunaHouseRules) -> bool:
    to_beat = total if house.counter_beats == "total" else spell.number
    return defense > to_beat + spell.concentration


def chance_to_land(spell: SpellQuestion, house: SalunaHouseRules) -> Fraction:
    """That it is rolled and not countered."""
    landing = sum(
        ways * defense_ways
        for total, ways in pool_totals(spell.mind).items()
        if spell.mind and total + spell.bonus >= spell.number
        for defense, defense_ways in pool_totals(spell.defender_mind).items()
        if not is_countered(spell, total + spell.bonus, defense, house)
    )
    return Fraction(landing, FACES ** (spell.mind + spell.defender_mind))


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
