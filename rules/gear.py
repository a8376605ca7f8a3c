"""Gear entries joined to the catalog, so that rules treat bought and custom gear alike."""

from collections.abc import Mapping
from dataclasses import dataclass
from operator import attrgetter

from rules.catalog import Item
from rules.character import GearEntry
from rules.fields import MAX_NUMBER, in_order, next_order, unused_key
from rules.homebrew import unknown_name
from rules.sheet import Part, Sheet
from rules.wording import counted


@dataclass(slots=True, init=False)
class Belonging:
    """A character's gear entry, joined to its item in the catalog."""

    id: str
    name: str
    kind: str
    bonuses: Mapping[str, int]
    entry: GearEntry
    item: Item | None

    def __init__(
        self,
        id: str,
        name: str,
        kind: str,
        bonuses: Mapping[str, int],
        entry: GearEntry,
        ware: Item | None = None,
        item: Item | None = None,
    ) -> None:
        # `ware` is the name of `item` in release 0.1.0.
        self.id, self.name, self.kind, self.bonuses, self.entry = id, name, kind, bonuses, entry
        self.item = item if ware is None else ware

    @property
    def equipped(self) -> bool:
        return self.entry.equipped and self.entry.quantity > 0

    @property
    def charges(self) -> int | None:
        """Count the uses or shots in one unused item."""
        return self.entry.charges or (self.item.charges if self.item else None)

    @property
    def uses_left(self) -> int:
        """Count the uses that are left in the whole stack."""
        each = self.charges or 1
        return max(self.entry.quantity * each - min(self.entry.used, each - 1), 0)

    ware = property(attrgetter("item"))  # Its name in release 0.1.0.


Belongings = Mapping[str, Belonging]


def belongings(gear: Mapping[str, GearEntry], wares: Mapping[str, Item]) -> dict[str, Belonging]:
    """Join gear entries to the catalog, in the player's order. An entry's own bonuses add to its item's."""
    joined = {}
    for gear_id, entry in in_order(gear):
        item = wares.get(entry.item or "")
        bonuses = item.bonuses if item else {}
        if entry.bonuses:
            bonuses = bonuses | {key: bonuses.get(key, 0) + bonus for key, bonus in entry.bonuses.items()}
        kind = item.kind if item else entry.kind or "item"
        name = entry.name or (item.name if item else unknown_name(entry.item or "")) or f"Unnamed {kind}"
        joined[gear_id] = Belonging(gear_id, name, kind, bonuses, entry, item=item)
    return joined


def stacked(gear: Mapping[str, GearEntry], new: GearEntry, *, stacks: bool) -> tuple[str, GearEntry]:
    """Find where to store a new entry, and what to store. If it stacks, it joins one that differs only in amount."""
    amounts = {"order": 0, "quantity": 0, "used": 0, "equipped": False}
    if stacks and not new.used:
        for gear_id, entry in in_order(gear):
            quantity = entry.quantity + new.quantity
            # The item and name come first, as copying is slow.
            alike = (entry.item, entry.name) == (new.item, new.name) and quantity <= MAX_NUMBER
            if alike and entry.model_copy(update=amounts) == new.model_copy(update=amounts):
                return gear_id, entry.model_copy(update={"quantity": quantity})
    return unused_key(new.item or "gear", gear), new.model_copy(update={"order": next_order(gear)})


def check_gear(sheet: Sheet, gear: Belongings, wares: Mapping[str, Item], bonuses: Mapping[str, str]) -> None:
    """Flag items and bonuses that the game doesn't have."""
    for belonging in gear.values():
        if belonging.entry.item and belonging.entry.item not in wares:
            sheet.look_up(wares, belonging.entry.item, f"gear.{belonging.id}.item", "item")
        for key in belonging.entry.bonuses:
            sheet.look_up(bonuses, key, f"gear.{belonging.id}.bonuses.{key}", "bonus")


def equipped(gear: Belongings, kind: str) -> list[Belonging]:
    return [belonging for belonging in gear.values() if belonging.kind == kind and belonging.equipped]


def equipped_bonuses(gear: Belongings, key: str) -> list[Part]:
    return [
        Part(belonging.name, belonging.bonuses[key])
        for belonging in gear.values()
        if belonging.bonuses.get(key) and belonging.equipped
    ]


def limit_equipped(sheet: Sheet, gear: Belongings, kind: str, most: int, noun: str = "") -> None:
    excess = len(equipped(gear, kind)) - most
    if excess > 0:
        message = f"Only {counted(most, noun or kind)} can be equipped at once. Put {excess} away."
        sheet.problem("not_allowed", "gear", message, size=excess, rule=kind)
