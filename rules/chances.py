"""Sums and mixtures of distributions, each of which gives the chance of every amount."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction

from rules.checkpoints import checkpoint

Chances = Mapping[int, Fraction]
NOTHING: Chances = {0: Fraction(1)}


def gathered(parts: Iterable[tuple[int, Fraction]]) -> Chances:
    """Add up the chances of each amount. Whatever chance is left over goes to the amount 0."""
    chances: defaultdict[int, Fraction] = defaultdict(Fraction)
    for amount, chance in parts:
        chances[amount] += chance
    chances[0] += 1 - sum(chances.values())
    return {amount: chance for amount, chance in sorted(chances.items()) if chance}


def added(first: Chances, second: Chances) -> Chances:
    def sums() -> Iterator[tuple[int, Fraction]]:
        for amount, chance in first.items():
            checkpoint()
            yield from ((amount + other, chance * its_chance) for other, its_chance in second.items())

    return gathered(sums())


def mean_of(chances: Chances) -> Fraction:
    return sum((amount * chance for amount, chance in chances.items()), Fraction())
