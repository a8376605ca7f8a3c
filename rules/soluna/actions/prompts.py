"""What the check helper and the workshop share: reading the page's controls into a question."""

from collections.abc import Callable, Sequence
from typing import Any

from rules.dice import MAX_POOL
from rules.options import Choice
from rules.play.actions import Answers, Prompt
from rules.sheet import Sheet
from rules.soluna.combat.counts import MOST
from rules.soluna.sheet.stats import bonus_key, dice_key
from rules.validation import Malformed

Reader = Callable[[str, Any], Any]
"""Takes a control's name and its default, and gives its value."""

VIEW = "view."
NOTHING = "none"
"""The answer that stands for a blank, which can't be a choice."""
TICKS = (Choice("false", "No"), Choice("true", "Yes"))


def tally_control(key: str) -> str:
    """The name of the control that ticks or counts a circumstance or an augment."""
    return f"{VIEW}with-{key}"


def tally_ask(key: str, label: str, *, counted: bool, usual: int = 0, least: int = 0, most: int = MOST) -> Prompt:
    """An action asks under the control's own name, so that a tab can send it the page's address as it stands."""
    name = tally_control(key).removeprefix(VIEW)
    return Prompt(name, label, usual, least=least, most=most) if counted else Prompt(name, label, "false", TICKS)


def choice_ask(control: str, label: str, usual: str, choices: Sequence[Choice]) -> Prompt:
    blank = [] if usual else [Choice(NOTHING, "None")]
    return Prompt(control.removeprefix(VIEW), label, usual or NOTHING, [*blank, *choices])


def reader_of(answers: Answers) -> Reader:
    """Reads an action's answers as though they were the page's controls."""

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

    def __init__(self, prompt: Reader) -> None:
        self.prompt = prompt
        self.errors: dict[str, str] = {}

    def choice(self, name: str, keys: list[str], default: str) -> str:
        key: str = self.prompt(name, default)
        if key == default or key in keys:
            return key
        self.errors[name] = "That isn't one of the choices."
        return default

    def count(self, name: str, default: int = 0, least: int = 0, most: int = MOST) -> int:
        count: int = self.prompt(name, default)
        if least <= count <= most:
            return count
        self.errors[name] = f"Enter a number from {least} to {most:,}."
        return default


def roll_from(sheet: Sheet, key: str) -> dict[str, int]:
    """A character's `base` and `bonus`, as a question takes them."""
    dice = sheet.stats[dice_key(key)]
    if dice.value > MAX_POOL:
        raise Malformed({"": f"Exact odds stop at {MAX_POOL} dice, and {dice.label} has {dice}."})
    return {"base": dice.value, "bonus": sheet[bonus_key(key)]}
