"""Which spells the known Arts can cast, and the odds of rolling them."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from rules.dice import MAX_POOL
from rules.dice_pools import DicePool
from rules.saluna.catalog.types import Ability, SalunaCatalog, Spell
from rules.saluna.house_rules import SalunaHouseRules, SalunaRules


def current_spells(rules: SalunaRules) -> list[Spell]:
    """A spell comes with its Art and no sheet names it, so a retired one leaves every spellbook."""
    return [spell for key, spell in rules.catalog.spells.items() if key not in rules.retired]


# Book: Magic Schools.
def tiers_known(working: Iterable[Ability]) -> dict[str, int]:
    """Find the highest tier known in each school."""
    tiers: dict[str, int] = {}
    for art in (ability.art for ability in working if ability.art):
        tiers[art.school] = max(art.tier, tiers.get(art.school, 0))
    return tiers


# Book: Blue Arts 1-4.
def weapon_tier(tiers: Mapping[str, int], catalog: SalunaCatalog) -> int:
    """Find the highest tier of spell that a weapon can deliver."""
    return max((tier for key, tier in tiers.items() if catalog.schools[key].on_weapon), default=0)


# Book: Magics.
def chance_to_roll(number: int, mind: int, bonus: int = 0) -> Fraction:
    """Without a Mind die there is no casting, whatever the bonus."""
    if mind <= 0:
        return Fraction(0)
    # No spell's number is above MAX_POOL, so more dice than that change nothing.
    return DicePool(min(mind, MAX_POOL), bonus).chance_to_reach(number)


# Ruling: countering.
def counter_must_beat(total: int, number: int, house: SalunaHouseRules) -> int:
    return total if house.counter_beats == "total" else number
