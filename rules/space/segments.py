"""Straight lines, in whole hundredths of a square, so that every test is exact and the same from either end."""

from collections.abc import Iterator, Sequence
from math import hypot

from rules.space.squares import position_of, square_of

SCALE = 100
Segment = tuple[int, int, int, int]


def segment_of(ends: Sequence[Sequence[float]]) -> Segment:
    (x1, y1), (x2, y2) = ends
    return round(x1 * SCALE), round(y1 * SCALE), round(x2 * SCALE), round(y2 * SCALE)


def centre(position: int) -> tuple[int, int]:
    x, y = square_of(position)
    return x * SCALE + SCALE // 2, y * SCALE + SCALE // 2


def between(first: int, second: int) -> Segment:
    return *centre(first), *centre(second)


def meet(first: Segment, second: Segment) -> bool:
    """Tell whether two segments cross or touch. Touching counts, or a line could slip between two that join."""
    ax, ay, bx, by = first
    cx, cy, dx, dy = second
    c_side, d_side = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax), (bx - ax) * (dy - ay) - (by - ay) * (dx - ax)
    if c_side * d_side > 0:
        return False
    if c_side == d_side == 0:
        overlap_x = max(min(ax, bx), min(cx, dx)) <= min(max(ax, bx), max(cx, dx))
        return overlap_x and max(min(ay, by), min(cy, dy)) <= min(max(ay, by), max(cy, dy))
    return ((dx - cx) * (ay - cy) - (dy - cy) * (ax - cx)) * ((dx - cx) * (by - cy) - (dy - cy) * (bx - cx)) <= 0


def gap(position: int, segment: Segment) -> float:
    """Measure from a square's centre to the nearest point of a segment, in squares."""
    (x, y), (x1, y1, x2, y2) = centre(position), segment
    across, down = x2 - x1, y2 - y1
    share = min(max(((x - x1) * across + (y - y1) * down) / (across**2 + down**2 or 1), 0), 1)
    return hypot(x1 + share * across - x, y1 + share * down - y) / SCALE


def touched(segment: Segment) -> Iterator[int]:
    """List the squares that a segment crosses, or whose edge it touches."""
    (x1, y1), (x2, y2) = sorted((segment[:2], segment[2:]))
    for column in range(max(x1 - 1, 0) // SCALE, x2 // SCALE + 1):
        if x1 == x2:
            low, high = y1, y2
        else:
            left, right = max(column * SCALE, x1), min(column * SCALE + SCALE, x2)
            low, high = sorted((y1 + (y2 - y1) * (left - x1) // (x2 - x1), y1 + (y2 - y1) * (right - x1) // (x2 - x1)))
        for row in range(max(low - 1, 0) // SCALE, high // SCALE + 1):
            yield position_of(column, row)


def passes_through(dx: int, dy: int, x: int, y: int) -> bool:
    """Tell whether the line from one square's centre to that at (dx, dy) goes inside the one at (x, y), on the way."""
    is_between = (0 <= x <= dx or dx <= x <= 0) and (0 <= y <= dy or dy <= y <= 0)
    is_an_end = (x == 0 and y == 0) or (x == dx and y == dy)
    return is_between and not is_an_end and 2 * abs(dx * y - dy * x) < abs(dx) + abs(dy)
