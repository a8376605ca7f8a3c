"""What it takes to make something with Craft."""

from fractions import Fraction

from rules.arithmetic import round_up
from rules.catalog import Ware
from rules.saluna.loadout import MOST_EQUIPPED

POINTS_A_BONUS = 100


def materials_cost(ware: Ware) -> int:
    return round_up(Fraction(ware.price or 0, 2))


def points_to_finish(ware: Ware) -> int:
    """What the daily Mind checks must add up to."""
    if ware.kind in MOST_EQUIPPED:
        return POINTS_A_BONUS * max(sum(bonus for bonus in ware.bonuses.values() if bonus > 0), 1)
    return ware.price or 0
