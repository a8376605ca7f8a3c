"""The one way to match names and the one way to sort them, in Python and in either database."""

import re
import unicodedata
from functools import lru_cache

MAX_WORDS = 10
"""A search uses only this many words."""
MAX_SORT_KEY = 1200
"""The longest sort key, which fits in a PostgreSQL index."""
SORT_KEYS_CACHED = 2048

# Accents, Hebrew and Arabic vowel points, and emoji styles. Other marks stay, because they make another letter: ハ, バ.
_ACCENTS = re.compile("[\u0300-\u036f\u1dc0-\u1dff\u05b0-\u05bd\u064b-\u0652\ufe00-\ufe0f]")
_APOSTROPHES_AND_QUOTES = str.maketrans("", "", "'‘’‚‛ʼʻ`´′\"“”„‟″«»‹›")
_LETTERS_WITHOUT_DECOMPOSITION = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "ŧ": "t", "æ": "ae", "œ": "oe", "þ": "th"}
)
DASHES = "-‐‑‒–—―−﹘﹣－"
_MINUS_SIGN = re.compile(rf"(?<!\w)[{DASHES}](?=\d)")
_WORD_BREAK = re.compile(rf"[_\x00-\x1f\x7f]|(?<=\w)[{DASHES}]|[{DASHES}](?!\d)")


def folded(text: str) -> str:
    """Remove the differences that a reader ignores: case, accents, quotes, dashes and spacing.

    Two names are the same when they fold alike. A minus sign stays, so "Ring -1" isn't "Ring 1".
    """
    text = text.translate(_APOSTROPHES_AND_QUOTES)
    if not text.isascii():
        text = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
        text = _ACCENTS.sub("", text).translate(_LETTERS_WITHOUT_DECOMPOSITION | _APOSTROPHES_AND_QUOTES)
        visible = "".join(letter for letter in text if unicodedata.category(letter) not in ("Cf", "Cs"))
        text = unicodedata.normalize("NFC", visible)
    return " ".join(_MINUS_SIGN.sub("-", _WORD_BREAK.sub(" ", text.lower())).split())


def search_words(query: str) -> list[str]:
    """Split a search into folded words. In a query, look for each with `contains` in a column of `folded` text."""
    return folded(query).split()[:MAX_WORDS]


def matches(query: str, text: str) -> bool:
    """Tell whether the text has every word of the query, in any order. An empty query matches everything."""
    searched = folded(text)
    return all(word in searched for word in search_words(query))


@lru_cache(SORT_KEYS_CACHED)
def sort_key(text: str) -> str:
    """Make a key that sorts names in natural order: bob, Charlie, "Doc", Guard 2, Guard 10.

    It is made of digits alone, which every locale orders alike, so a text column of keys needs no collation.
    Names that differ only in case, accents or punctuation share a key: break ties by id.
    """
    words = "".join(" " if unicodedata.category(letter)[0] in "PS" else letter for letter in folded(text))
    padded = re.sub(r"\d+", _sortable_number, " ".join(words.split()))
    return "".join(f"{byte:03}" for byte in padded.encode())[:MAX_SORT_KEY]


def _sortable_number(number: re.Match[str]) -> str:
    """Put the number of digits before a number, so that a longer number sorts later."""
    digits = "".join(str(int(digit)) for digit in number[0]).lstrip("0")
    return f"{min(len(digits), 99):02}{digits}"
