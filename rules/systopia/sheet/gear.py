"""What a character carries, and the shield on their arm."""

from collections.abc import Mapping

from rules.character import GearEntry
from rules.gear import Belongings, check_gear, equipped, limit_equipped
from rules.modifiers import Modifiers, Source
from rules.sheet import Part, Sheet, Stat
from rules.systopia.catalog.types import SystopiaCatalog
from rules.systopia.house_rules import SystopiaRules
from rules.wording import counted

GEAR_BONUSES = {"accuracy": "Accuracy", "damage": "Damage", "defense": "Defense", "evasion": "Evasion"}


def evaluate_gear(sheet: Sheet, modifiers: Modifiers, gear: Belongings, rules: SystopiaRules) -> None:
    check_gear(sheet, gear, rules.items, GEAR_BONUSES)
    capacity = Stat("Items you can carry").add("Base", rules.house.items_carried, "default")
    sheet.stats["item_capacity"] = modifiers.apply(capacity, "item_capacity", sheet.stats)
    carried = sum(each.entry.quantity for each in gear.values() if each.kind == "item")
    if carried > capacity.value:
        message = f"You carry {counted(carried, 'item')}, with room for {capacity}."
        enforced = rules.house.enforcement("items_carried")
        sheet.default_restriction(enforced, "gear", message, size=carried - capacity.value)


# Book: Shields.
def shield_evasion(sheet: Sheet, gear: Belongings) -> list[Part]:
    """Give the best equipped shield's bonus, and flag a second shield or Evasion on other gear."""
    limit_equipped(sheet, gear, "shield", 1)
    for each in gear.values():
        if each.kind != "shield" and each.bonuses.get("evasion"):
            sheet.note("no_effect", f"gear.{each.id}", f"{each.name} isn't a shield, so it adds no Evasion.")
    shields = [Part(each.name, each.bonuses.get("evasion", 0)) for each in equipped(gear, "shield")]
    return [max(shields, key=lambda part: part.value)] if shields else []


def gear_sources(gear: Mapping[str, GearEntry], catalog: SystopiaCatalog) -> list[Source]:
    sources = []
    for entry in gear.values():
        if entry.equipped and entry.quantity and (item := catalog.shields.get(entry.item or "")) and item.modifiers:
            sources.append(Source(entry.name or item.name, item.modifiers))
    return sources
