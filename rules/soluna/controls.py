"""What the check helper and the workshop share: reading the page's controls into a question."""

from collections.abc import Callable
from typing import Any

from rules.dice import MAX_POOL
from rules.sheet import Sheet
from rules.soluna.perimeters import bonus_key, dice_key
from rules.soluna.tallies import MOST
from rules.validation import Malformed

Ask = Callable[[str, Any], Any]
"""Takes a control's name and its default, and gives its value."""


class Controls:
    """A value that can't be used gets a message in `errors`, and the default stands in for it."""

    def __init__(self, ask: Ask) -> None:
        self.ask = ask
        self.errors: dict[str, str] = {}

    def choice(self, name: str, keys: list[str], default: str) -> str:
        key: str = self.ask(name, default)
        if key == default or key in keys:
            return key
        self.errors[name] = "That isn't one of the choices."
        return default

    def count(self, name: str, default: int = 0, least: int = 0, most: int = MOST) -> int:
        count: int = self.ask(name, default)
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
