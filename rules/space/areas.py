"""The squares that a burst, a line or a cone covers, and those that a shove crosses. Walls stop them all."""

from collections.abc import Iterator
from itertools import count

from rules.space.grid import Grid
from rules.space.squares import position_of, square_of


def burst(grid: Grid, centre: int, radius: int) -> list[int]:
    x0, y0 = square_of(centre)
    columns = range(max(x0 - radius, 0), min(x0 + radius + 1, grid.width))
    near = (position_of(x, y) for y in range(max(y0 - radius, 0), min(y0 + radius + 1, grid.height)) for x in columns)
    return [each for each in near if grid.distance(centre, each) <= radius and _is_reached(grid, centre, each)]


def line(grid: Grid, origin: int, towards: int, length: int) -> list[int]:
    """List the squares of a line one square wide, the nearest first. It leaves out its origin."""
    squares = []
    for position in ray(grid, origin, *heading(origin, towards)):
        if grid.distance(origin, position) > length:
            break
        squares += [position] if _is_reached(grid, origin, position) else []
    return squares


def cone(grid: Grid, origin: int, towards: int, length: int) -> list[int]:
    """List the squares of a quarter circle. It leaves out its origin."""
    across, down = heading(origin, towards)

    def is_ahead(position: int) -> bool:
        x, y = heading(origin, position)
        return x * across + y * down >= max(abs(x * down - y * across), 1)

    return list(filter(is_ahead, burst(grid, origin, length)))


def heading(start: int, end: int) -> tuple[int, int]:
    (x1, y1), (x2, y2) = square_of(start), square_of(end)
    return x2 - x1, y2 - y1


def ray(grid: Grid, start: int, across: int, down: int) -> Iterator[int]:
    """List the squares in a direction, each beside the one before, up to the board's edge."""
    (x0, y0), longer = square_of(start), max(abs(across), abs(down))

    def part(whole: int, steps: int) -> int:
        rounded = (2 * abs(whole) * steps + longer) // (2 * longer)
        return rounded if whole > 0 else -rounded

    for steps in count(1) if longer else ():
        x, y = x0 + part(across, steps), y0 + part(down, steps)
        if not (0 <= x < grid.width and 0 <= y < grid.height):
            return
        yield position_of(x, y)


def _is_reached(grid: Grid, origin: int, position: int) -> bool:
    return position not in grid.solid and grid.sees(origin, position)
