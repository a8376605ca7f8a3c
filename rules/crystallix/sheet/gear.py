"""Weapons and their upgrades, the limits on what is equipped, and the modifiers that gear brings."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rules.character import GearEntry
from rules.crystallix.catalog.modules import SPLIT_NUMBERS, SplitNumber
from rules.crystallix.catalog.types import Consumable
from rules.crystallix.character import CrystallixGear, Upgrades
from rules.crystallix.house_rules import CrystallixRules
from rules.crystallix.sheet.stats import LABELS
from rules.gear import Belonging, Belongings, belongings, limit_equipped
from rules.modifiers import Source
from rules.sheet import Sheet

MOST_UPGRADES = 10
NO_UPGRADES = Upgrades()

GEAR_KINDS = {
    "weapon": "Weapon",
    "armor": "Armor",
    "spellbook": "Spellbook",
    "time-device": "Time device",
    "crystal": "Crystal",
    "equipment": "Equipment",
    "item": "Item",
    "berry": "Berry",
}
GEAR_BONUSES = {"accuracy": "Accuracy", "damage": "Damage", "spells": "Spells", **LABELS}
# Book: Weapons.
# Book: Armor.
# Book: Equipment.
MOST_EQUIPPED = {"weapon": 2, "armor": 1, "time-device": 1, "berry": 1}
BONUS_ONLY_ON = {"accuracy": "weapon", "damage": "weapon", "spells": "spellbook"}


class Weapon(NamedTuple):
    """A weapon's bonuses, with its upgrades counted in."""

    id: str
    name: str
    bonuses: Mapping[SplitNumber, int]
    upgrades: int
    equipped: bool

    @property
    def title(self) -> str:
        return f"{self.name} +{self.upgrades}" if self.upgrades else self.name


# Book: Weapons.
# Ruling: weapon-upgrades.
def weapons_of(entries: Mapping[str, CrystallixGear], gear: Belongings) -> dict[str, Weapon]:
    weapons = {}
    for belonging in gear.values():
        if belonging.kind == "weapon":
            upgrades = {key: max(count, 0) for key, count in entries[belonging.id].upgrades or NO_UPGRADES}
            bonuses = {key: belonging.bonuses.get(key, 0) + upgrades[key] for key in SPLIT_NUMBERS}
            weapons[belonging.id] = Weapon(
                belonging.id, belonging.name, bonuses, sum(upgrades.values()), belonging.equipped
            )
    return weapons


# Ruling: disarm-and-steal.
def first_to_drop(gear: Belongings) -> Belonging | None:
    """Pick what Disarm knocks away: a weapon in hand, or else anything that is equipped."""
    equipped = (each for each in gear.values() if each.equipped)
    return min(equipped, key=lambda each: each.kind != "weapon", default=None)


def gear_sources(entries: Mapping[str, GearEntry], rules: CrystallixRules) -> Iterator[Source]:
    """List the equipped gear that has modifiers."""
    equipped = {key: entry for key, entry in entries.items() if entry.item and entry.equipped and entry.quantity}
    for each in belongings(equipped, rules.items).values() if equipped else ():
        if isinstance(each.item, Consumable) and each.item.is_gear and each.item.modifiers:
            yield Source(each.name, each.item.modifiers)


def check_equipment(
    sheet: Sheet, entries: Mapping[str, CrystallixGear], gear: Belongings, weapons: Mapping[str, Weapon]
) -> None:
    for kind, most in MOST_EQUIPPED.items():
        limit_equipped(sheet, gear, kind, most, "suit of armor" if kind == "armor" else GEAR_KINDS[kind].lower())
    for weapon in weapons.values():
        path = f"gear.{weapon.id}.upgrades"
        for key, count in entries[weapon.id].upgrades or ():
            sheet.check_range(f"{path}.{key}", "Upgrades", count, 0)
        sheet.check_range(path, "A weapon's upgrades", weapon.upgrades, 0, MOST_UPGRADES)
    for belonging in gear.values():
        for key, kind in BONUS_ONLY_ON.items():
            if belonging.bonuses.get(key) and belonging.kind != kind:
                sheet.note(
                    "no_effect", f"gear.{belonging.id}.bonuses.{key}", f"A bonus to {key} counts only on a {kind}."
                )
