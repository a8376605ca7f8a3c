"""Exact odds, and the calculators that games offer."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from rules.documents import Document
from rules.fields import Model


class Outcome(NamedTuple):
    hit: bool
    damage: int


@dataclass(frozen=True)
class AttackOdds:
    """These are an attack's exact odds. `ways` counts the equally likely rolls that give each outcome."""

    ways: Counter[Outcome]
    result: Outcome | None = None

    @property
    def chance(self) -> Fraction:
        return Fraction(sum(ways for outcome, ways in self.ways.items() if outcome.hit), self.ways.total())

    @property
    def mean_damage(self) -> Fraction:
        return Fraction(sum(outcome.damage * ways for outcome, ways in self.ways.items()), self.ways.total())

    @property
    def distribution(self) -> dict[int, Fraction]:
        by_damage: Counter[int] = Counter()
        for outcome, ways in self.ways.items():
            by_damage[outcome.damage] += ways
        total = self.ways.total()
        return {damage: Fraction(by_damage[damage], total) for damage in sorted(by_damage)}

    def document(self) -> Document:
        """Give the odds as JSON, which is the only place where they are floats."""
        document: Document = {
            "chance": float(self.chance),
            "mean_damage": float(self.mean_damage),
            "distribution": {str(damage): float(chance) for damage, chance in self.distribution.items()},
        }
        return document if self.result is None else document | {"result": self.result._asdict()}


@dataclass(frozen=True)
class Calculator:
    key: str
    name: str
    description: str
    question: type[Model]
    answer: Callable[[Any, Any], Document]
    """This function takes the question and a ruleset, and gives the answer as JSON."""
    example: Document
    """The calculator's page opens with this question."""
