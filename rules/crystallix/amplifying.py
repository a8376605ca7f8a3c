"""Spending more AGI for a multiple of an attack's or a spell's damage."""

from rules.crystallix.formulas import standing_of
from rules.sheet import Stat

MULTIPLES = (2, 4)


def amplified_key(key: str, multiple: int) -> str:
    return f"{key}_x{multiple}"


def multiplied(stat: Stat, multiple: int) -> Stat:
    amplified = Stat(f"{stat.label} ×{multiple}")
    return amplified.add(f"{stat.label} {stat} × {multiple}", stat.value * multiple, standing_of(stat))
