"""A mouse's numbers and problems."""

from collections.abc import Iterator

from rules.gear import belongings, check_gear, equipped, equipped_bonuses, limit_equipped
from rules.modifiers import Modifiers, Source
from rules.play.statuses import active_statuses
from rules.sheet import Budget, Sheet, Stat

from .character import Mouse
from .house_rules import PantryRules

STARTING_POINTS = 6
EXP_FOR_A_POINT = 10
HIGHEST_STAT = 4
GEAR_BONUSES = {"hp": "HP", "dodge": "Dodge", "accuracy": "Accuracy", "damage": "Damage"}


def evaluate(mouse: Mouse, rules: PantryRules) -> Sheet:
    sheet, stats = Sheet(headline="Mouse"), mouse.build.stats
    _spend_points(sheet, mouse, rules)
    gear = belongings(mouse.gear, rules.items)
    check_gear(sheet, gear, rules.items, GEAR_BONUSES)
    for kind in ("weapon", "armor"):
        limit_equipped(sheet, gear, kind, 1)

    sheet.stats |= {
        "hp": Stat("HP").add("Mouse", 6).add("Brawn × 2", 2 * stats.brawn),
        "dodge": Stat("Dodge").add("Mouse", 7).add("Scurry", stats.scurry),
        "accuracy": Stat("Accuracy", signed=True).add("Whiskers", stats.whiskers),
        "damage": Stat("Damage").add("Mouse", 1).add("Brawn", stats.brawn),
        "speed": Stat("Speed").add("Mouse", 2).add("Scurry", stats.scurry),
    }
    for key in GEAR_BONUSES:
        sheet.stats[key].include(equipped_bonuses(gear, key))
    circumstances = () if equipped(gear, "armor") else ("unarmored",)
    Modifiers(_sources(sheet, mouse, rules)).apply_to_all(sheet.stats, circumstances)
    for key in ("hp", "damage"):
        sheet.stats[key].become("At least 1", max(sheet[key], 1))

    sheet.pool("hp", sheet.stats["hp"], mouse.play.hp, refills="rest")
    return sheet


def _spend_points(sheet: Sheet, mouse: Mouse, rules: PantryRules) -> None:
    points = sheet.budgets["points"] = Budget("Points").grant("Mouse", STARTING_POINTS)
    points.grant("EXP", max(mouse.build.exp, 0) // EXP_FOR_A_POINT).include(rules.house.extra("points"))
    for key, value in mouse.build.stats:
        name = key.capitalize()
        sheet.stats[key] = Stat(name).add("Bought", value)
        sheet.check_range(f"stats.{key}", name, value, 0, HIGHEST_STAT)
        points.spend(name, value)
    for key, rank in mouse.build.knacks.items():
        if knack := sheet.look_up(rules.catalog.knacks, key, f"knacks.{key}", "knack"):
            sheet.check_range(f"knacks.{key}", knack.name, rank, 0, knack.ranks)
            points.spend(knack.name, knack.cost * rank)
    sheet.check_budget(points, "stats", "Lower a stat or drop a knack.")


def _sources(sheet: Sheet, mouse: Mouse, rules: PantryRules) -> Iterator[Source]:
    """List the knacks and statuses that are in force."""
    for key, knack in rules.catalog.knacks.items():
        if (rank := mouse.build.knacks.get(key, 0)) > 0:
            yield Source(knack.name, knack.modifiers, rank)
    for _, status in active_statuses(sheet, mouse.play, rules.catalog.statuses):
        yield Source(status.name, status.modifiers)
