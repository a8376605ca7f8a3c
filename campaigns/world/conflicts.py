"""The choice when two people have changed the same lines of a text. Either way, all their other edits are kept."""

from typing import NamedTuple

from campaigns.world.merging import Hunk, hunks, merged
from rules.documents import Document

BETWEEN_PASSAGES = "\n…\n"


class Clash(NamedTuple):
    """Lines `start` to `end` of the earlier text, and each side's lines in their place."""

    start: int
    end: int
    sides: dict[str, list[str]]


def choices(base: str, yours: str, theirs: str) -> Document:
    """For each side, give its disputed `lines`, and the `base_text` that keeps them if the text is sent again."""
    lines = base.split("\n")
    clashes = _clashes(lines, {"yours": hunks(lines, yours.split("\n")), "theirs": hunks(lines, theirs.split("\n"))})

    def base_with(side: str, whole: str) -> str:
        """A side whose lines are in the base seems not to have changed them, so the other side's stand."""
        text = "\n".join(_applied(lines, [Hunk(start, end, tuple(sides[side])) for start, end, sides in clashes]))
        return whole if merged(text, yours, theirs) is None else text

    disputed = {side: ["\n".join(clash.sides[side]) for clash in clashes] for side in ("yours", "theirs")}
    return {
        "lines": {side: BETWEEN_PASSAGES.join(passages) for side, passages in disputed.items()},
        "base_text": {"yours": base_with("theirs", theirs), "theirs": base_with("yours", yours)},
    }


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
