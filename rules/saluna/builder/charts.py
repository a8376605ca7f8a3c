"""The book's formulas as tables, worked out by the rules that the sheet uses."""

from rules.advancement import EXP_A_LEVEL, MASTERY
from rules.catalog import Chart
from rules.saluna.builder.gear import one_of_everything
from rules.saluna.catalog.types import SPELLS_A_TIER
from rules.saluna.combat.crafting import materials_cost, points_to_finish
from rules.saluna.house_rules import SalunaRules
from rules.saluna.sheet.levels import reward
from rules.saluna.sheet.spells import chance_to_roll
from rules.wording import counted, percent


def charts(rules: SalunaRules) -> list[Chart]:
    catalog = rules.catalog
    owned_weapons = one_of_everything(rules).owned_weapons.values()
    return [
        Chart(
            key="advances",
            name="What levels bring",
            description=f"A level takes {EXP_A_LEVEL} EXP. The pattern repeats every ten levels.",
            rows=tuple((f"Level {level}", reward(level)) for level in range(2, 12)),
        ),
        Chart(
            key="battle",
            name="Battle",
            rows=(
                ("Turn order", "by Speed, with ties rolled off"),
                ("A turn", "a move, a main and a free act"),
                ("Attack", "Power d6 must beat Toughness d6"),
                ("Damage", "the margin + each critical die"),
                ("Magic", "any known spell up to your Mind total"),
                ("A weakness", "one more die of damage"),
                ("EXP", "each foe's level − your own"),
            ),
        ),
        Chart(
            key="mastery",
            name="Mastering an ability",
            description=f"An ability is mastered at {MASTERY} EXP, and then needs no slot.",
            rows=(
                ("With a set EXP", "that much for each success"),
                ("Otherwise", "the battle's EXP"),
                ("Your job's strength", "doubled"),
                ("Your job's weakness", "halved, rounding up"),
            ),
        ),
        Chart(
            key="teachers",
            name="Abilities that gear teaches",
            rows=tuple((catalog.abilities[key].name, teacher) for key, teacher in catalog.teachers().items()),
        ),
        Chart(
            key="casting",
            name="Rolling a spell",
            description="The chance to reach the last spell of tiers 1, 2, 3 and 4.",
            rows=tuple(
                (f"Mind {mind}", " · ".join(percent(chance_to_roll(SPELLS_A_TIER * t, mind)) for t in range(1, 5)))
                for mind in range(1, 9)
            ),
        ),
        Chart(
            key="weapons",
            name="Range and Critical",
            description="Of each weapon, with what it has from its family filled in.",
            rows=tuple((weapon.name, f"{weapon.range} and {weapon.critical}") for weapon in owned_weapons),
        ),
        Chart(
            key="crafting",
            name="Crafting",
            description="The credits for materials, and the points that one Mind check a day must add up to.",
            rows=tuple(
                (item.name, f"{materials_cost(item)} cr, {counted(points_to_finish(item), 'pt')}")
                for item in rules.items.values()
            ),
        ),
    ]
