"""What is equipped, and what two hands can hold."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rules.gear import Belonging
from rules.saluna.catalog.types import Armor, SalunaCatalog, Weapon, WeaponFamily
from rules.saluna.character import SalunaGearEntry
from rules.wording import counted

MOST_EQUIPPED = {"weapon": 2, "shield": 1, "armor": 1}
KINDS = {"weapon": "Weapon", "shield": "Shield", "armor": "Armour", "item": "Item"}
SHIELD_BASH = "shield-bash"
NO_FAMILY = WeaponFamily(key="none", name="No family")


@dataclass(frozen=True, slots=True)
class Arm:
    """A weapon, with its family's values filled in."""

    id: str
    name: str
    entry: SalunaGearEntry
    family: WeaponFamily
    dual: bool
    no_shield: bool
    range: int
    critical: int


def arm_of(thing: Belonging, entry: SalunaGearEntry, catalog: SalunaCatalog) -> Arm:
    row = thing.item if isinstance(thing.item, Weapon) else None
    family = catalog.weapon_families.get((row.family if row else entry.family) or "", NO_FAMILY)
    return Arm(
        thing.id,
        thing.name,
        entry,
        family,
        dual=row.dual if row and row.dual is not None else family.dual,
        no_shield=row.no_shield if row else entry.no_shield,
        range=entry.range or (row.range if row else None) or family.range or 1,
        critical=entry.critical or (row.critical if row else None) or family.critical,
    )


class Fault(NamedTuple):
    rule: str
    message: str
    size: int = 1


@dataclass(frozen=True)
class Loadout:
    things: list[Belonging]
    """Those equipped."""
    arms: Mapping[str, Arm]
    """Every weapon owned, by gear id."""

    def of_kind(self, kind: str) -> list[Belonging]:
        return [thing for thing in self.things if thing.kind == kind]

    @cached_property
    def weapons(self) -> list[Arm]:
        return [self.arms[thing.id] for thing in self.of_kind("weapon")]

    @cached_property
    def has_shield(self) -> bool:
        return bool(self.of_kind("shield"))

    @property
    def unarmored(self) -> bool:
        return not self.has_shield and not self.of_kind("armor")

    @cached_property
    def lessons(self) -> dict[str, list[str]]:
        """The abilities that this gear teaches, each with the ids of its teachers."""
        lessons: dict[str, list[str]] = {}
        for thing in self.things:
            if ability := self.taught_by(thing):
                lessons.setdefault(ability, []).append(thing.id)
        return lessons

    def taught_by(self, thing: Belonging) -> str | None:
        if thing.kind == "weapon":
            return self.arms[thing.id].family.teaches
        if isinstance(thing.item, Armor):
            return thing.item.teaches
        return SHIELD_BASH if thing.kind == "shield" else None

    def faults(self) -> Iterator[Fault]:
        for kind, most in MOST_EQUIPPED.items():
            if (excess := len(self.of_kind(kind)) - most) > 0:
                yield Fault(kind, f"There is room for only {counted(most, KINDS[kind].lower())} at a time.", excess)
        paired = len(self.weapons) > 1
        if paired and (single := [arm.name for arm in self.weapons if not arm.dual]):
            yield Fault("dual", f"{single[0]} can't be wielded with another weapon.", len(single))
        if self.has_shield and paired:
            yield Fault("hands", "Two weapons leave no hand for a shield.")
        elif self.has_shield and self.weapons and self.weapons[0].no_shield:
            yield Fault("hands", f"{self.weapons[0].name} leaves no hand for a shield.")
