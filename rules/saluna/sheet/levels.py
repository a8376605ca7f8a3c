"""Levels, the advance that each one brings, and the EXP of a battle."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from rules.arithmetic import round_down
from rules.fields import MAX_ENTRIES, Amount, Model
from rules.odds import Calculator
from rules.saluna.catalog.effects import PerimeterKey, titled
from rules.saluna.character import Advance, SalunaBuild
from rules.sheet import Sheet, Stat
from rules.wording import counted, listed, number

MAX_LEVEL = 400
EXP_A_LEVEL = 100
HEALTH_DIE = 6


def exp_for(level: int) -> int:
    return (level - 1) * EXP_A_LEVEL


def rolls_health(level: int) -> bool:
    return level % 2 == 0 and level % 5 != 0


def perimeter_choices(level: int) -> tuple[PerimeterKey, ...]:
    if level % 5 == 0:
        return ("power", "toughness", "mind", "speed")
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


def evaluate_level(sheet: Sheet, build: SalunaBuild) -> None:
    sheet.check_range("exp", "EXP", build.exp, 0)
    exp = max(build.exp, 0)
    level = Stat("Level").add("First level", 1)
    level.add(f"{number(exp)} EXP ÷ {EXP_A_LEVEL}, rounded down", round_down(Fraction(exp, EXP_A_LEVEL)))
    level.become(f"Levels stop at {MAX_LEVEL}", min(level.value, MAX_LEVEL), "ruling")
    sheet.stats["level"] = level
    sheet.stats["exp_next"] = Stat("EXP for the next level").add(
        f"{counted(level.value, 'level')} × {EXP_A_LEVEL}", exp_for(level.value + 1)
    )


def evaluate_advances(sheet: Sheet, build: SalunaBuild) -> None:
    for position, advance in build.advances.items():
        if int(position) <= sheet["level"]:
            _apply(sheet, int(position), advance)
    if waiting := levels_waiting(build, sheet["level"]):
        first, others = waiting[0], len(waiting) - 1
        more = f" {counted(others, 'more level')} to go after that." if others else ""
        sheet.note("missing_choice", "advances", f"Take level {first}'s {reward(first)}.{more}")


def _apply(sheet: Sheet, level: int, advance: Advance) -> None:
    path = f"advances.{level}"
    if advance.health is not None and rolls_health(level):
        sheet.check_range(f"{path}.health", f"A d{HEALTH_DIE}", advance.health, 1, HEALTH_DIE)
        sheet.stats["health"].add(f"Level {level} roll", advance.health)
    if advance.perimeter in perimeter_choices(level):
        sheet.stats[advance.perimeter].add(f"Level {level}", 1)
    stray_roll = advance.health is not None and not rolls_health(level)
    if stray_roll or advance.perimeter not in (None, *perimeter_choices(level)):
        stray = "a Health roll" if stray_roll else f"+1 {titled(advance.perimeter)}"
        sheet.problem("not_allowed", path, f"Level {level} gives {reward(level)}, not {stray}. Clear it.")


def battle_exp(level: int, foes: Iterable[int]) -> int:
    return sum(max(foe - level, 0) for foe in foes)


class ExpQuestion(Model):
    level: Annotated[Amount, Field(ge=1)]
    """Your own."""
    foes: Annotated[list[Amount], Field(max_length=MAX_ENTRIES)]
    """The level of each, such as 3, 3, 5."""


EXP = Calculator(
    "exp",
    "EXP",
    "What a battle is worth. Each member of the party gains the whole of their own figure.",
    ExpQuestion,
    lambda battle, _rules: {"exp": battle_exp(battle.level, battle.foes)},
    example={"level": 1, "foes": [3, 3, 3]},
)
