"""Suggesting what to buy."""

from collections.abc import Callable, Iterator

from rules.crystallix.builder.search import WORTHWHILE, Search
from rules.crystallix.builder.spelling_out import spelt_out
from rules.crystallix.catalog.types import Berry, Consumable
from rules.fields import next_order, unused_key
from rules.gear import belongings, equipped
from rules.suggesting.suggester import Candidate
from rules.wording import times

Offers = Iterator[tuple[Candidate, float]]
"""Each comes with the worth that it has beyond what the measures show."""
MOST_BOUGHT, STOCK = 4, 2
HANDY = 1.5 * WORTHWHILE


def buy(search: Search, shop: Callable[[Search], Offers]) -> None:
    """Buy the best few things in a shop. After the first look, only what seemed worth having is tried again."""
    wanted = {each.path for each, _ in shop(search)}
    for _ in range(MOST_BOUGHT):
        tried = [(*search.gain(each), each, extra) for each, extra in shop(search) if each.path in wanted]
        worthy = [
            ((gain + extra) * search.liking(each.path), trial, each)
            for gain, trial, each, extra in tried
            if trial and gain + extra > WORTHWHILE and len(trial.sheet.notes) <= len(search.now.sheet.notes)
        ]
        if not worthy:
            return
        _, trial, best = max(worthy, key=lambda each: each[0])
        search.take(best, trial)
        wanted = {each.path for _, _, each in worthy}


def equipment(search: Search) -> Offers:
    """A weapon does nothing until an attack names it, so its bonuses count by their size."""
    sheet = search.now.sheet
    for item in _on_sale(search, lambda item: item.is_gear):
        if item.kind == "spellbook":
            is_wanted = sheet["magic"] and item.bonuses.get("spells", 0) > 0 and not sheet.budgets["spellbook"].total
            yield _buying(search, item, 1), HANDY if is_wanted else 0
        elif item.kind != "weapon":
            yield _buying(search, item, 1), 0
        elif not _has_equipped(search, "weapon"):
            bonus = item.bonuses.get("accuracy", 0) + item.bonuses.get("damage", 0)
            yield _buying(search, item, 1), min(bonus / max(sheet["normal"], 1), 2) / 2


def berries(search: Search) -> Offers:
    """A held berry goes off by itself. The one to hold is the one that any hard fight sets off."""
    if not _has_equipped(search, "berry"):
        for item in _on_sale(search, lambda item: isinstance(item, Berry) and item.trigger == "below-half-hp"):
            yield _buying(search, item, 1), HANDY


def supplies(search: Search) -> Offers:
    def is_for_a_fight(item: Consumable) -> bool:
        return item.kind == "item" and bool(item.cures or item.numbers.keys() & {"damage", "healing"})

    for item in _on_sale(search, is_for_a_fight):
        quantity = STOCK if not item.charges and STOCK * (item.price or 0) <= search.money else 1
        yield _buying(search, item, quantity), HANDY if item.cures else 0


def _has_equipped(search: Search, kind: str) -> bool:
    return bool(equipped(belongings(search.now.character.gear, search.ruleset.items), kind))


def _on_sale(search: Search, suits: Callable[[Consumable], bool]) -> list[Consumable]:
    if search.leave == "points":
        return []
    owned = {each.item for each in search.now.character.gear.values()}
    return search.shortlist(
        item
        for item in search.ruleset.items.values()
        if isinstance(item, Consumable) and item.key not in owned and suits(item)
        if item.price is not None and item.price <= search.money
    )


def _buying(search: Search, item: Consumable, quantity: int) -> Candidate:
    gear = search.now.character.gear
    gear_id, price = unused_key(item.key, gear), (item.price or 0) * quantity
    entry = {"item": item.key, "quantity": quantity, "equipped": item.kind != "item", "order": next_order(gear)}
    patch, why = {"gear": {gear_id: entry}}, spelt_out(item.description)
    return Candidate(f"gear.{gear_id}", times(item.name, quantity), patch, why, price=price)
