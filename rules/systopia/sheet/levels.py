"""Levels, and the super bonus that every tenth brings.

Book: Leveling Up.
"""

from fractions import Fraction
from math import isqrt

from rules.arithmetic import round_down
from rules.fields import in_order
from rules.sheet import Budget, Sheet, Stat
from rules.systopia.character import SystopiaBuild
from rules.wording import counted, number

# Book: Basic Statistics.
MAX_LEVEL, MAX_ENEMY_LEVEL = 200, 400
SUPER_BONUS_STATS = ("hp", "sp", "evasion", "defense", "initiative")


# Ruling: levels-past-100.
def exp_for(level: int) -> int:
    return 50 * level * (level - 1)


def level_at(exp: int, most: int = MAX_LEVEL) -> int:
    # The largest L with L(L − 1) ≤ exp/50.
    return min((1 + isqrt(1 + 4 * (max(exp, 0) // 50))) // 2, most)


def evaluate_level(sheet: Sheet, build: SystopiaBuild, most: int) -> None:
    level = level_at(build.exp, most)
    sheet.headline = f"Level {level}"
    sheet.check_range("exp", "EXP", build.exp, 0)
    reached = f"{number(build.exp)} EXP; level {level} takes {number(exp_for(level))}"
    sheet.stats["level"] = Stat("Level", remark="The highest level." if level == most else "").add(reached, level)
    sheet.stats["exp_next"] = Stat("EXP for the next level").add(f"50 × {level + 1} × {level}", exp_for(level + 1))


# Ruling: super-bonuses.
def evaluate_super_bonuses(sheet: Sheet, build: SystopiaBuild) -> None:
    level = sheet["level"]
    bonuses = sheet.budgets["super_bonuses"] = Budget("Super bonuses")
    bonuses.grant(f"Level {level} ÷ 10, rounded down", round_down(Fraction(level, 10)))
    for _, bonus in in_order(build.super_bonuses):
        name = bonus.name or "Super bonus"
        bonuses.spend(name, 1)
        for key in SUPER_BONUS_STATS:
            if value := getattr(bonus, key):
                sheet.stats[key].add(name, value)
    sheet.check_budget(bonuses, "super_bonuses", "You get one every ten levels.")
    if bonuses.left > 0:
        sheet.note(
            "missing_choice",
            "super_bonuses",
            f"{counted(bonuses.left, 'super bonus', 'super bonuses')} to agree with your GM.",
        )
