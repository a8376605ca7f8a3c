"""The book's rules that are formulas here, as charts."""

from rules.advancement import EXP_A_LEVEL, MASTERY
from rules.catalog import Chart
from rules.dice_pools import DicePool
from rules.soluna.combat.checks import Check
from rules.soluna.combat.crafting import PRICE_A_DAY
from rules.soluna.house_rules import SolunaRules
from rules.soluna.sheet.abilities import EXP_A_USE
from rules.soluna.sheet.levels import PERIMETER_EVERY
from rules.soluna.sheet.skills import POINT_EVERY, STARTING_POINTS
from rules.soluna.sheet.stats import DERIVED_STATS
from rules.wording import percent


def charts(rules: SolunaRules) -> list[Chart]:
    return [
        Chart(
            key="level-rewards",
            name="What levels bring",
            rows=(
                ("A level", f"{EXP_A_LEVEL} EXP"),
                ("Health", "a roll of the race's die every level"),
                ("Skill points", f"{STARTING_POINTS}, and 1 every {POINT_EVERY} levels"),
                ("Perimeters", f"1 die every {PERIMETER_EVERY} levels"),
                ("Mastering an ability", f"{MASTERY} EXP, at {EXP_A_USE} a successful use"),
            ),
        ),
        Chart(
            key="without-a-roll",
            name="Without a roll",
            rows=tuple(
                (derived.label, f"{derived.each}{derived.unit} × {derived.base.title()} base")
                for derived in DERIVED_STATS.values()
            ),
        ),
        Chart(
            key="crafting",
            name="Crafting",
            description="Roll Craft once for each unbroken day of work, somewhere quiet.",
            rows=(
                ("Materials", "half the price, rounded up"),
                ("Work", f"a day for each ${PRICE_A_DAY}, rounded up"),
                ("Twice the challenge", "two days done"),
                ("Success", "one day done"),
                ("Failure", "nothing done"),
                ("Extreme failure", "one more day to do"),
            ),
        ),
        *(_odds_against(challenge, rules) for challenge in (5, 10, 15, 20)),
    ]


def _odds_against(challenge: int, rules: SolunaRules) -> Chart:
    rolls = [DicePool(base) for base in range(1, 9)]
    rows = tuple((str(roll), percent(Check.against(challenge, roll, rules).chance)) for roll in rolls)
    return Chart(key=f"beating-{challenge}", name=f"Beating a challenge of {challenge}", rows=rows)
