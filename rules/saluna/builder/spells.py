"""The spellbook."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from rules.saluna.catalog.types import School, Spell
from rules.saluna.house_rules import SalunaRules
from rules.saluna.sheet.spells import chance_to_roll, current_spells, weapon_tier
from rules.sheet import Sheet


class SpellLine(NamedTuple):
    spell: Spell
    chance: Fraction
    known: bool
    on_weapon: bool


def spell_lines(school: School, tiers: Mapping[str, int], sheet: Sheet, rules: SalunaRules) -> list[SpellLine]:
    tier = tiers.get(school.key, 0)
    on_weapon = min(tier, weapon_tier(tiers, rules.catalog))
    return [
        SpellLine(
            spell,
            chance_to_roll(spell.number, sheet["mind"], sheet["magic_bonus"]),
            spell.tier <= tier,
            spell.tier <= on_weapon,
        )
        for spell in sorted(current_spells(rules), key=lambda spell: spell.number)
        if spell.school == school.key
    ]
