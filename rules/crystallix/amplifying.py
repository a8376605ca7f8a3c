"""Spending more AGI for a multiple of an attack's or a spell's damage."""

from collections.abc import Iterable

from rules.crystallix.catalog.formulas import standing_of
from rules.sheet import Stat

MULTIPLES = (2, 4)


def amplified_key(key: str, multiple: int) -> str:
    return f"{key}_x{multiple}"


def multiplied(key: str, stat: Stat, multiples: Iterable[int]) -> dict[str, Stat]:
    words, standing = f"{stat.label} {stat}", standing_of(stat)
    return {
        amplified_key(key, by): Stat(f"{stat.label} ×{by}").add(f"{words} × {by}", stat.value * by, standing)
        for by in multiples
    }
