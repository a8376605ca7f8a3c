"""The book's rules of thumb, worked out by the rules that the sheet uses."""

from rules.catalog import Chart
from rules.crystallix.combat.attack import SIDES, miss_line
from rules.crystallix.house_rules import CrystallixRules
from rules.crystallix.sheet.evaluation import BASE_ALLOCATION
from rules.crystallix.sheet.stats import MOST_RAW, derivations

MATCHUPS = ((10, 50), (20, 40), (40, 40), (60, 50), (40, 20), (60, 20), (100, 25), (100, 10))


def charts(rules: CrystallixRules) -> list[Chart]:
    marks = {"book": "", "ruling": "", "default": " (default)"}
    spells = rules.catalog.spells.values()
    return [
        Chart(
            key="derived-stats",
            name="Derived stats",
            description=f"A raw stat runs from 0 to {MOST_RAW}, at 1 EXP a point. Fractions round down.",
            rows=(
                *((each.label, each.formula + marks[each.standing]) for each in derivations(rules.house)),
                ("Normal", "The higher of Magic and Tech"),
                ("Magitek", rules.house.magitek.in_words("(Magic + Tech)") + marks["default"]),
                ("Allocation Points", f"{BASE_ALLOCATION} + Versatility"),
            ),
        ),
        Chart(
            key="rolls-to-hit",
            name="Rolls to hit",
            description="a40d20 is accuracy 40 against defense 20, on a d100.",
            rows=tuple((f"a{aim}d{defence}", f"{miss_line(aim, defence) + 1} to {SIDES}") for aim, defence in MATCHUPS),
        ),
        Chart(
            key="chip-damage",
            name="Chip damage",
            description="What still gets through a defense that works.",
            rows=(("Dodged", "Damage × the roll ÷ 100"), ("Blocked", "Damage × d75 ÷ 100"), ("Uncanny Dodge", "None")),
        ),
        Chart(
            key="amplifying",
            name="Amplifying",
            description="The AGI that doubles or quadruples the damage, or a normal's accuracy instead.",
            rows=(
                ("Normal, unarmed", "2 or 4"),
                ("Normal, armed", "4 or 8"),
                ("Special or super", "Its AGI × 2 or × 4; with Charge also × 3, × 5 and × 6"),
                ("Spell", "Its AGI × 2 or × 4. If that is all your AGI, the damage counts once more"),
            ),
        ),
        Chart(
            key="whole-schools",
            name="Learning a whole school",
            description="In Allocation Points: the sum of its spells.",
            rows=tuple(
                (school.name, str(sum(spell.allocation for spell in spells if spell.school == key)))
                for key, school in rules.catalog.schools.items()
            ),
        ),
        Chart(
            key="vehicles",
            name="Vehicles",
            description="The GM sets a vehicle's numbers. Its HP, damage and ranges are ten times a person's.",
            rows=(
                ("HP, shields and energy", "0 to 1,000,000,000"),
                ("Defense and Will", "0 to 300"),
                ("Upgrades", "3 for each stat and weapon"),
                ("Added weapons", "3 at most"),
            ),
        ),
    ]
