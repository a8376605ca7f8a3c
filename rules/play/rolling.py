"""The dice that an action rolls: typed in from the table, or drawn from a random source."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass

from rules.dice import check_dice
from rules.validation import Malformed
from rules.wording import counted

MAX_DICE = 200
MAX_SIDES = 1000
MOST_IN_AN_ACTION = 6000
"""An area rolls for each of up to 60 targets."""

Source = Callable[[int], int]
"""A source rolls one die with the given number of sides."""


@dataclass(frozen=True, slots=True)
class Roll:
    label: str
    sides: int
    faces: list[int]
    typed: bool


class Dice:
    """These dice use typed faces first, a whole roll at a time, and then roll with the source."""

    def __init__(self, source: Source, typed: Sequence[int] = (), *, exact: bool = True) -> None:
        """Unless `exact` is set, typed faces that don't fit the next roll are dropped, with all that follow them."""
        self.rolls: list[Roll] = []
        self._own: list[Roll] = []
        self._theirs: list[Roll] = []
        self._source, self._typed = source, list(typed)
        self._exact = exact

    @property
    def theirs(self) -> "Dice":
        """Give the same dice for the target to roll, so that its rolls can be told from the actor's."""
        other = copy(self)
        other._own, other._theirs = self._theirs, self._own
        return other

    def rolls_by(self, *, actor: bool, targets: bool) -> list[Roll]:
        chosen = {id(roll) for roll in (*(self._own if actor else ()), *(self._theirs if targets else ()))}
        return [roll for roll in self.rolls if id(roll) in chosen]

    def roll(self, count: int, sides: int, label: str = "") -> list[int]:
        if count <= 0:
            return []
        if count > MAX_DICE or sides > MAX_SIDES:
            raise Malformed({"dice": f"A roll can have {MAX_DICE} dice of {MAX_SIDES:,} sides at most."})
        if count + sum(len(roll.faces) for roll in self.rolls) > MOST_IN_AN_ACTION:
            raise Malformed({"dice": f"An action can roll {MOST_IN_AN_ACTION:,} dice in all at most."})
        typed, self._typed[:] = self._typed[:count], self._typed[count:]
        if not self._exact and (len(typed) < count or not all(1 <= face <= sides for face in typed)):
            typed, self._typed[:] = [], []
        if typed:
            check_dice("dice", typed, count, sides)
        self.rolls.append(Roll(label, sides, typed or [self._source(sides) for _ in range(count)], bool(typed)))
        self._own.append(self.rolls[-1])
        return self.rolls[-1].faces

    def total(self, count: int, sides: int, label: str = "") -> int:
        return sum(self.roll(count, sides, label))

    def check_all_used(self) -> None:
        if self._typed and self._exact:
            used = sum(len(roll.faces) for roll in self.rolls)
            raise Malformed({"dice": f"This took {counted(used, 'die', 'dice')}, not {used + len(self._typed)}."})
