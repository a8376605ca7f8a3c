"""Reads a question from a tab's controls or from an action's answers, so that the two can't disagree."""

from collections.abc import Callable, Sequence
from typing import Any

from rules.dice import MAX_POOL
from rules.options import Choice
from rules.play.actions import Answers, Prompt
from rules.sheet import Sheet
from rules.soluna.combat.counts import MOST_COUNTED
from rules.soluna.sheet.stats import bonus_key, dice_key
from rules.validation import Malformed

Reader = Callable[[str, Any], Any]
"""A reader takes a control's name and its default, and gives its value."""

VIEW = "view."
NOTHING = "none"
"""The answer that stands for a blank, which can't be a choice."""
TICKS = (Choice("false", "No"), Choice("true", "Yes"))


USUAL_OPPOSING_BASE = 2


def count_control(key: str) -> str:
    """Name the control that ticks or counts a circumstance or an augment."""
    return f"{VIEW}with-{key}"


def count_prompt(
    key: str, label: str, *, counted: bool, usual: int = 0, least: int = 0, most: int = MOST_COUNTED
) -> Prompt:
    """An action asks under the control's own name, so that a tab can send it the page's address as it stands."""
    name = count_control(key).removeprefix(VIEW)
    return Prompt(name, label, usual, least=least, most=most) if counted else Prompt(name, label, "false", TICKS)


def choice_prompt(control: str, label: str, usual: str, choices: Sequence[Choice]) -> Prompt:
    blank = [] if usual else [Choice(NOTHING, "None")]
    return Prompt(control.removeprefix(VIEW), label, usual or NOTHING, [*blank, *choices])


def reader_of(answers: Answers) -> Reader:
    """Read an action's answers as though they were the page's controls."""

    def read(name: str, default: Any) -> Any:
        answer = answers.get(name.removeprefix(VIEW))
        if answer is None:
            return default
        if isinstance(default, bool):
            return answer == "true"
        return "" if answer == NOTHING else type(default)(answer)

    return read


class Controls:
    """A value that can't be used gets a message in `errors`, and the default stands in for it."""

    def __init__(self, read: Reader) -> None:
        self.read = read
        self.errors: dict[str, str] = {}

    def choice(self, name: str, keys: list[str], default: str) -> str:
        key: str = self.read(name, default)
        if key == default or key in keys:
            return key
        self.errors[name] = "That isn't one of the choices."
        return default

    def count(self, name: str, default: int = 0, least: int = 0, most: int = MOST_COUNTED) -> int:
        count: int = self.read(name, default)
        if least <= count <= most:
            return count
        self.errors[name] = f"Enter a number from {least} to {most:,}."
        return default


def roll_from(sheet: Sheet, key: str) -> dict[str, int]:
    """Give a character's `base` and `bonus`, as a question takes them."""
    dice = sheet.stats[dice_key(key)]
    if dice.value > MAX_POOL:
        raise Malformed({"": f"Exact odds stop at {MAX_POOL} dice, and {dice.label} has {dice}."})
    return {"base": dice.value, "bonus": sheet[bonus_key(key)]}


def opposing_prompts(skill: str, usual_base: int, *, shared: bool = False, whose: str = "Their") -> list[Prompt]:
    return [
        Prompt("opposing_base", f"{whose} dice", usual_base, (), 0, MAX_POOL, shared, target_stat=dice_key(skill)),
        Prompt("opposing_bonus", f"{whose} bonus", 0, shared=shared, target_stat=bonus_key(skill)),
    ]
