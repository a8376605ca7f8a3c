"""The numbers on the sheet: where they start, and how modifiers change them."""

from collections.abc import Collection, Iterable, Mapping

from rules.dice_pools import SIDES
from rules.fields import MAX_NUMBER
from rules.modifiers import Modifiers, Source
from rules.saluna.catalog.modifiers import PERIMETERS, ROLLED_PERIMETERS, SHOWN_IN, ModifyingEntry, RollBonus
from rules.saluna.catalog.types import SalunaCatalog
from rules.saluna.house_rules import SalunaHouseRules
from rules.sheet import Part, Sheet, Stat

ROLL_BONUSES: dict[RollBonus, str] = {
    "attack_bonus": "Attack totals",
    "defense_bonus": "Defence totals",
    "magic_bonus": "Magic totals",
    "uncountered_bonus": "Against a counter",
}


# These are on a sheet only while something modifies them. Each has its label and unit.
OCCASIONAL_STATS = {
    "miss": ("Attacks missed", "%"),
    "evasion": ("Attacks evaded", "%"),
    "luck": ("Sixes that an attacker rolls again", ""),
}
LIMITS = {"critical": (1, SIDES), "range": (1, MAX_NUMBER), "miss": (0, 100), "evasion": (0, 100), "luck": (0, 1)}
SLOTS, SPACES = "equipment_slots", "spaces"


# Book: Perimeters.
def start_stats(sheet: Sheet, catalog: SalunaCatalog) -> None:
    for key in PERIMETERS:
        perimeter = catalog.perimeters[key]
        sheet.stats[key] = Stat(perimeter.name, remark=perimeter.description).add("Base", perimeter.start)
    sheet.stats[SPACES] = Stat("Spaces moved", remark="How far one move goes.")
    for bonus, label in ROLL_BONUSES.items():
        sheet.stats[bonus] = Stat(label, signed=True, remark="Added once to the whole roll.")
    for key in ROLLED_PERIMETERS:
        label = f"{catalog.perimeters[key].name} checks"
        sheet.stats[f"{key}_check"] = Stat(label, signed=True, remark="A job's part counts only outside battle.")


def sources_of(entries: Iterable[ModifyingEntry | None]) -> list[Source]:
    return [Source(entry.name, entry.modifiers) for entry in entries if entry and entry.modifiers]


def house_numbers(house: SalunaHouseRules) -> dict[str, Stat]:
    """Give the numbers that a modifier's `of` can name."""
    return {"blind_miss_percent": Stat("").add("", house.blind_miss_percent)}


def add_modifiers(
    sheet: Sheet, modifiers: Modifiers, when: Collection[str], numbers: Mapping[str, Stat], but: str = ""
) -> None:
    """Apply the additions alone."""
    for key in modifiers:
        if key != but and (parts := modifiers.parts(key, numbers, when)):
            _add(sheet, key, parts)


def _add(sheet: Sheet, key: str, parts: list[Part]) -> None:
    if key == "critical":
        for part in parts:
            sheet.stats[key].become(part.label, min(sheet[key] + part.value, SIDES), part.standing)
        return
    for shown in SHOWN_IN.get(key, (key,)):
        if stat := _stat(sheet, shown):
            stat.include(parts)


def _stat(sheet: Sheet, key: str) -> Stat | None:
    """Find a stat, or give None for one that counts only in a fight and that no sheet shows."""
    if key in OCCASIONAL_STATS and key not in sheet.stats:
        label, unit = OCCASIONAL_STATS[key]
        sheet.stats[key] = Stat(label, unit=unit)
    return sheet.stats.get(key)


def adjustments(sources: Iterable[Source]) -> Modifiers:
    """Gather the sources that do more than add. Most sheets have none."""
    changing = []
    for source in sources:
        for modifier in source.modifiers:
            if modifier.operation != "add":
                changing.append(source)
                break
    return Modifiers(changing)


def adjust_stat(
    sheet: Sheet, key: str, modifiers: Modifiers, when: Collection[str], numbers: Mapping[str, Stat]
) -> None:
    """Apply all but the additions. A number that is forbidden becomes 0."""
    if modifiers.on(key, when) and (stat := _stat(sheet, key)):
        modifiers.zero_if_forbidden(modifiers.adjust(stat, key, numbers, when), key, when)


def finish_stats(sheet: Sheet, modifiers: Modifiers, when: Collection[str], numbers: Mapping[str, Stat]) -> None:
    """Multiply, set, cap and forbid, once everything has been added. The slots are settled before that."""
    stop_speed_at_1(sheet)
    for key in modifiers:
        if key not in (SLOTS, SPACES):
            adjust_stat(sheet, key, modifiers, when, numbers)
    _finish_movement(sheet, modifiers, when, numbers)
    for key, (least, most) in LIMITS.items():
        if (stat := sheet.stats.get(key)) and not least <= stat.value <= most:
            stat.become("Its limit", min(max(stat.value, least), most))
    critical = sheet.stats["critical"]
    faces = "a 6" if critical.value == 1 else f"{SIDES + 1 - critical.value} or more"
    critical.remark = f"On a hit, each die that shows {faces} adds its face to the damage."


# Book: Speed.
# Ruling: movement.
def _finish_movement(sheet: Sheet, modifiers: Modifiers, when: Collection[str], numbers: Mapping[str, Stat]) -> None:
    added = sheet.stats[SPACES]
    spaces = Stat(added.label, remark=added.remark).add("Speed", sheet["speed"]).include(added.parts)
    sheet.stats[SPACES] = modifiers.adjust(spaces, SPACES, numbers, when).never_below(0)


# Ruling: speed-penalties.
def stop_speed_at_1(sheet: Sheet) -> None:
    sheet.stats["speed"].become("Penalties stop at 1", max(sheet["speed"], 1))
