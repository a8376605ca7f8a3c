"""Dice: rolling one, checking typed faces, and counting the ways that a pool can fall."""

import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from types import MappingProxyType

from rules.validation import Malformed
from rules.wording import counted

MAX_POOL = 30
"""Exact odds are worked out for at most this many dice."""


def roll_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


@cache
def pool_totals(count: int, sides: int = 6) -> Mapping[int, int]:
    """Count the ways in which the dice can give each total. An empty pool totals 0."""
    if count <= 0:
        return MappingProxyType({0: 1})
    totals: Counter[int] = Counter()
    for total, ways in pool_totals(count - 1, sides).items():
        for face in range(1, sides + 1):
            totals[total + face] += ways
    return MappingProxyType(totals)


def check_dice(field: str, faces: Sequence[int], count: int, sides: int) -> None:
    if len(faces) != count:
        raise Malformed({field: f"This roll takes {counted(count, 'die', 'dice')}, not {len(faces)}."})
    for face in faces:
        if not 1 <= face <= sides:
            raise Malformed({field: f"A d{sides} can't show {face}."})
