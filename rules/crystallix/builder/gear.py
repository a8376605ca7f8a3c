"""What the builder shows of a piece of gear: its bonus fields, and its numbers for one character."""

from rules.catalog import Item
from rules.crystallix.catalog.formulas import Terms
from rules.crystallix.catalog.types import Berry, Consumable
from rules.crystallix.sheet.gear import BONUS_ONLY_ON
from rules.crystallix.sheet.stats import LABELS
from rules.gear import Belonging
from rules.options import Option
from rules.sheet import Sheet, Stat


def bonus_fields(belonging: Belonging, sheet: Sheet) -> tuple[list[str], list[str]]:
    """List the bonuses that belong to its kind, then those to the character's stats."""
    usual = [key for key, kind in BONUS_ONLY_ON.items() if kind == belonging.kind or belonging.bonuses.get(key)]
    return usual, [key for key in LABELS if key in sheet.stats or belonging.bonuses.get(key)]


def item_numbers(item: Item | None, terms: Terms) -> list[tuple[str, Stat]]:
    """Work out what an item or berry would do in a character's hands."""
    numbers = item.work_out(terms) if isinstance(item, Consumable) else {}
    if isinstance(item, Berry):
        for key, stat in item.held.work_out(terms).items():
            stat.label += ", held"
            numbers[f"held_{key}"] = stat
    return list(numbers.items())


def with_item_numbers(option: Option, item: Item | None, terms: Terms) -> Option:
    option.effects += [f"{stat.label} {stat}" for _, stat in item_numbers(item, terms)]
    return option
