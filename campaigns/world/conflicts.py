"""The choice when two people have changed the same lines of a text. Either way, all their other edits are kept."""

from typing import NamedTuple

from campaigns.world.merging import Hunk, hunks, merged
from campaigns.world.secrets import split
from rules.documents import Document

BETWEEN_PASSAGES = "\n…\n"


class Clash(NamedTuple):
    """Lines `start` to `end` of the earlier text, and each side's lines in their place."""

    start: int
    end: int
    sides: dict[str, list[str]]


def merged_safely(base: str, yours: str, theirs: str) -> str | None:
    """Merge, unless that would show players a line that neither side does, as a fence around a new secret does."""
    text = merged(base, yours, theirs)
    if text is None or text in (yours, theirs):
        return text
    shown = _lines_shown(yours) | _lines_shown(theirs)
    return text if _lines_shown(text) <= shown else None


def choices(base: str, yours: str, theirs: str) -> Document:
    """For each side, give its disputed `lines`, and the `base_text` that keeps them if the text is sent again."""
    lines = base.split("\n")
    edits = {"yours": hunks(lines, yours.split("\n")), "theirs": hunks(lines, theirs.split("\n"))}
    clashes = _clashes(lines, edits)

    def base_with(side: str, whole: str) -> str:
        """A side whose lines are in the base seems not to have changed them, so the other side's stand."""
        text = "\n".join(_applied(lines, [Hunk(start, end, tuple(sides[side])) for start, end, sides in clashes]))
        return whole if merged_safely(text, yours, theirs) is None else text

    # Where no lines clash, it is the edits as a whole that don't go together.
    disputed = {
        side: ["\n".join(clash.sides[side]) for clash in clashes] or ["\n".join(hunk.lines) for hunk in edits[side]]
        for side in edits
    }
    return {
        "lines": {side: BETWEEN_PASSAGES.join(passages) for side, passages in disputed.items()},
        "base_text": {"yours": base_with("theirs", theirs), "theirs": base_with("yours", yours)},
    }


def _lines_shown(text: str) -> set[str]:
    return {"", *map(str.strip, split(text).players_text.split("\n"))}


def _clashes(lines: list[str], edits: dict[str, list[Hunk]]) -> list[Clash]:
    overlapping: list[list[Hunk]] = []
    end = 0
    for hunk in sorted({hunk for side in edits.values() for hunk in side}):
        if hunk.start >= end:
            overlapping.append([])
        overlapping[-1].append(hunk)
        end = max(end, hunk.end)
    made = {side: set(each) for side, each in edits.items()}
    clashes = []
    for group in (each for each in overlapping if len(each) > 1):
        start, end = group[0].start, max(hunk.end for hunk in group)
        sides = {side: _applied(lines, [hunk for hunk in group if hunk in made[side]], start, end) for side in made}
        clashes.append(Clash(start, end, sides))
    return clashes


def _applied(lines: list[str], changes: list[Hunk], position: int = 0, end: int | None = None) -> list[str]:
    result: list[str] = []
    for hunk in changes:
        result += [*lines[position : hunk.start], *hunk.lines]
        position = hunk.end
    return result + lines[position:end]
