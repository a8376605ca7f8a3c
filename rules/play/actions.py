"""An action: what it asks, what it costs, its odds beforehand, and what doing it changes."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, Any

from pydantic import Field

from rules.documents import Document
from rules.fields import MAX_NUMBER, Number
from rules.odds import AttackOdds
from rules.options import Choice
from rules.play.actors import Scene
from rules.play.intents import Address, Intent
from rules.play.rolling import MAX_DICE
from rules.sheet import Sheet, Stat
from rules.validation import Malformed
from rules.wording import listed, number

__all__ = ["Action", "Address", "Answers", "Ask", "Faces", "Intent", "Odds", "Prompt"]

Faces = Annotated[list[Number], Field(max_length=MAX_DICE)]
Answers = Mapping[str, Any]
"""Answers give a number, or the value of a choice, for each of an action's prompts."""


@dataclass(frozen=True, slots=True)
class Prompt:
    """A prompt is a question to answer before the roll, with a number or one of `choices`."""

    key: str
    label: str
    default: int | str
    choices: Sequence[Choice] = ()
    least: int = -MAX_NUMBER
    most: int = MAX_NUMBER
    shared: bool = False
    """A shared prompt is asked once for a whole group of actions, as a target's defences are."""
    target_stat: str = ""
    """If the action has a target, this stat of theirs is the answer."""
    is_position: bool = False
    """The answer is a position in the fight, so on a board it is given by tapping a square. 0 means none."""
    on_board: bool | None = None
    """With True it is put only on a board, and with False only elsewhere. It can be answered anywhere."""

    def answer(self, given: int | str | None, target: Sheet | None = None) -> int | str:
        if target and self.target_stat in target.stats:
            return target[self.target_stat]
        if given is None:
            return self.default
        if self.choices:
            values = [choice.value for choice in self.choices]
            if given not in values:
                raise Malformed({f"choices.{self.key}": f"Must be {listed(values, 'or')}."})
        elif not self.least <= int(given) <= self.most:
            raise Malformed({f"numbers.{self.key}": f"Must be from {number(self.least)} to {number(self.most)}."})
        return given


@dataclass(frozen=True, slots=True)
class Odds:
    chance: Fraction | None = None
    mean: Fraction | None = None
    distribution: Mapping[int, Fraction] | None = None
    chance_of: str = "to succeed"
    mean_of: str = "damage"

    @classmethod
    def of_attack(cls, odds: AttackOdds) -> "Odds":
        return cls(odds.chance, odds.mean_damage, odds.distribution, chance_of="to hit")

    @classmethod
    def mixed(cls, odds: Sequence["Odds"]) -> "Odds":
        """Average the odds of an attack that is equally likely to be any of these."""
        distribution: defaultdict[int, Fraction] = defaultdict(Fraction)
        for each in odds:
            for amount, chance in (each.distribution or {}).items():
                distribution[amount] += chance / len(odds)
        mean = sum((amount * chance for amount, chance in distribution.items()), Fraction())
        hits = sum((each.chance or 0 for each in odds), Fraction())
        return replace(
            odds[0], chance=Fraction(hits, len(odds)), mean=mean, distribution=dict(sorted(distribution.items()))
        )

    def document(self) -> Document:
        """Give the odds as JSON, which is the only place where they are floats."""
        document: Document = {}
        if self.chance is not None:
            document |= {"chance": float(self.chance), "chance_of": self.chance_of}
        if self.mean is not None:
            document |= {"mean": float(self.mean), "mean_of": self.mean_of}
        if self.distribution:
            document["distribution"] = {str(amount): float(chance) for amount, chance in self.distribution.items()}
        return document


class Action(ABC):
    """One thing that one combatant can do. A game's playbook makes these."""

    key: str
    name: str
    group: str = ""
    """The Play tab lists the action under this heading. Without one, only a game's own templates offer it."""
    description: str = ""
    verb: str = "Roll"
    stock: str = ""
    """This says how many uses remain, as in "2 left"."""
    figures: Sequence[Stat] = ()
    asks: Sequence[Prompt] = ()
    any_time: bool = False
    """If this is set, the action can be taken while down, or while unable to act."""
    rolls: bool = True
    needs_gm: bool = False
    """Set this if the reward depends on what is typed. Only a GM then takes the action for an approved character."""

    def answers(self, intent: Intent, target: Sheet | None = None) -> Answers:
        given: tuple[tuple[str, Mapping[str, int | str]], ...] = (
            ("numbers", intent.numbers),
            ("choices", intent.choices),
        )
        answers: dict[str, int | str] = {}
        for field, values in given:
            prompts = {prompt.key: prompt for prompt in self.asks if bool(prompt.choices) == (field == "choices")}
            for key in values.keys() - prompts.keys():
                raise Malformed({f"{field}.{key}": f"{self.name} doesn't ask for this."})
            answers |= {key: prompt.answer(values.get(key), target) for key, prompt in prompts.items()}
        return answers

    def usual_answers(self) -> Answers:
        return {prompt.key: prompt.default for prompt in self.asks}

    def costs(self, answers: Answers) -> Mapping[str, int]:
        """Give the action's cost from each pool. Costs are checked and spent before `perform`."""
        return {}

    def obstacle(self, answers: Answers) -> str:
        """Say why the action can't be taken now, apart from its costs. An empty string allows it."""
        return ""

    def odds(self, answers: Answers) -> Odds | None:
        return None

    @abstractmethod
    def perform(self, scene: Scene, answers: Answers) -> None: ...


# Release 0.1.0 offered games this name.
Ask = Prompt
