"""How much sundering a piece of gear can take, and how hard it is to sunder or repair."""

from typing import NamedTuple, cast

from rules.gear import Belonging, Belongings, equipped
from rules.sheet import Part, Sheet, Standing, Stat
from rules.soluna.catalog.types import BaseItem, SolunaCatalog
from rules.soluna.character import SolunaGear
from rules.wording import number

EQUIPMENT_SIZE = "small"
EXPOSED_KINDS = ("weapon", "armor", "shield", "accessory")
"""What a foe can aim at."""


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


def entry_of(thing: Belonging) -> SolunaGear:
    return cast(SolunaGear, thing.entry)


def usual_size(thing: Belonging) -> str:
    if isinstance(thing.item, BaseItem):
        return thing.item.size or ""
    return "" if thing.kind == "item" else EQUIPMENT_SIZE


def hardness_of(thing: Belonging, catalog: SolunaCatalog) -> Hardness | None:
    """None for something with no size, such as a salve."""
    entry = entry_of(thing)
    size = catalog.sizes.get(entry.size or usual_size(thing))
    if size is None:
        return None
    standing: Standing = "book" if entry.size else "default"
    whole, challenge = (
        Part(size.name, by_size, standing) if special is None else Part("A special item", special)
        for special, by_size in ((entry.hardness, size.hardness), (entry.challenge, size.challenge))
    )
    return Hardness(whole, challenge, min(entry.hardness_lost, whole.value))


def unbroken(gear: Belongings, catalog: SolunaCatalog) -> Belongings:
    hardness = {key: hardness_of(thing, catalog) for key, thing in gear.items()}
    return {key: gear[key] for key, each in hardness.items() if each is None or each.left}


def exposed(working: Belongings, kind: str, catalog: SolunaCatalog) -> tuple[Belonging, Hardness] | None:
    """What a blow aimed at that kind of gear lands on: the first that is equipped."""
    pieces = ((thing, hardness) for thing in equipped(working, kind) if (hardness := hardness_of(thing, catalog)))
    return next(pieces, None)


def challenge_key(kind: str) -> str:
    return f"{kind}_challenge"


def evaluate_hardness(sheet: Sheet, gear: Belongings, catalog: SolunaCatalog) -> Belongings:
    """Gives the gear that still works."""
    working = unbroken(gear, catalog)
    for thing in gear.values():
        if size := entry_of(thing).size:
            sheet.look_up(catalog.sizes, size, f"gear.{thing.id}.size", "size")
        if thing.equipped and thing.id not in working:
            sheet.note("no_effect", f"gear.{thing.id}", f"{thing.name} is broken, and gives no bonuses.")
    for kind in EXPOSED_KINDS:
        if piece := exposed(working, kind, catalog):
            sheet.stats[challenge_key(kind)] = Stat(f"Challenge to sunder your {kind}").include([piece[1].challenge])
    return working
