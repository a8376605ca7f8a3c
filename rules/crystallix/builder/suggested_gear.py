"""What a suggestion could buy. Each offer comes with the worth that it has beyond what the measures show."""

from collections.abc import Callable, Iterator

from rules.crystallix.catalog.types import Berry, Consumable
from rules.crystallix.character import CrystallixCharacter
from rules.crystallix.house_rules import CrystallixRules
from rules.fields import next_order, unused_key
from rules.gear import belongings, equipped
from rules.suggesting.suggester import Candidate, Trial
from rules.wording import times

Offers = Iterator[tuple[Candidate, float]]
Shop = Callable[[Trial[CrystallixCharacter], CrystallixRules, int], Offers]
STOCK = 2


def equipment(now: Trial[CrystallixCharacter], rules: CrystallixRules, money: int) -> Offers:
    """It is bought before there are moves to measure it by, so its bonuses to attacks count by their size."""
    is_armed = equipped(belongings(now.character.gear, rules.items), "weapon")
    for item in _on_sale(now, rules, money):
        if item.is_gear and not (item.kind == "weapon" and is_armed):
            keys = ("accuracy", "damage", "magic", "tech") if item.kind == "weapon" else ("magic", "tech")
            bonus = sum(item.bonuses.get(key, 0) for key in keys) / max(now.sheet["normal"], 10)
            yield _bought(now, item, 1, equip=True), min(bonus, 2) / 2


def berries(now: Trial[CrystallixCharacter], rules: CrystallixRules, money: int) -> Offers:
    """A held berry goes off by itself. The one to hold is the one that every fight sets off."""
    if not equipped(belongings(now.character.gear, rules.items), "berry"):
        for item in _on_sale(now, rules, money):
            if isinstance(item, Berry) and item.trigger == "below-half-hp":
                yield _bought(now, item, 1, equip=True), 0.1


def supplies(now: Trial[CrystallixCharacter], rules: CrystallixRules, money: int) -> Offers:
    for item in _on_sale(now, rules, money):
        if item.kind == "item" and (item.cures or item.numbers.keys() & {"damage", "healing"}):
            quantity = STOCK if not item.charges and STOCK * (item.price or 0) <= money else 1
            yield _bought(now, item, quantity, equip=False), 0.03 if item.cures else 0


def _on_sale(now: Trial[CrystallixCharacter], rules: CrystallixRules, money: int) -> Iterator[Consumable]:
    owned = {each.item for each in now.character.gear.values()}
    for key, item in rules.current_items.items() if money > 0 else ():
        if isinstance(item, Consumable) and item.price is not None and item.price <= money and key not in owned:
            yield item


def _bought(now: Trial[CrystallixCharacter], item: Consumable, quantity: int, *, equip: bool) -> Candidate:
    gear = now.character.gear
    gear_id, price = unused_key(item.key, gear), (item.price or 0) * quantity
    entry = {"item": item.key, "quantity": quantity, "equipped": equip, "order": next_order(gear)}
    why = item.description.replace("HP", "hit points")
    return Candidate(f"gear.{gear_id}", times(item.name, quantity), {"gear": {gear_id: entry}}, why, price=price)
