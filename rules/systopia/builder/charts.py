"""The book's charts, worked out by the rules that the sheet uses."""

from rules.catalog import Chart
from rules.systopia.combat.damage import resisted
from rules.systopia.sheet.levels import MAX_LEVEL, exp_for
from rules.systopia.sheet.stats import PRICE_STEPS, stat_cost
from rules.wording import counted, number


def charts() -> list[Chart]:
    return [
        Chart(
            key="secondary-stats",
            name="Secondary stats",
            description="A mod is half its stat, rounded down, less 5.",
            rows=(
                ("HP", "100 + (level − 1) × (10 + Endurance mod)"),
                ("SP", "20 + (level − 1) × Mental mod"),
                ("TP", "4 a round, 8 at most"),
                ("Evasion", "10 + Agility mod + shield"),
                ("Defense", "Endurance mod + armor"),
            ),
        ),
        Chart(
            key="level-rewards",
            name="What levels bring",
            rows=(
                ("Power points", "20, and 1 every level"),
                ("Skill points", "4 × Mental mod at level 1, then Mental mod every level"),
                ("Move points", "1 every 4 levels"),
                ("Ability points", "5, and 1 every 6 levels"),
                ("Super bonuses", "1 every 10 levels"),
            ),
        ),
        Chart(
            key="stat-costs",
            name="Stat costs",
            rows=tuple(
                (f"{step + 1} to {step + 10}", f"{counted(stat_cost(step + 1) - stat_cost(step), 'power point')} each")
                for step in PRICE_STEPS
            ),
        ),
        Chart(
            key="resistance",
            name="Elemental resistance",
            description="What becomes of 100 damage. A negative amount heals.",
            rows=tuple((f"{number(percent)}%", number(resisted(100, percent))) for percent in range(-200, 201, 50)),
        ),
        Chart(
            key="exp",
            name="EXP for each level",
            rows=tuple((f"Level {level}", number(exp_for(level))) for level in range(1, MAX_LEVEL + 1)),
        ),
    ]
