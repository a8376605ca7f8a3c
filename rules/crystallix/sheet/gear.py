"""Weapons and their upgrades, and the limits on what is equipped."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.crystallix.catalog.types import SplitNumber
from rules.crystallix.character import CrystallixGear, Upgrades
from rules.crystallix.sheet.stats import LABELS
from rules.gear import Belongings, limit_equipped
from rules.sheet import Sheet

MOST_UPGRADES = 10
NO_UPGRADES = Upgrades()
SPLIT_NUMBERS: tuple[SplitNumber, ...] = ("damage", "accuracy")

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
MOST_EQUIPPED = {"weapon": 2, "armor": 1, "time-device": 1, "berry": 1}
BONUS_ONLY_ON = {"accuracy": "weapon", "damage": "weapon", "spells": "spellbook"}


class Weapon(NamedTuple):
    """With its upgrades counted in."""

    id: str
    name: str
    bonuses: Mapping[SplitNumber, int]
    upgrades: int
    equipped: bool

    @property
    def title(self) -> str:
        return f"{self.name} +{self.upgrades}" if self.upgrades else self.name


def armory(entries: Mapping[str, CrystallixGear], gear: Belongings) -> dict[str, Weapon]:
    weapons = {}
    for thing in gear.values():
        if thing.kind == "weapon":
            upgrades = {key: max(count, 0) for key, count in entries[thing.id].upgrades or NO_UPGRADES}
            bonuses = {key: thing.bonuses.get(key, 0) + upgrades[key] for key in SPLIT_NUMBERS}
            weapons[thing.id] = Weapon(thing.id, thing.name, bonuses, sum(upgrades.values()), thing.equipped)
    return weapons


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
    for thing in gear.values():
        for key, kind in BONUS_ONLY_ON.items():
            if thing.bonuses.get(key) and thing.kind != kind:
                sheet.note("no_effect", f"gear.{thing.id}.bonuses.{key}", f"A bonus to {key} counts only on a {kind}.")
