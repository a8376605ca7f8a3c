"""Merging two people's edits of one text, line by line. A paragraph is one line unless its writer broke it."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from difflib import Match, SequenceMatcher
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

MOST_COMPARISONS = 300_000
"""Of one line with another. Past this, each stretch that is still to be compared counts as one change."""


class Hunk(NamedTuple):
    """Lines `start` to `end` of the earlier text, and what takes their place."""

    start: int
    end: int
    lines: tuple[str, ...]


class LineMatcher(SequenceMatcher[str]):
    """Left to itself, it can take time that grows with the cube of the number of lines."""

    def __init__(self, old: Sequence[str], new: Sequence[str]) -> None:
        # Blank lines are all alike, so they say nothing of which paragraph is which.
        super().__init__(lambda line: not line.strip(), old, new)
        twins = vars(self)["b2j"]
        self.cost_before = [0, *accumulate(1 + len(twins.get(line, ())) for line in old)]
        self.old, self.new, self.comparisons = old, new, 0

    def find_longest_match(self, alo: int = 0, ahi: Any = None, blo: int = 0, bhi: Any = None) -> Match:
        self.comparisons += self.cost_before[ahi] - self.cost_before[alo]
        if self.comparisons > MOST_COMPARISONS:
            return Match(alo, blo, 0)
        start, new_start, size = super().find_longest_match(alo, ahi, blo, bhi)
        # It stops at a blank line, and would search again for each paragraph.
        return Match(start, new_start, size and _shared_start(self.old[start:ahi], self.new[new_start:bhi]))


def hunks(before: Sequence[str], after: Sequence[str]) -> list[Hunk]:
    head = _shared_start(before, after)
    tail = _shared_start(before[head:][::-1], after[head:][::-1])
    old, new = before[head : len(before) - tail], after[head : len(after) - tail]
    found: list[Hunk] = []
    for tag, start, end, new_start, new_end in LineMatcher(old, new).get_opcodes():
        if tag != "equal":
            found += _by_paragraph(head + start, old[start:end], new[new_start:new_end])
    return found


def _by_paragraph(start: int, old: Sequence[str], new: Sequence[str]) -> Iterator[Hunk]:
    """Neighbouring paragraphs that were each edited are a change each, if the blank lines between them still pair."""
    gaps, new_gaps = ([index for index, line in enumerate(lines) if not line] for lines in (old, new))
    if len(gaps) != len(new_gaps):
        gaps = new_gaps = []
    edges = zip(pairwise([-1, *gaps, len(old)]), pairwise([-1, *new_gaps, len(new)]), strict=True)
    for (above, below), (new_above, new_below) in edges:
        if old[above + 1 : below] != new[new_above + 1 : new_below]:
            yield Hunk(start + above + 1, start + below, tuple(new[new_above + 1 : new_below]))


def merged(base: str, mine: str, theirs: str) -> str | None:
    """Return a text with both edits, or None if they changed the same line. All that both added is kept."""
    if base in (mine, theirs) or mine == theirs:
        return theirs if mine == base else mine
    lines = base.split("\n")
    both = dict.fromkeys([*hunks(lines, theirs.split("\n")), *hunks(lines, mine.split("\n"))])
    result, position = [], 0
    for hunk in sorted(both, key=lambda hunk: hunk[:2]):
        if hunk.start < position:
            return None
        result += [*lines[position : hunk.start], *hunk.lines]
        position = hunk.end
    return "\n".join([*result, *lines[position:]])


def moved_places(before: str, after: str, places: Sequence[int]) -> list[int]:
    """Find where each of these places in a text, given in order, is after an edit."""
    old, new = before.split("\n"), after.split("\n")
    starts = [0, *accumulate(len(line) + 1 for line in old)]
    moved: list[int] = []
    shift = 0
    for hunk in hunks(old, new):
        start, end, words = starts[hunk.start], starts[hunk.end], "".join(f"{line}\n" for line in hunk.lines)
        moved += [place + shift for place in places[len(moved) : bisect_left(places, start)]]
        replaced = "".join(f"{line}\n" for line in old[hunk.start : hunk.end])
        head, tail = _shared_start(replaced, words), _shared_start(replaced[::-1], words[::-1])
        for place in places[len(moved) : bisect_left(places, end)]:
            from_end = min(end - place, tail)
            within = place - start if place - start <= head and end - place > 1 else len(words) - from_end
            moved.append(start + shift + within)
        shift += len(words) - (end - start)
    moved += [place + shift for place in places[len(moved) :]]
    return [min(max(place, 0), len(after)) for place in moved]


def _shared_start(one: Sequence[str], other: Sequence[str]) -> int:
    differing = (index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))
