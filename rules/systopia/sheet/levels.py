"""Levels, and the four primary stats that they pay for."""

from fractions import Fraction
from math import isqrt

from rules.arithmetic import round_down
from rules.sheet import Budget, Part, Sheet, Stat
from rules.systopia.catalog.types import SystopiaCatalog
from rules.systopia.character import Stats, SystopiaBuild
from rules.wording import number

MAX_LEVEL, MAX_ENEMY_LEVEL = 200, 400
LEAST_STAT, MOST_STAT = 10, 50
# Every point above each of these costs one more.
PRICE_STEPS = (10, 20, 30, 40)


def exp_for(level: int) -> int:
    return 50 * level * (level - 1)


def level_at(exp: int, most: int = MAX_LEVEL) -> int:
    # The largest L with L(L − 1) ≤ exp/50.
    return min((1 + isqrt(1 + 4 * (max(exp, 0) // 50))) // 2, most)


def mod(stat: int) -> int:
    return round_down(Fraction(stat, 2)) - 5


def stat_cost(stat: int) -> int:
    return sum(max(stat - step, 0) for step in PRICE_STEPS)


def evaluate_level(sheet: Sheet, build: SystopiaBuild, most: int) -> None:
    level = level_at(build.exp, most)
    sheet.headline = f"Level {level}"
    sheet.check_range("exp", "EXP", build.exp, 0)
    reached = f"{number(build.exp)} EXP; level {level} takes {number(exp_for(level))}"
    sheet.stats["level"] = Stat("Level", remark="The highest level." if level == most else "").add(reached, level)
    sheet.stats["exp_next"] = Stat("EXP for the next level").add(f"50 × {level + 1} × {level}", exp_for(level + 1))


def evaluate_stats(sheet: Sheet, stats: Stats, catalog: SystopiaCatalog, extra_points: list[Part]) -> None:
    level = sheet["level"]
    points = sheet.budgets["power_points"] = Budget("Power points").grant("Base", 20).grant(f"Level {level}", level)
    points.include(extra_points)
    for key, value in stats:
        name = catalog.stats[key].name
        sheet.check_range(f"stats.{key}", name, value, LEAST_STAT, MOST_STAT)
        points.spend(f"{name} {number(value)}", stat_cost(value), "ruling")
        sheet.stats[key] = (
            Stat(name, remark=_power_level(value, catalog)).add("Base", LEAST_STAT).become("Bought", value)
        )
        sheet.stats[f"{key}_mod"] = (
            Stat(f"{name} mod", signed=True)
            .add(f"Half of {number(value)}, rounded down", round_down(Fraction(value, 2)))
            .become("Less 5", mod(value))
        )
    sheet.check_budget(points, "stats", "Lower a stat.")


def _power_level(stat: int, catalog: SystopiaCatalog) -> str:
    return [level.name for level in catalog.power_levels.values() if level.least <= max(stat, 0)][-1]
