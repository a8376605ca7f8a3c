"""Shares out stated totals among levels, for games whose players keep only the totals."""

from collections.abc import Mapping, Sequence

from rules.documents import Document
from rules.wording import listed, number


def share_rolls(build: Document, levels: Sequence[int], total: int, sides: int) -> list[str]:
    """Share a total of health rolls evenly among levels. Nothing is assumed if no rolls could come to that total."""
    if not levels or not len(levels) <= total <= len(levels) * sides:
        return []
    each, over = divmod(total, len(levels))
    for place, level in enumerate(levels):
        _advance(build, level)["health"] = each + 1 if place < over else each
    return [f"Assumed from Health: rolls that come to {number(total)}, shared evenly among the levels"]


def share_raises(build: Document, choices: Mapping[int, Sequence[str]], missing: dict[str, int]) -> list[str]:
    """Have each level raise the first of its choices that is still short. `missing` keeps what is left over."""
    raised = []
    for level, keys in choices.items():
        if key := next((key for key in keys if missing.get(key, 0) > 0), None):
            missing[key] -= 1
            _advance(build, level)["perimeter"] = key
            raised.append(f"{key.replace('_', ' ').title()} at level {level}")
    return [f"Assumed from the perimeters: +1 {listed(raised)}"] if raised else []


def _advance(build: Document, level: int) -> Document:
    advance: Document = build.setdefault("advances", {}).setdefault(str(level), {})
    return advance
