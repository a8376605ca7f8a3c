"""The spells that a character could learn, each with its cost and its numbers for them."""

from rules.crystallix.catalog.formulas import Terms
from rules.crystallix.catalog.types import CrystallixCatalog, Spell
from rules.crystallix.character import CrystallixBuild
from rules.crystallix.sheet.spells import is_granted_by_gm
from rules.options import Option, shortfall
from rules.sheet import Sheet
from rules.wording import counted


def spell_options(build: CrystallixBuild, sheet: Sheet, terms: Terms, catalog: CrystallixCatalog) -> list[Option]:
    unknown = (spell for key, spell in catalog.spells.items() if key not in build.spells)
    return [_option(spell, build, sheet, terms, catalog) for spell in unknown]


def _option(spell: Spell, build: CrystallixBuild, sheet: Sheet, terms: Terms, catalog: CrystallixCatalog) -> Option:
    option = Option(spell.key, spell.name, {"build": {"spells": {spell.key: {"stored": False}}}}, spell.description)
    option.group = catalog.schools[spell.school].name
    option.cost = counted(spell.allocation, "point")
    option.effects = [spell.casting_time, *(f"{stat.label} {stat}" for stat in spell.work_out(terms).values())]
    cautions = [shortfall(spell.allocation, sheet.budgets["allocation"].left)]
    if isinstance(spell.agi, int) and spell.agi > sheet["agi"]:
        cautions.append(f"You have only {sheet['agi']} AGI a turn.")
    if is_granted_by_gm(spell, catalog):
        cautions.append("Only a GM can grant it.")
    option.caution = " ".join(filter(None, cautions))
    if build.stats.magic <= 0:
        option.unavailable = "Spells need at least 1 EXP in Magic."
    return option
