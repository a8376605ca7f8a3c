"""The small grammar of a sheet: names, numbers, separators and quotation marks."""

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import islice
from typing import TypeVar

from rules.collation import DASHES, folded

T = TypeVar("T")

LONGEST_NAME = 12
"""This length is in words."""
ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")

DASH = f"[{DASHES}]"
SIGN = f"[{DASHES}+]"
CURRENCY = "[$€£¢¥₽₹]"
# Every number on a sheet is whole, so 43.500 can only be in thousands. One number keeps to one mark between them.
THOUSANDS = "|".join(rf"(?:{mark}\d{{3}}){{1,9}}" for mark in (",", r"\.", "['’]", " "))
NUMBER = rf"{SIGN}?(?:(?!0)\d{{1,3}}(?:{THOUSANDS})|\d{{1,30}})(?:[.,]00?)?(?![.,]?\d)"
FRACTION = re.compile(rf"{SIGN}?\d[\d,.]{{0,30}}(?:[.,]\d{{1,2}}\b|k\b)", re.I)
WORD = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f])+|\d+")
# Before a digit, a dash is a minus sign and a point or comma is a decimal one, unless it touches the label: Lv.5.
GAP = re.compile(rf"(?:[\s:=|>→]|\.{{2,}}|\.(?!\d)|(?!−){DASH}(?!{CURRENCY}?\.?\d))*+")
SEPARATOR = re.compile(rf"(?:(?!−)[{DASHES}.,;](?=\d))?{GAP.pattern}")
JOINED_BY_A_DASH = re.compile(rf"(?<![\s:=(\[])(?!−){DASH}\d")
"""In "Damage-2", the dash could be a minus sign or a separator, so such a number isn't read."""
QUOTED = re.compile(r'(?<!\\)"(?:[^"\\]|\\.)*+"')
RAW_KEY = re.compile(r"#([A-Za-z0-9_-]{1,64})(?![\w-])")
PUNCTUATION = re.compile(r"[()\[\];|]|,(?!\d)|(?<!\d),| / (?!\d)|(?<!\d) / ")
PLAIN_NAME = re.compile(r"[^\W\d_][\w'’.!?&/-]*(?: [\w'’&][\w'’.!?&/-]*)*")


class Unclear(Exception):
    """The text is ambiguous. The message says how to mend it, and the reader adds the line."""


@lru_cache(maxsize=8192)
def _folded(word: str) -> str:
    return folded(word)


def fold(text: str) -> str:
    """Strip a name of its case, accents, spaces and punctuation."""
    return "".join(map(_folded, WORD.findall(text)))


def tidy(text: str) -> str:
    return " ".join(text.split())


def whole(digits: str) -> int:
    """Turn a match of `NUMBER` into an integer."""
    size = int(re.sub(r"[.,]00?$|\D", "", digits))
    return -size if digits[0] in DASHES else size


def after_separator(text: str) -> str:
    return SEPARATOR.sub("", text, count=1)


def after_gap(text: str) -> str:
    """Skip the gap before unlabelled text, where a dash or a point before the first digit is part of the number."""
    return GAP.sub("", text, count=1)


def quote(text: str) -> str:
    """Quote a text, escaping whatever an editor or a forum might change."""
    return "".join(c if c.isprintable() else json.dumps(c)[1:-1] for c in json.dumps(text, ensure_ascii=False))


def unquote(text: str) -> str | None:
    """Read a quotation, or return None unless the whole text is one."""
    try:
        return str(json.loads(text)) if QUOTED.fullmatch(text) else None
    except ValueError:
        return None


def as_name(text: str) -> str:
    return text if PLAIN_NAME.fullmatch(text) else quote(text)


def masked(text: str) -> str:
    """Blank out quotations so that their punctuation isn't seen, keeping the text's length."""
    return QUOTED.sub(lambda found: '"' * len(found[0]), text) if '"' in text else text


def clauses(text: str) -> list[str]:
    """Split at the commas and the like that are outside brackets and quotations."""
    found, start, depth = [], 0, 0
    for mark in PUNCTUATION.finditer(masked(text)):
        if mark[0] in "()[]":
            depth = depth + 1 if mark[0] in "([" else max(depth - 1, 0)
        elif not depth:
            found.append(text[start : mark.start()])
            start = mark.end()
    return [clause.strip() for clause in (*found, text[start:]) if clause.strip()]


def around_brackets(text: str) -> tuple[str, str, str] | None:
    """Split a text into what is before, inside and after its first pair of brackets."""
    start, depth = 0, 0
    for mark in re.finditer(r"[()\[\]]", masked(text)):
        if mark[0] in "([":
            start, depth = start if depth else mark.start(), depth + 1
        elif depth == 1:
            return text[:start], text[start + 1 : mark.start()], text[mark.end() :]
        else:
            depth = max(depth - 1, 0)
    return None


def unbracketed(text: str) -> str:
    parts = around_brackets(text)
    return parts[1].strip() if parts and not parts[0] and not parts[2] else text


def leading(text: str, table: Mapping[str, T]) -> tuple[T, str] | None:
    """Look up the longest folded name in the table that starts the text, and give the rest of the text too."""
    for name, end in _openings(text[:300]):
        if name in table:
            return table[name], text[end:]
    return None


@lru_cache(maxsize=256)
def _openings(text: str) -> list[tuple[str, int]]:
    """List the folded names that a text could start with, longest first. This is cached, as every field asks."""
    found, name, end = [], "", 0
    for word in islice(WORD.finditer(text), LONGEST_NAME):
        gap = text[end : word.start()]
        if gap and (not end or any(mark in gap for mark in ':=×,;"')):
            break
        name, end = name + _folded(word[0]), word.end()
        closes_a_bracket = text[end : end + 1] == ")" and "(" in text[:end]
        found.append((name, end + 1 if closes_a_bracket else end))
    return found[::-1]


class Vocabulary:
    """A vocabulary maps names to keys. A key with no name is written `#key`, unless the vocabulary is closed."""

    def __init__(self, names: Mapping[str, str], also: Mapping[str, str] = {}, *, closed: bool = False) -> None:
        self.names, self.closed = names, closed
        spellings = [(fold(name), key) for key, name in names.items()]
        others = [(fold(name), key) for name, key in also.items()]
        others += [
            (name[:-1] + ROMAN[int(name[-1]) - 1], key) for name, key in spellings if re.search(r"\D[1-9]$", name)
        ]
        self.keys = {name: key for name, key in reversed(spellings + others) if name}

    def take(self, text: str) -> tuple[str, str] | None:
        """Read the key whose name starts the text, and give the rest of the text too."""
        if raw := RAW_KEY.match(text):
            return None if self.closed else (raw[1], text[raw.end() :])
        if quoted := QUOTED.match(text):
            key = self.keys.get(fold(unquote(quoted[0]) or ""))
            return (key, text[quoted.end() :]) if key else None
        return leading(text, self.keys)

    def spellings(self, key: str) -> list[str]:
        """List the ways to write a key, from the tidiest to the least ambiguous."""
        name = self.names.get(key, "")
        return [text for text in (as_name(name), quote(name)) if self.take(text) == (key, "")] + [f"#{key}"]
