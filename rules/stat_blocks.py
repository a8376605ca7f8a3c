"""NPCs that don't follow the building rules, and what any NPC looks like in the bestiary."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, Self

from rules.documents import Document
from rules.fields import MAX_NUMBER, Amount, Key, Model, Name, Text
from rules.sheet import Stat

Temperament = Literal["reckless", "cautious", "guardian"]


@dataclass(frozen=True)
class Profile:
    headline: str
    figures: list[Stat]
    lines: list[tuple[str, str]] = field(default_factory=list)
    """These list attacks, abilities and gear, each with its label."""


class StatBlock(Model):
    """A stat block gives an NPC by its numbers. Every field has a default, so that `{}` is a plain foe."""

    noun: ClassVar[str] = "Stat block"

    temperament: Temperament | None = None
    """How it fights when its turn plays itself. Reckless only attacks, cautious looks after itself, and a guardian
    looks after its side."""

    @abstractmethod
    def profile(self, ruleset: Any) -> Profile: ...

    @abstractmethod
    def character(self, ruleset: Any) -> Document:
        """Make a character that evaluates to this block's numbers, for an encounter. It needn't be legal."""

    def own_rules(self, ruleset: Any) -> Any:
        """Give the ruleset that the block's character is evaluated under."""
        return ruleset

    def grown(self, exp_then: int, exp_now: int) -> Self:
        """Grow the block as a rival grows while the party's average EXP rises from `exp_then` to `exp_now`."""
        return self


class ReadyMade(Model):
    """A stat block that comes with a game."""

    name: Name
    strength: Literal["minion", "standard", "elite", "boss"]
    suits: Name
    """The characters that it is a match for, such as "level 1"."""
    exp: Amount = 0
    """Those characters have this much EXP."""
    description: Text
    kind: Key = "stat-block"
    block: Document


def given(label: str, value: int, unit: str = "") -> Stat:
    return Stat(label, unit=unit).add("Stat block", value)


def within_limits(value: int) -> int:
    return max(min(value, MAX_NUMBER), -MAX_NUMBER)


def labelled(lines: Iterable[tuple[str, Iterable[str]]]) -> list[tuple[str, str]]:
    """Join each label's words with commas, and drop the labels that have none."""
    return [(label, text) for label, words in lines if (text := ", ".join(words))]


def kept_up(value: int, then: int, now: int, most: int) -> int:
    """Grow a value in the proportion of `now` to `then`, rounded down and capped at `most`."""
    return min(value * now // then, most) if 0 < then < now and value > 0 else value
