"""The gear that a suggestion could buy. Augments are crafted, so it is all as the shop sells it."""

from collections.abc import Iterable, Iterator

from rules.fields import next_order, unused_key
from rules.gear import Belonging, belongings
from rules.soluna.catalog.types import BaseItem
from rules.soluna.character import SolunaCharacter
from rules.soluna.house_rules import SolunaRules
from rules.soluna.sheet.stats import FEET_A_SPACE, HEALING_ITEM
from rules.suggesting.suggester import Candidate
from rules.wording import listed, signed, times

BODY_PARTS = ("helmet", "hands", "legs", "feet")


def place_of(item: BaseItem) -> str:
    """Name where an item is worn or held. The book sets no limit, but nobody wants two helmets."""
    if item.kind == "weapon":
        return "ranged" if "ranged" in item.types else "weapon"
    return item.key if item.kind == "item" else next((part for part in BODY_PARTS if part in item.types), item.kind)


def lacking(items: Iterable[BaseItem], character: SolunaCharacter, rules: SolunaRules) -> Iterator[BaseItem]:
    """List the items for whose place the character has nothing."""
    filled = {_place_of(each) for each in belongings(character.gear, rules.items).values() if each.uses_left}
    return (item for item in items if place_of(item) not in filled)


def _place_of(piece: Belonging) -> str:
    return place_of(piece.item) if isinstance(piece.item, BaseItem) else piece.kind


def purchase(item: BaseItem, quantity: int, character: SolunaCharacter, rules: SolunaRules) -> Candidate:
    gear_id = unused_key(item.key, character.gear)
    equipped = item.kind != "item" or bool(item.bonuses or item.modifiers)
    entry = {"item": item.key, "quantity": quantity, "equipped": equipped, "order": next_order(character.gear)}
    patch = {"gear": {gear_id: entry}}
    return Candidate(
        f"gear.{gear_id}", times(item.name, quantity), patch, _why(item, rules), price=item.price * quantity
    )


def _why(item: BaseItem, rules: SolunaRules) -> str:
    if item.key == HEALING_ITEM:
        return f"Each restores {rules.house.item_healing} health, and the Aid skill needs one to treat deadly wounds."
    if item.reloads:
        return "Each reloads a bow or a firearm once its shots are spent."
    if item.bonuses:
        bonuses = listed([f"{signed(bonus)} {key.title()}" for key, bonus in item.bonuses.items()])
        return f"It gives {bonuses} while it is equipped."
    if item.kind == "weapon" and item.range:
        return f"It adds a die to your Strength when you attack, from up to {item.range // FEET_A_SPACE} spaces away."
    if item.kind == "weapon":
        return "It adds a die to your Strength when you attack, and lets you parry a blow."
    return " ".join(f"{each}." for each in item.modifiers)
