"""A check: some d6 and a bonus against a challenge, and its exact odds."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Annotated, NamedTuple

from pydantic import Field

from rules.dice import MAX_POOL, check_dice, pool_totals
from rules.documents import Document
from rules.fields import MAX_ENTRIES, Model, Number
from rules.odds import Calculator
from rules.sheet import Sheet
from rules.soluna.catalog.types import SolunaRules
from rules.soluna.sheet.stats import bonus_key, dice_key
from rules.wording import signed

SIDES = 6

Base = Annotated[int, Field(ge=0, le=MAX_POOL)]
Faces = Annotated[list[Number], Field(max_length=MAX_ENTRIES)]


class Roll(NamedTuple):
    base: int
    bonus: int = 0

    def __str__(self) -> str:
        return f"{self.base}d6{signed(self.bonus) if self.bonus else ''}"

    @property
    def lowest(self) -> int:
        return self.base + self.bonus

    def chances(self) -> dict[int, Fraction]:
        """Of each total, from the lowest up."""
        totals = sorted(pool_totals(self.base, SIDES).items())
        return {total + self.bonus: Fraction(ways, SIDES**self.base) for total, ways in totals}

    def total(self, faces: Sequence[int], field: str = "dice") -> int:
        check_dice(field, faces, self.base, SIDES)
        return sum(faces) + self.bonus


def roll_of(sheet: Sheet, key: str) -> Roll:
    return Roll(sheet[dice_key(key)], sheet[bonus_key(key)])


class Result(NamedTuple):
    success: bool
    extreme_failure: bool


@dataclass(frozen=True)
class Check:
    roll: Roll
    challenges: Mapping[int, Fraction]
    """The chance of each number to beat. There is only one, unless an opponent rolls it."""
    ties_succeed: bool

    @staticmethod
    def against(challenge: int, roll: Roll, rules: SolunaRules) -> "Check":
        return Contest(roll, challenge, rules.house.ties_succeed).check()

    def least_to_beat(self, challenge: int) -> int:
        return challenge if self.ties_succeed else challenge + 1

    def result(self, total: int, challenge: int) -> Result:
        success = total >= self.least_to_beat(challenge)
        every_die_shows_1 = self.roll.base > 0 and total == self.roll.lowest
        return Result(success, extreme_failure=every_die_shows_1 and not success)

    @cached_property
    def successes(self) -> dict[int, Fraction]:
        """For each total, the chance of rolling it and succeeding."""
        numbers = sorted(self.challenges)
        needed = [self.least_to_beat(number) for number in numbers]
        beaten = [Fraction(), *accumulate(self.challenges[number] for number in numbers)]
        return {total: chance * beaten[bisect(needed, total)] for total, chance in self.roll.chances().items()}

    @cached_property
    def chance(self) -> Fraction:
        return sum(self.successes.values(), Fraction())

    @property
    def extreme_failure_chance(self) -> Fraction:
        lowest = self.roll.lowest
        failing = sum(odds for number, odds in self.challenges.items() if self.result(lowest, number).extreme_failure)
        return Fraction(failing, SIDES**self.roll.base)

    def document(self) -> Document:
        """Fractions become floats only here, at the door."""
        return {"chance": float(self.chance), "extreme_failure_chance": float(self.extreme_failure_chance)}


@dataclass(frozen=True)
class Contest:
    """A roll against a challenge, an opponent's roll, or both."""

    roll: Roll
    challenge: int
    ties_succeed: bool
    opposing_roll: Roll | None = None
    beats_both: bool = False
    """The challenge and the opponent are beaten separately. Otherwise the challenge adds to their total."""

    def to_beat(self, opposing_total: int) -> int:
        if self.opposing_roll is None:
            return self.challenge
        return max(opposing_total, self.challenge) if self.beats_both else opposing_total + self.challenge

    def result(self, total: int, opposing_total: int) -> Result:
        return Check(self.roll, {}, self.ties_succeed).result(total, self.to_beat(opposing_total))

    @property
    def has_exact_odds(self) -> bool:
        return max(self.roll.base, (self.opposing_roll or Roll(0)).base) <= MAX_POOL

    def check(self) -> Check:
        return _check_of(self)


# A long list of actions repeats the same few rolls.
@lru_cache(maxsize=64)
def _check_of(contest: Contest) -> Check:
    challenges: defaultdict[int, Fraction] = defaultdict(Fraction)
    for total, chance in (contest.opposing_roll or Roll(0)).chances().items():
        challenges[contest.to_beat(total)] += chance
    return Check(contest.roll, dict(challenges), contest.ties_succeed)


class CheckQuestion(Model):
    base: Base
    """How many d6 you roll."""
    bonus: Number = 0
    challenge: Number
    dice: Faces | None = None
    """The faces, if you have rolled."""


def check_odds(question: CheckQuestion, rules: SolunaRules) -> Document:
    check = Check.against(question.challenge, Roll(question.base, question.bonus), rules)
    if question.dice is None:
        return check.document()
    return check.document() | {"result": check.result(check.roll.total(question.dice), question.challenge)._asdict()}


CHECK = Calculator(
    "check",
    "Check",
    "The chance that a skill or perimeter beats a challenge.",
    CheckQuestion,
    check_odds,
    example={"base": 3, "bonus": 1, "challenge": 10},
)
