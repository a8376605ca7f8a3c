"""The four primary stats, the secondary stats that follow from them, and resistance to each element."""

from fractions import Fraction

from rules.arithmetic import divide_half_up, round_down
from rules.gear import Belongings, equipped_bonuses
from rules.modifiers import Modifiers
from rules.sheet import Budget, Part, Sheet, Stat
from rules.systopia.catalog.modifiers import resistance_key
from rules.systopia.catalog.types import Ability, SystopiaCatalog
from rules.systopia.character import AbilityChoice, Stats, SystopiaBuild
from rules.systopia.sheet.gear import shield_evasion
from rules.wording import counted, number, signed

LEAST_STAT, MOST_STAT = 10, 50
# Every point above each of these costs one more.
PRICE_STEPS = (10, 20, 30, 40)
MOST_RESISTANCE = 200


# Book: Character Sheet.
def mod(stat: int) -> int:
    return round_down(Fraction(stat, 2)) - 5


# Book: Primary Statistics Advancement Cost.
# Ruling: stat-costs.
def stat_cost(stat: int) -> int:
    return sum(max(stat - step, 0) for step in PRICE_STEPS)


# Book: Basic Statistics.
def evaluate_primary_stats(sheet: Sheet, stats: Stats, catalog: SystopiaCatalog, extra_points: list[Part]) -> None:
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


# Book: Power Levels.
def _power_level(stat: int, catalog: SystopiaCatalog) -> str:
    return [level.name for level in catalog.power_levels.values() if level.least <= max(stat, 0)][-1]


# Book: Secondary Statistics.
def evaluate_secondary_stats(sheet: Sheet, modifiers: Modifiers, gear: Belongings) -> None:
    gained, endurance, mental = sheet["level"] - 1, sheet["endurance_mod"], sheet["mental_mod"]
    levels = counted(gained, "level")
    stats = {
        "hp": Stat("HP", remark="Each level after the first gives 10 + your Endurance mod.")
        .add("Base", 100)
        .add(f"{levels} × {number(10 + endurance)}", gained * (10 + endurance)),
        "sp": Stat("SP", remark="Each level after the first gives your Mental mod.")
        .add("Base", 20)
        .add(f"{levels} × {number(mental)}", gained * mental),
        "tp_regen": Stat("TP a round").add("Base", 4),
        "tp_max": Stat("Most TP").add("Base", 8),
        "evasion": Stat("Evasion", remark="An attack must roll above this.")
        .add("Base", 10)
        .add("Agility mod", sheet["agility_mod"])
        .include(shield_evasion(sheet, gear)),
        "defense": Stat("Defense", remark="Comes off the damage of each hit.")
        .add("Endurance mod", endurance)
        .include(equipped_bonuses(gear, "defense")),
        "initiative": Stat("Initiative").add("Agility", sheet["agility"]),
    }
    for key, stat in stats.items():
        sheet.stats[key] = modifiers.apply(stat, key, sheet.stats)


# Ruling: chaos.
def check_element(sheet: Sheet, key: str, path: str, catalog: SystopiaCatalog) -> None:
    element = sheet.look_up(catalog.elements, key, path, "element")
    if element and element.granted_by_gm:
        sheet.note("ask_gm", path, f"Only a GM grants {element.name}. Check with yours.")


# Book: Status Effects and Elements.
def evaluate_resistances(sheet: Sheet, build: SystopiaBuild, modifiers: Modifiers, catalog: SystopiaCatalog) -> None:
    for element in catalog.elements.values():
        sheet.stats[resistance_key(element.key)] = Stat(f"{element.name} resistance", unit="%").add("Base", 0)
    for key, granted in build.resistances.items():
        if known := sheet.look_up(catalog.elements, key, f"resistances.{key}", "element"):
            name = f"{known.name} resistance"
            sheet.check_range(f"resistances.{key}", name, granted, -MOST_RESISTANCE, MOST_RESISTANCE)
            sheet.stats[resistance_key(key)].become("From the GM", granted)
    for key in modifiers:
        if key.endswith("_resistance") and key in sheet.stats:
            modifiers.apply(sheet.stats[key], key, sheet.stats)
    for key, chosen in build.ability_choices.items():
        if (
            build.abilities.get(key, 0) > 0
            and (ability := catalog.abilities.get(key))
            and "weakness" in ability.choices
        ):
            _check_alignment(sheet, build, ability, chosen, catalog)


# Book: Abilities.
def _check_alignment(
    sheet: Sheet, build: SystopiaBuild, ability: Ability, chosen: AbilityChoice, catalog: SystopiaCatalog
) -> None:
    path = f"ability_choices.{ability.key}"
    if chosen.element and chosen.element == chosen.weakness:
        sheet.problem("not_allowed", f"{path}.weakness", f"{ability.name} needs two different elements.")
    for choice, key in (("element", chosen.element), ("weakness", chosen.weakness)):
        if key and build.resistances.get(key) and (element := catalog.elements.get(key)):
            message = f"{ability.name} needs an element whose resistance is 0, and {element.name}'s isn't."
            sheet.problem("prerequisite", f"{path}.{choice}", message)


# Ruling: rounding.
def scaled(amount: int, percent: int) -> int:
    """Raise or lower an amount by a percentage, of −100 at the least."""
    return divide_half_up(max(100 + percent, 0) * amount, 100)


def scale(stat: Stat, percent: Stat) -> None:
    """Scale a stat by a percentage, as one part that names everything behind it."""
    if percent.parts:
        names = ", ".join([part.label for part in percent.parts])
        stat.become(f"{names}: {signed(max(percent.value, -100))}%, rounded", scaled(stat.value, percent.value))
