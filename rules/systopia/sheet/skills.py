"""Skills, and the points for them, which are never earned in hindsight.

Book: Character Sheet.
"""

from rules.documents import Document
from rules.modifiers import Modifiers
from rules.sheet import Budget, Part, Sheet, Stat
from rules.systopia.catalog.modifiers import skill_key
from rules.systopia.catalog.types import SystopiaCatalog
from rules.systopia.character import SystopiaBuild, SystopiaCharacter
from rules.systopia.sheet.levels import level_at
from rules.systopia.sheet.stats import mod
from rules.wording import number


def most_ranks(level: int) -> int:
    return level + 3


def evaluate_skills(
    sheet: Sheet, build: SystopiaBuild, modifiers: Modifiers, catalog: SystopiaCatalog, extra_points: list[Part]
) -> None:
    level = sheet["level"]
    points = sheet.budgets["skill_points"] = _skill_points(build, level).include(extra_points)
    for key, ranks in build.skills.items():
        if skill := sheet.look_up(catalog.skills, key, f"skills.{key}", "skill"):
            sheet.check_range(f"skills.{key}", skill.name, ranks, 0, most_ranks(level))
            points.spend(skill.name, max(ranks, 0))
    for key, skill in catalog.skills.items():
        ranks, stat = build.skills.get(key, 0), skill_key(key)
        if ranks or stat in modifiers:
            # Ruling: skill-rolls.
            roll = Stat(f"{skill.name} roll", signed=True, remark="Added to a d20.").add("Ranks", ranks, "default")
            sheet.stats[stat] = modifiers.apply(roll, stat, sheet.stats)
    sheet.check_budget(points, "skills", "Lower a skill, or raise Mental.")


def _skill_points(build: SystopiaBuild, level: int) -> Budget:
    eras = [(int(last), mental) for last, mental in build.past_mental.items()] + [(level, build.stats.mental)]
    points = Budget("Skill points").grant(f"Level 1: 4 × Mental mod {mod(eras[0][1])}", 4 * mod(eras[0][1]))
    first = 2
    for last, mental in eras:
        last = min(last, level)
        if first <= last:
            levels = f"Level {last}" if first == last else f"Levels {first}–{last}"
            points.grant(f"{levels} × Mental mod {number(mod(mental))}", (last - first + 1) * mod(mental))
            first = last + 1
    # A Mental below 10 is a problem already; it needn't make untouched skills a second one.
    return points.grant("Never below 0", -points.total) if points.total < 0 else points


# Book: Basic Statistics.
def past_mental_record(before: SystopiaCharacter, after: SystopiaCharacter) -> Document:
    """When Mental rises, the levels gained so far keep the Mental that they were gained with.

    Within one level, a change and its reverse leave no trace, whichever comes first.
    """
    old, new, level = before.build.stats.mental, after.build.stats.mental, level_at(before.build.exp)
    if new == old:
        return {}
    lowered = before.play.lowered_mental
    gained_with = max(old, lowered.mental) if lowered and lowered.level == level else old
    patch: Document = {}
    if recorded := {int(last): mental for last, mental in after.build.past_mental.items() if int(last) >= level}:
        takes_back_the_rise = list(recorded) == [level] and new <= recorded[level] < old
        if not takes_back_the_rise:
            return {}
        gained_with, patch = recorded[level], {"build": {"past_mental": {str(level): None}}}
    elif new > gained_with:
        patch = {"build": {"past_mental": {str(level): gained_with}}}
    return patch | {"play": {"lowered_mental": {"level": level, "mental": gained_with} if new < gained_with else None}}
