"""The twelve skills, and the points that buy their dice."""

from rules.modifiers import Modifiers
from rules.sheet import Budget, Sheet, Stat
from rules.soluna.catalog.types import Alignment, Skill, SolunaCatalog
from rules.soluna.character import SolunaBuild
from rules.soluna.house_rules import SolunaRules
from rules.soluna.sheet.stats import Additions, bonus_key, record_roll
from rules.wording import counted, listed

# Book: the introduction.
STARTING_POINTS = 2
POINT_EVERY = 3


def aligned_skills(alignment: Alignment, catalog: SolunaCatalog) -> list[Skill]:
    return [skill for skill in catalog.skills.values() if skill.perimeter == alignment.perimeter]


# Book: the introduction.
# Ruling: bonuses-not-dice.
def evaluate_skills(
    sheet: Sheet, build: SolunaBuild, additions: Additions, modifiers: Modifiers, rules: SolunaRules
) -> None:
    catalog = rules.catalog
    points = sheet.budgets["skill_points"] = Budget("Skill points").grant("Level 1", STARTING_POINTS)
    if sheet["level"] >= POINT_EVERY:
        points.grant("1 every 3rd level", sheet["level"] // POINT_EVERY)
    points.include(rules.house.extra("skill_points"))
    for key, spent in build.skills.items():
        if skill := sheet.look_up(catalog.skills, key, f"skills.{key}", "skill"):
            sheet.check_range(f"skills.{key}", skill.name, spent, 0)
            points.spend(skill.name, max(spent, 0))

    for key, skill in catalog.skills.items():
        dice, bonus = (
            Stat(skill.name).add("Inherent", rules.house.inherent_dice, "default"),
            Stat(f"{skill.name} bonus"),
        )
        if build.skills.get(key, 0) > 0:
            dice.add("Skill points", build.skills[key])
        if skill.perimeter and (governing := sheet.stats[bonus_key(skill.perimeter)]).value:
            bonus.add(governing.label, governing.value)
        record_roll(sheet, key, dice, bonus, additions, modifiers)

    sheet.check_budget(points, "skills", "Lower a skill.")
    _check_alignment(sheet, build, catalog)
    if points.left > 0:
        sheet.note("unspent", "skills", f"{counted(points.left, 'skill point')} to spend.")


# Ruling: alignments.
def _check_alignment(sheet: Sheet, build: SolunaBuild, catalog: SolunaCatalog) -> None:
    if build.alignment is None:
        sheet.note("missing_choice", "alignment", "Choose an alignment.")
    elif alignment := sheet.look_up(catalog.alignments, build.alignment, "alignment", "alignment"):
        skills = aligned_skills(alignment, catalog)
        if any(build.skills.get(skill.key, 0) > 0 for skill in skills):
            return
        rule = f"{alignment.name} puts one point in {listed([skill.name for skill in skills], 'or')}."
        if sheet.budgets["skill_points"].left > 0:
            sheet.note("unfinished", "skills", rule)
        else:
            sheet.problem("prerequisite", "skills", f"{rule} Move a point there.")
