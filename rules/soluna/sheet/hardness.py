"""How much sundering a piece of gear can take, and how hard it is to sunder or repair."""

from typing import NamedTuple, cast

from rules.gear import Belonging, Belongings, equipped
from rules.sheet import Part, Sheet, Standing, Stat
from rules.soluna.catalog.types import BaseItem, SolunaCatalog
from rules.soluna.character import SolunaGear
from rules.wording import number

EQUIPMENT_SIZE = "small"
EXPOSED_KINDS = ("weapon", "armor", "shield", "accessory")
"""A foe can aim at these kinds of gear."""


class Hardness(NamedTuple):
    whole: Part
    challenge: Part
    lost: int

    @property
    def left(self) -> int:
        return self.whole.value - self.lost

    def stat(self) -> Stat:
        unit = f" of {number(self.whole.value)}{'' if self.left else ', beyond repair'}"
        return Stat("Hardness", unit=unit).include([self.whole]).become("Lost", self.left)


def entry_of(belonging: Belonging) -> SolunaGear:
    return cast(SolunaGear, belonging.entry)


# Ruling: sizes-of-gear.
def usual_size(belonging: Belonging) -> str:
    if isinstance(belonging.item, BaseItem):
        return belonging.item.size or ""
    return "" if belonging.kind == "item" else EQUIPMENT_SIZE


# Book: Repair.
def hardness_of(belonging: Belonging, catalog: SolunaCatalog) -> Hardness | None:
    """Give None for something with no size, such as a salve."""
    entry = entry_of(belonging)
    size = catalog.sizes.get(entry.size or usual_size(belonging))
    if size is None:
        return None
    standing: Standing = "book" if entry.size else "default"
    whole, challenge = (
        Part(size.name, by_size, standing) if special is None else Part("A special item", special)
        for special, by_size in ((entry.hardness, size.hardness), (entry.challenge, size.challenge))
    )
    return Hardness(whole, challenge, min(entry.hardness_lost, whole.value))


# Ruling: broken-gear.
def unbroken(gear: Belongings, catalog: SolunaCatalog) -> Belongings:
    hardness = {key: hardness_of(belonging, catalog) for key, belonging in gear.items()}
    return {key: gear[key] for key, each in hardness.items() if each is None or each.left}


def exposed(working: Belongings, kind: str, catalog: SolunaCatalog) -> tuple[Belonging, Hardness] | None:
    """Find what a sunder aimed at that kind of gear lands on: the first piece that is equipped."""
    pieces = (
        (belonging, hardness) for belonging in equipped(working, kind) if (hardness := hardness_of(belonging, catalog))
    )
    return next(pieces, None)


def challenge_key(kind: str) -> str:
    return f"{kind}_challenge"


def evaluate_hardness(sheet: Sheet, gear: Belongings, working: Belongings, catalog: SolunaCatalog) -> None:
    whole = unbroken(gear, catalog)
    for belonging in gear.values():
        if size := entry_of(belonging).size:
            sheet.look_up(catalog.sizes, size, f"gear.{belonging.id}.size", "size")
        if belonging.equipped and belonging.id not in whole:
            sheet.note("no_effect", f"gear.{belonging.id}", f"{belonging.name} is broken, and gives no bonuses.")
    for kind in EXPOSED_KINDS:
        if piece := exposed(working, kind, catalog):
            sheet.stats[challenge_key(kind)] = Stat(f"Challenge to sunder your {kind}").include([piece[1].challenge])
