"""All that can be seen from a square. It agrees with `Grid.sees`, but tries each wall only on what lies behind it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from math import atan2, inf, pi

from rules.checkpoints import checkpoint
from rules.space.grid import Grid
from rules.space.segments import SCALE, centre, meet, passes_through
from rules.space.squares import position_of, square_of

MARGIN = 1e-9
"""Angles only narrow down which squares to test exactly, so each wall's are widened by this."""


def visible_from(grid: Grid, origin: int) -> set[int]:
    (x0, y0), (left, top) = square_of(origin), centre(origin)
    # What is hidden is dropped at once, so that the walls behind the first have little left to try.
    seen = sorted(
        (atan2(dy, dx), dx, dy) for dy in range(-y0, grid.height - y0) for dx in range(-x0, grid.width - x0) if dx or dy
    )

    def behind(first: float, second: float) -> Iterator[slice]:
        checkpoint()
        low, high = min(first, second) - MARGIN, max(first, second) + MARGIN
        if high - low < pi - MARGIN:
            spans = [(low, high)] + ([(-pi - 1, -pi + MARGIN)] if high > pi else [])
        elif high - low > pi + 5 * MARGIN:
            spans = [(high - 2 * MARGIN, pi + 1), (-pi - 1, low + 2 * MARGIN)]
        else:
            spans = [(-pi - 1, pi + 1)]
        for start, end in spans:
            yield slice(bisect_left(seen, (start,)), bisect_right(seen, (end, inf)))

    for position in sorted(grid.solid - {origin}, key=lambda each: grid.cost(origin, each)):
        x, y = square_of(position)
        x, y = x - x0, y - y0
        # One of its diagonals spans all of it, unless it lies straight along a row or a column.
        lean = 0.5 if (x > 0) == (y > 0) else -0.5
        corners = (x - lean, y + 0.5), (x + lean, y - 0.5)
        if not (x and y):
            near_x, near_y = x - 0.5 * (x > 0) + 0.5 * (x < 0), y - 0.5 * (y > 0) + 0.5 * (y < 0)
            corners = ((near_x, -0.5), (near_x, 0.5)) if x else ((-0.5, near_y), (0.5, near_y))
        for span in behind(*(atan2(down, across) for across, down in corners)):
            seen[span] = [each for each in seen[span] if not passes_through(each[1], each[2], x, y)]
    moved = [(x1 - left, y1 - top, x2 - left, y2 - top) for x1, y1, x2, y2 in grid.barriers]
    for barrier in sorted(moved, key=lambda each: min(abs(each[0]) + abs(each[1]), abs(each[2]) + abs(each[3]))):
        x1, y1, x2, y2 = barrier
        if (x1, y1) == (0, 0) or (x2, y2) == (0, 0):
            return {origin}
        for span in behind(atan2(y1, x1), atan2(y2, x2)):
            seen[span] = [each for each in seen[span] if not meet((0, 0, each[1] * SCALE, each[2] * SCALE), barrier)]
    return {origin, *(position_of(x0 + dx, y0 + dy) for _, dx, dy in seen)}
