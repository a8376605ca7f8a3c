"""Fitting a map's walls to a board: cutting off what lies outside, and making do with fewer."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from math import dist

from rules.checkpoints import checkpoint

Point = tuple[float, float]
Wall = tuple[Point, Point]

TOLERANCES = (0.01, 0.03, 0.1, 0.25)
"""In squares: how far a simplified wall may stray. Each is tried in turn."""


def clipped(start: Point, end: Point, size: tuple[int, int]) -> Wall | None:
    """Give the part of a wall that is on a board, in hundredths of a square, if there is any."""
    low, high = 0.0, 1.0
    for first, last, side in zip(start, end, size, strict=True):
        if first != last:
            enters, leaves = sorted((-first / (last - first), (side - first) / (last - first)))
            low, high = max(low, enters), min(high, leaves)
        elif not 0 <= first <= side:
            return None

    def at(share: float) -> Point:
        x, y = (min(max(a + share * (b - a), 0), side) for a, b, side in zip(start, end, size, strict=True))
        return abs(round(float(x), 2)), abs(round(float(y), 2))

    return (at(low), at(high)) if low < high and at(low) != at(high) else None


def fewer(walls: list[Wall], most: int) -> list[Wall]:
    """Straighten walls no more than it takes to have at most so many. There may still be too many."""
    runs = list(_runs(walls)) if len(walls) > most else []
    for tolerance in TOLERANCES:
        if len(walls) > most:
            walls = [wall for run in runs for wall in pairwise(_straightened(run, tolerance)) if wall[0] != wall[1]]
    return walls


def _runs(walls: list[Wall]) -> Iterator[list[Point]]:
    """Join walls end to end. A run stops at a junction, so that straightening it opens no gap there."""
    joined: defaultdict[Point, dict[Point, None]] = defaultdict(dict)
    for start, end in walls:
        joined[start][end] = joined[end][start] = None
    stops = {point for point, others in joined.items() if len(others) != 2}
    for first in sorted(joined, key=lambda point: point not in stops):
        checkpoint()
        while joined[first]:
            run = [first]
            while joined[run[-1]] and (len(run) == 1 or run[-1] not in stops):
                following, _ = joined[run[-1]].popitem()
                del joined[following][run[-1]]
                run.append(following)
            yield run


def _straightened(run: list[Point], tolerance: float) -> list[Point]:
    """This is the Douglas-Peucker algorithm."""
    kept, spans = {0, len(run) - 1}, [(0, len(run) - 1)]
    while spans:
        checkpoint()
        first, last = spans.pop()
        strays = ((_distance(run[each], run[first], run[last]), each) for each in range(first + 1, last))
        distance, farthest = max(strays, default=(0, 0))
        if distance > tolerance:
            kept.add(farthest)
            spans += [(first, farthest), (farthest, last)]
    return [run[each] for each in sorted(kept)]


def _distance(point: Point, start: Point, end: Point) -> float:
    across, down = end[0] - start[0], end[1] - start[1]
    along = ((point[0] - start[0]) * across + (point[1] - start[1]) * down) / (across * across + down * down or 1)
    share = min(max(along, 0), 1)
    return dist(point, (start[0] + share * across, start[1] + share * down))
