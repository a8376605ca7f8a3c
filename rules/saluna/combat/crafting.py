"""What it takes to make something with Craft."""

from fractions import Fraction

from rules.arithmetic import round_up
from rules.catalog import Item
from rules.saluna.sheet.gear import MOST_EQUIPPED

POINTS_A_BONUS = 100


# Book: Craft.
def materials_cost(item: Item) -> int:
    return round_up(Fraction(item.price or 0, 2))


# Book: Craft.
# Ruling: crafting.
def points_to_finish(item: Item) -> int:
    """Work out what the daily Mind checks must add up to."""
    if item.kind in MOST_EQUIPPED:
        return POINTS_A_BONUS * max(sum(bonus for bonus in item.bonuses.values() if bonus > 0), 1)
    return item.price or 0
