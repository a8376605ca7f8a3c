"""A check: some d6 and a bonus against a challenge, and its exact odds."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Annotated, NamedTuple

from pydantic import Field

from rules.dice import MAX_POOL
from rules.dice_pools import SIDES, DicePool
from rules.documents import Document
from rules.fields import MAX_ENTRIES, Number
from rules.play.actions import Odds
from rules.play.actors import Scene
from rules.sheet import Sheet
from rules.soluna.house_rules import SolunaRules
from rules.soluna.sheet.stats import bonus_key, dice_key
from rules.wording import number, percent

Faces = Annotated[list[Number], Field(max_length=MAX_ENTRIES)]


def roll_of(sheet: Sheet, key: str) -> DicePool:
    return DicePool(sheet[dice_key(key)], sheet[bonus_key(key)])


class Result(NamedTuple):
    success: bool
    extreme_failure: bool


@dataclass(frozen=True)
class Check:
    roll: DicePool
    challenges: Mapping[int, Fraction]
    """The chance of each number to beat. There is only one, unless an opponent rolls it."""
    ties_succeed: bool

    @staticmethod
    def against(challenge: int, roll: DicePool, rules: SolunaRules) -> "Check":
        return Contest(roll, challenge, rules.house.ties_succeed).check()

    # Book: the introduction.
    def least_to_beat(self, challenge: int) -> int:
        return challenge if self.ties_succeed else challenge + 1

    # Ruling: extreme-failure.
    def result(self, total: int, challenge: int) -> Result:
        success = total >= self.least_to_beat(challenge)
        every_die_shows_1 = self.roll.base > 0 and total == self.roll.lowest
        return Result(success, extreme_failure=every_die_shows_1 and not success)

    @cached_property
    def successes(self) -> dict[int, Fraction]:
        """Give, for each total, the chance of rolling it and succeeding."""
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
        return {"chance": float(self.chance), "extreme_failure_chance": float(self.extreme_failure_chance)}


@dataclass(frozen=True)
class Contest:
    """A roll against a challenge, an opponent's roll, or both."""

    roll: DicePool
    challenge: int
    ties_succeed: bool
    opposing_roll: DicePool | None = None
    beats_both: bool = False
    """The challenge and the opponent are beaten separately. Otherwise the challenge adds to their total."""

    # Ruling: a-challenge-and-an-opponent.
    def to_beat(self, opposing_total: int) -> int:
        if self.opposing_roll is None:
            return self.challenge
        return max(opposing_total, self.challenge) if self.beats_both else opposing_total + self.challenge

    def result(self, total: int, opposing_total: int) -> Result:
        return Check(self.roll, {}, self.ties_succeed).result(total, self.to_beat(opposing_total))

    @property
    def has_exact_odds(self) -> bool:
        return max(self.roll.base, (self.opposing_roll or DicePool(0)).base) <= MAX_POOL

    def check(self) -> Check:
        return _check_of(self)


# A long list of actions repeats the same few rolls.
@lru_cache(maxsize=64)
def _check_of(contest: Contest) -> Check:
    challenges: defaultdict[int, Fraction] = defaultdict(Fraction)
    for total, chance in (contest.opposing_roll or DicePool(0)).chances().items():
        challenges[contest.to_beat(total)] += chance
    return Check(contest.roll, dict(challenges), contest.ties_succeed)


class CheckRoll(NamedTuple):
    success: bool
    extreme_failure: bool
    total: int


def odds_of(contest: Contest) -> Odds | None:
    if not contest.has_exact_odds:
        return None
    check = contest.check()
    risk = check.extreme_failure_chance
    aim = "to win" if contest.opposing_roll else f"against {number(contest.challenge)}"
    return Odds(check.chance, chance_of=aim + (f", {percent(risk)} extreme failure" if risk else ""))


def roll_contest(scene: Scene, contest: Contest) -> CheckRoll:
    """Roll a contest, and report how it went."""
    total, opposing_total = scene.dice.total(contest.roll.base, SIDES) + contest.roll.bonus, 0
    if opposing := contest.opposing_roll:
        opposing_total = scene.dice.theirs.total(opposing.base, SIDES, "Their roll") + opposing.bonus
    success, extreme_failure = contest.result(total, opposing_total)
    failure = "Extreme failure" if extreme_failure else "Failure"
    word = "Success" if success else failure
    scene.conclude(f"{word} with {number(total)}", success, total, numbers_of=[scene.actor], otherwise=word)
    to_beat = contest.to_beat(opposing_total)
    margin = f", beaten by {number(total - to_beat)}" if total > to_beat else ""
    scene.say(f"{contest.roll} against {number(to_beat)}{margin}.", numbers_of=(scene.actor, scene.target))
    if opposing:
        scene.say(f"Their {opposing} made {number(opposing_total)}.", numbers_of=[scene.target])
    return CheckRoll(success, extreme_failure, total)
