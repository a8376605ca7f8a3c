"""Pools of d6 with a flat bonus, and their exact odds."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from typing import Annotated, NamedTuple

from pydantic import Field

from rules.dice import MAX_POOL, check_dice, pool_totals
from rules.modifiers import HomebrewModifier
from rules.wording import signed, titled_key

SIDES = 6
DiceCount = Annotated[int, Field(ge=0, le=MAX_POOL)]
MOST_HOMEBREW_DICE = 10
"""One homebrew entry changes a pool by no more, or two pools could pass the most dice that an action rolls."""


class DicePool(NamedTuple):
    """`base` d6, with `bonus` added once to their total."""

    base: int
    bonus: int = 0

    def __str__(self) -> str:
        return f"{self.base}d{SIDES}{signed(self.bonus) if self.bonus else ''}"

    @property
    def lowest(self) -> int:
        return self.base + self.bonus

    @property
    def mean(self) -> Fraction:
        return Fraction(self.base * (SIDES + 1), 2) + self.bonus

    def chances(self) -> dict[int, Fraction]:
        """Give the chance of each total, from the lowest up."""
        totals = sorted(pool_totals(self.base, SIDES).items())
        return {total + self.bonus: Fraction(ways, SIDES**self.base) for total, ways in totals}

    def chance_to_reach(self, needed: int) -> Fraction:
        reaching = sum(ways for total, ways in pool_totals(self.base, SIDES).items() if total + self.bonus >= needed)
        return Fraction(reaching, SIDES**self.base)

    def total(self, faces: Sequence[int], field: str = "dice") -> int:
        """Add up faces that were typed into `field`, refusing any that this pool can't show."""
        check_dice(field, faces, self.base, SIDES)
        return sum(faces) + self.bonus


def check_homebrew_dice(modifiers: Iterable[HomebrewModifier], pools: Collection[str]) -> None:
    """Refuse a recipe whose modifiers change one of these stats by too many dice."""
    dice: Counter[str] = Counter()
    for modifier in modifiers:
        dice[modifier.stat] += abs(modifier.value)
        if modifier.stat in pools and dice[modifier.stat] > MOST_HOMEBREW_DICE:
            raise ValueError(f"{titled_key(modifier.stat)} can change by {MOST_HOMEBREW_DICE} dice at most.")
