"""How each kind of value is put into words, and read from them."""

import re
from typing import Any, NamedTuple

from rules.text.words import (
    JOINED_BY_A_DASH,
    NUMBER,
    RAW_KEY,
    ROMAN,
    Vocabulary,
    after_separator,
    as_name,
    fold,
    tidy,
    unbracketed,
    unquote,
    whole,
)
from rules.wording import number, signed

COUNT_AFTER = re.compile(
    rf"(?P<open>[(\[] ?)?(?:(?P<mark>[x×*]|tier|ranks?|level|lvl?|t(?=\d))\.?)?[ :]*"
    rf"(?P<count>{NUMBER}|{'|'.join(ROMAN)})"
    r"(?: ?(?:ranks?|points?|pts?)\b)?(?![^\W_]|%)(?(open) ?[)\]])",
    re.I,
)
COUNT_BEFORE = re.compile(rf"(?P<count>{NUMBER})\s*(?P<mark>x\s|×)?\s*", re.I)
ANSWERS = {"": True, "yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}


class Kind:
    def write(self, value: Any) -> str:
        """Put one of a value's `parts` into words."""
        raise NotImplementedError

    def read(self, text: str) -> Any:
        """Read a value, or return None unless the whole text is one value."""
        raise NotImplementedError

    def parts(self, value: Any) -> list[Any]:
        """Split a value into the parts that are written separately, such as a collection's members."""
        return [value]

    def joined(self, old: Any, new: Any) -> Any:
        """Join two readings of one field, or return None if they contradict each other."""
        return new if old == new else None


class Whole(Kind):
    def write(self, value: int) -> str:
        return number(value)

    def read(self, text: str) -> int | None:
        found = re.fullmatch(rf"[x×d]?\s*({NUMBER})", text, re.I)
        return whole(found[1]) if found else None


class Quantity(Whole):
    def write(self, value: int) -> str:
        return f"×{number(value)}"

    def read(self, text: str) -> int | None:
        """Read a quantity. It has no sign, so the +1 of "Sword +1" isn't one."""
        found = re.fullmatch(rf"[x×*]?\s*+(?=\d)({NUMBER})(?: ?[x×])?", text, re.I)
        return whole(found[1]) if found else None


class Mastery(Whole):
    """Progress in an ability: 72, 72%, 72/100 or 72 EXP, or a star once it is mastered."""

    def __init__(self, full: int) -> None:
        self.full = full

    def write(self, value: int) -> str:
        return f"{super().write(value)} EXP"

    def read(self, text: str) -> int | None:
        if text in ("*", "★", "⭐"):
            return self.full
        found = re.fullmatch(rf"(?!\+)({NUMBER})(?: ?(?:/|of|out of) ?{self.full})? ?(?:%|e?xp)?", text, re.I)
        return whole(found[1]) if found else None


class Flag(Kind):
    def write(self, value: bool) -> str:
        return "yes" if value else "no"

    def read(self, text: str) -> bool | None:
        return ANSWERS.get(fold(text))


class Words(Kind):
    def write(self, value: str) -> str:
        return as_name(value)

    def read(self, text: str) -> str | None:
        quoted = unquote(text)
        return tidy(text) or None if quoted is None else quoted


class Prose(Words):
    """Prose is written on lines of its own."""


class Choice(Kind):
    def __init__(self, names: Vocabulary) -> None:
        self.names = names

    def write(self, value: Any) -> str:
        return self.names.spellings(value)[0]

    def read(self, text: str) -> Any:
        found = self.names.take(text)
        return found[0] if found and not found[1].strip(" .") else None


class Choices(Choice):
    def write(self, value: list[str]) -> str:
        return super().write(value[0])

    def read(self, text: str) -> list[str] | None:
        key = super().read(text)
        return [key] if key else None

    def parts(self, value: list[str]) -> list[list[str]]:
        return [[key] for key in value]

    def joined(self, old: list[str], new: list[str]) -> list[str]:
        return old + new


class ByKey(Kind):
    def parts(self, value: dict[str, Any]) -> list[Any]:
        return [{key: member} for key, member in value.items()]

    def joined(self, old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any] | None:
        return None if any(old.get(key, member) != member for key, member in new.items()) else old | new


class Places(ByKey):
    """A choice for each place or die face: "2 Fire"."""

    def __init__(self, names: Vocabulary) -> None:
        self.choice = Choice(names)

    def write(self, value: dict[str, str]) -> str:
        [(place, key)] = value.items()
        return f"{place} {self.choice.write(key)}"

    def read(self, text: str) -> dict[str, str] | None:
        place = re.match(r"[1-9][0-9]{0,2}\b", text)
        key = self.choice.read(after_separator(text[place.end() :]) if place else text)
        if not key:
            return None
        return {place[0] if place else "1": key}


class Counted(NamedTuple):
    key: str
    amount: int | None
    marked: bool
    """The count was marked by "×" or "tier", so it can't be a total."""
    rest: str


def take_counted(text: str, names: Vocabulary) -> Counted | None:
    """Read a name and its count from the start of a text: "Lucky 2", "Lucky (Tier II)", "2x Lucky" or "Lucky"."""
    if found := names.take(text):
        key, rest = found
        value = after_separator(rest)
        if not (after := COUNT_AFTER.match(value)):
            return Counted(key, None, False, rest)
        digits = after["count"].lower()
        amount = ROMAN.index(digits) + 1 if digits in ROMAN else whole(digits)
        return Counted(key, amount, bool(after["mark"]) or digits in ROMAN, value[after.end() :])
    if (before := COUNT_BEFORE.match(text)) and (found := names.take(text[before.end() :])):
        return Counted(found[0], whole(before["count"]), bool(before["mark"]), found[1])
    return None


class Tally(ByKey):
    """A tally gives a count for each of some names, as in "Lucky ×2"."""

    def __init__(self, names: Vocabulary, alone: int | None) -> None:
        self.names, self.alone = names, alone

    def write(self, value: dict[str, int]) -> str:
        [(key, count)] = value.items()
        spellings = self.names.spellings(key)
        if self.alone is None:
            return f"{signed(count)} {spellings[0]}"
        return spellings[0] if count == self.alone else f"{spellings[0]} ×{number(count)}"

    def read(self, text: str) -> dict[str, int] | None:
        found = take_counted(unbracketed(text), self.names)
        is_a_range = self.alone is None and JOINED_BY_A_DASH.search(RAW_KEY.sub("key", text), 1)
        if not found or found.rest.strip(" .") or is_a_range:
            return None
        count = self.alone if found.amount is None else found.amount
        return None if count is None else {found.key: count}

    def joined(self, old: dict[str, int], new: dict[str, int]) -> dict[str, int]:
        """Add up the counts, as a name that is given twice in one attack or item is taken twice."""
        return old | {key: old.get(key, 0) + count for key, count in new.items()}


class Figures(ByKey):
    """The totals stated for an attack: "41 ACC", "Damage: 69"."""

    MOST_COPIES = 5

    def __init__(self, names: Vocabulary, tallies: list[Tally]) -> None:
        self.names, self.tallies = names, tallies

    def read(self, text: str) -> dict[str, int] | None:
        found = take_counted(text, self.names)
        if not found or found.amount is None or found.marked or found.rest.strip(" ."):
            return None
        # Where Damage is also a module, "Damage 2" is two of those.
        if found.amount <= self.MOST_COPIES and any(tally.names.take(text) for tally in self.tallies):
            return None
        return {found.key: found.amount}
