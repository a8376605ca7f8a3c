"""Levels, and the advance that each one brings."""

from rules.advancement import EXP_A_LEVEL, exp_for, level_stat
from rules.saluna.catalog.effects import titled
from rules.saluna.catalog.modifiers import ROLLED_PERIMETERS, PerimeterKey
from rules.saluna.character import Advance, SalunaBuild
from rules.sheet import Sheet, Stat
from rules.wording import counted, listed

HEALTH_DIE = 6


# Book: Level up Bonuses.
def rolls_health(level: int) -> bool:
    return level % 2 == 0 and level % 5 != 0


# Book: Level up Bonuses.
def perimeter_choices(level: int) -> tuple[PerimeterKey, ...]:
    if level % 5 == 0:
        return ROLLED_PERIMETERS
    return () if level == 1 or rolls_health(level) else ("casting_range", "equipment_slots")


def reward(level: int) -> str:
    if rolls_health(level):
        return f"+d{HEALTH_DIE} Health"
    choices = listed([titled(key) for key in perimeter_choices(level)], "or")
    return f"+1 {choices}" if choices else "no advance"


def is_made(level: int, advance: Advance | None) -> bool:
    if advance is None:
        return False
    return advance.health is not None if rolls_health(level) else advance.perimeter in perimeter_choices(level)


def levels_waiting(build: SalunaBuild, level: int) -> list[int]:
    return [gained for gained in range(2, level + 1) if not is_made(gained, build.advances.get(str(gained)))]


def rolls_waiting(build: SalunaBuild, level: int) -> list[int]:
    return list(filter(rolls_health, levels_waiting(build, level)))


# Book: Leveling.
# Ruling: level-cap.
def evaluate_level(sheet: Sheet, build: SalunaBuild) -> None:
    sheet.check_range("exp", "EXP", build.exp, 0)
    level = sheet.stats["level"] = level_stat(build.exp, "First level", "ruling")
    sheet.stats["exp_next"] = Stat("EXP for the next level").add(
        f"{counted(level.value, 'level')} × {EXP_A_LEVEL}", exp_for(level.value + 1)
    )


def evaluate_advances(sheet: Sheet, build: SalunaBuild) -> None:
    level = sheet["level"]
    for position, advance in build.advances.items():
        if int(position) <= level:
            _apply(sheet, int(position), advance)
    if waiting := levels_waiting(build, level):
        first, others = waiting[0], len(waiting) - 1
        more = f" {counted(others, 'more level')} to go after that." if others else ""
        sheet.note("missing_choice", "advances", f"Take level {first}'s {reward(first)}.{more}")


def _apply(sheet: Sheet, level: int, advance: Advance) -> None:
    stray = ""
    if advance.perimeter is not None:
        if advance.perimeter in perimeter_choices(level):
            sheet.stats[advance.perimeter].add(f"Level {level}", 1)
        else:
            stray = f"+1 {titled(advance.perimeter)}"
    if advance.health is not None:
        if rolls_health(level):
            sheet.check_range(f"advances.{level}.health", f"A d{HEALTH_DIE}", advance.health, 1, HEALTH_DIE)
            sheet.stats["health"].add(f"Level {level} roll", advance.health)
        else:
            stray = "a Health roll"
    if stray:
        sheet.problem(
            "not_allowed", f"advances.{level}", f"Level {level} gives {reward(level)}, not {stray}. Clear it."
        )
