"""Abilities are written by the player. The rules know only how near each is to mastery."""

from fractions import Fraction

from rules.advancement import MASTERY
from rules.arithmetic import round_up
from rules.fields import in_order
from rules.sheet import Sheet, Stat
from rules.soluna.catalog.types import SolunaCatalog
from rules.soluna.character import Ability, SolunaBuild

EXP_A_USE = 2


def uses_to_master(ability: Ability) -> int:
    return max(round_up(Fraction(MASTERY - max(ability.exp, 0), EXP_A_USE)), 0)


def evaluate_abilities(sheet: Sheet, build: SolunaBuild, catalog: SolunaCatalog) -> None:
    rollable = catalog.rollable
    mastered = sheet.stats["abilities_mastered"] = Stat("Mastered", remark=f"Mastery takes {MASTERY} EXP.")
    for ability_id, ability in in_order(build.abilities):
        sheet.check_range(f"abilities.{ability_id}.exp", "Mastery EXP", ability.exp, 0)
        if ability.rolls:
            sheet.look_up(rollable, ability.rolls, f"abilities.{ability_id}.rolls", "perimeter or skill")
        if not ability.name:
            sheet.note("unfinished", f"abilities.{ability_id}.name", "An ability needs a name.")
        if ability.exp >= MASTERY:
            mastered.add(ability.name or "Unnamed ability", 1)
