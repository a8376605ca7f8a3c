"""What buying, selling and giving do to a character's gear, and what they are worth."""

from collections.abc import Mapping
from fractions import Fraction

from rules.arithmetic import percent_of, round_down
from rules.catalog import Item
from rules.character import GearEntry
from rules.collation import matches
from rules.documents import Document
from rules.gear import Belonging, stacked
from rules.play.playbook import AnyPlaybook
from rules.sheet import Stat
from rules.wording import number


def stock(wares: Mapping[str, Item], search: str = "", kind: str = "") -> list[Item]:
    """List the items that have a price and match the search."""
    return [
        item
        for item in wares.values()
        if item.price is not None and kind in ("", item.kind) and matches(search, f"{item.name} {item.description}")
    ]


def addition(gear: Mapping[str, GearEntry], entry: GearEntry, ware: Item | None) -> Document:
    """Make the patch that adds a gear entry. Consumable items join a stack of the same item."""
    gear_id, joined = stacked(gear, entry, stacks=(ware.kind if ware else entry.kind or "item") == "item")
    return {"gear": {gear_id: joined.document()}}


def removal(thing: Belonging, quantity: int) -> Document:
    """Make the patch that removes some of a stack. A partly used item is the last to go."""
    left = thing.entry.quantity - quantity
    return {"gear": {thing.id: {"quantity": left} if left else None}}


def handed_over(thing: Belonging, quantity: int) -> GearEntry:
    used = thing.entry.used if quantity == thing.entry.quantity else 0
    return thing.entry.model_copy(update={"quantity": quantity, "used": used, "equipped": False})


def resale(thing: Belonging, quantity: int, playbook: AnyPlaybook) -> Stat:
    """Work out what a shop pays. An item that was never bought sells as though its list price was paid."""
    listed = thing.item.price if thing.item else None
    each, basis = (listed or 0, "List price") if thing.entry.paid is None else (thing.entry.paid, "Paid")
    value = Stat("Sells for").add(basis if quantity == 1 else f"{basis}: {quantity} × {number(each)}", each * quantity)
    worth = Fraction(value.value)
    if thing.charges and (used := handed_over(thing, quantity).used):
        worth -= Fraction(each * min(used, thing.charges), thing.charges)
        value.become(f"{number(used)} of {number(thing.charges)} charges used", round_down(worth))
    if (soundness := playbook.soundness(thing)) < 1:
        worth *= soundness
        value.become(f"Damaged: {soundness} of it is sound", round_down(worth), "ruling")
    house = playbook.rules.house
    share = round_down(worth * percent_of(house.resale_percent, 1))
    return value.become(f"A shop pays {house.resale_percent}%, rounded down", share, "default")
