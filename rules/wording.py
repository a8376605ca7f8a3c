"""Small helpers for the sentences that rules write."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

CAPITALS = {"exp", "hp", "sp", "tp", "agi", "gm", "dc"}


def number(value: int) -> str:
    return str(value) if 0 <= value < 1000 else f"{value:,}".replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+,}".replace("-", "−")


def decimal(value: Fraction | float) -> str:
    """Write a number to one decimal place, as for an average."""
    return f"{float(value):,.1f}".removesuffix(".0").replace("-", "−")


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{number(count)} {noun if count == 1 else plural or noun + 's'}"


def times(name: str, count: int) -> str:
    return name if count == 1 else f"{name} ×{count}"


def listed(words: Sequence[str], conjunction: str = "and") -> str:
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def spaced(key: str) -> str:
    return key.replace("_", " ").replace("-", " ")


@lru_cache(1024)
def titled_key(key: str) -> str:
    """Turn a key into a label, such as "Restores HP" for `restores_hp`."""
    words = " ".join(word.upper() if word in CAPITALS else word for word in spaced(key).split()) or key
    return words[:1].upper() + words[1:]


def in_words(value: object) -> str:
    """Write any JSON value in words."""
    match value:
        case None:
            return "none"
        case bool():
            return "yes" if value else "no"
        case int():
            return number(value)
        case dict():
            return ", ".join(f"{spaced(key)} {in_words(inner)}" for key, inner in value.items() if inner is not None)
        case list() | tuple():
            return ", ".join(map(in_words, value))
    return str(value)


def percent(chance: Fraction | float) -> str:
    """Write a chance as a percentage. Only a certainty shows as 0% or 100%."""
    shown = f"{float(chance):.1%}".replace(".0%", "%")
    return {"0%": "<0.1%", "100%": ">99.9%"}.get(shown, shown) if 0 < chance < 1 else shown
