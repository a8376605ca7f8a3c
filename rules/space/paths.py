"""Cheapest paths. A cost is in squares, rounded down."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from heapq import heappop, heappush
from itertools import accumulate, pairwise
from typing import NamedTuple

from rules.checkpoints import checkpoint
from rules.space.grid import HALVES, Grid
from rules.space.squares import ROW

NOWHERE: frozenset[int] = frozenset()


class Path(NamedTuple):
    squares: list[int]
    """These are the squares entered, in order."""
    cost: int


class Ground(NamedTuple):
    """What one walker knows and has in their way, beyond the board itself."""

    barred: Container[int] = NOWHERE
    known: Container[int] | None = None
    """If this is given, they keep to these squares."""
    tolls: Mapping[int, int] = {}
    """These squares seem so many halves dearer, so that they are gone round where that is easy."""


OPEN_GROUND = Ground()


def reach(grid: Grid, start: int, most: int, ground: Ground = OPEN_GROUND) -> dict[int, int]:
    """Give the cost of every square that costs at most this much, the cheapest first."""
    costs, waiting, limit = {start: 0}, [(0, start)], most * HALVES + 1
    barred, known, found = ground.barred, ground.known, {}
    checkpoint()
    while waiting:
        cost, here = heappop(waiting)
        if here in found:
            continue
        found[here] = cost // HALVES
        for there, step in grid.steps(here):
            total = cost + step
            if total < costs.get(there, limit + 1) and there not in barred and (known is None or there in known):
                costs[there] = total
                heappush(waiting, (total, there))
    return found


def cheapest_path(grid: Grid, start: int, end: int, ground: Ground = OPEN_GROUND) -> Path | None:
    return path_towards(grid, start, end, 0, end.__eq__, ground)


def path_towards(
    grid: Grid, start: int, aim: int, within: int, will_do: Callable[[int], bool], ground: Ground = OPEN_GROUND
) -> Path | None:
    """Find the cheapest path to a square that will do, which must be at most `within` from `aim`. This is A*."""
    barred, known, tolls = ground
    slack, (aim_y, aim_x) = within * HALVES + (within > 0), divmod(aim - 1, ROW)
    costs, before, waiting = {start: 0}, dict[int, int](), [(0, 0, 0, start)]
    slant = grid.diagonal - HALVES
    checkpoint()
    while waiting:
        *_, cost, here = heappop(waiting)
        if cost > costs[here]:
            continue
        if will_do(here):
            squares = list(_back_from(here, before))[::-1]
            return Path(squares, (cost - sum(tolls.get(each, 0) for each in squares)) // HALVES)
        for there, step in grid.steps(here):
            total = cost + step + tolls.get(there, 0)
            if total < costs.get(there, total + 1) and there not in barred and (known is None or there in known):
                costs[there], before[there] = total, here
                y, x = divmod(there - 1, ROW)
                across, down = abs(x - aim_x), abs(y - aim_y)
                left = HALVES * across + slant * down if across > down else HALVES * down + slant * across
                # Of equally cheap paths, the one that looks straightest is taken.
                heappush(waiting, (total + max(left - slack, 0), across * across + down * down, total, there))
    return None


def path_into_reach(
    grid: Grid, start: int, aim: int, within: int, may_stop: Callable[[int], bool], ground: Ground
) -> list[int]:
    """List the squares on the cheapest way to one that is near `aim` and sees it. There are none if there is no way."""

    def will_do(position: int) -> bool:
        return grid.distance(position, aim) <= within and may_stop(position) and grid.sees(position, aim)

    path = path_towards(grid, start, aim, within, will_do, ground)
    return path.squares if path else []


def to_last_stop(squares: Iterable[int], may_stop: Callable[[int], bool]) -> list[int]:
    """Cut a path back to the last square at which its walker may stop."""
    kept = list(squares)
    while kept and not may_stop(kept[-1]):
        kept.pop()
    return kept


def straight_path(grid: Grid, start: int, squares: list[int]) -> Path | None:
    """Price some squares, if they cost what the crow flies, so that no search could find a cheaper way."""
    cost = sum(_step_costs(grid, start, squares))
    return Path(squares, cost // HALVES) if squares and cost == grid.cost(start, squares[-1]) else None


def within_budget(grid: Grid, start: int, squares: list[int], most: int) -> list[int]:
    """Cut a path short where it would cost more than this."""
    for count, spent in enumerate(accumulate(_step_costs(grid, start, squares))):
        if spent // HALVES > most:
            return squares[:count]
    return squares


def nearest_free(grid: Grid, wanted: int, taken: Container[int]) -> int:
    """Find the nearest floor that nobody is on, by walking if possible. A full board gives the wanted square."""

    def is_free(position: int) -> bool:
        return position not in taken and grid.is_floor(position)

    if path := path_towards(grid, wanted, wanted, grid.width + grid.height, is_free):
        return path.squares[-1] if path.squares else wanted
    return min(filter(is_free, grid.positions()), key=lambda each: grid.cost(wanted, each), default=wanted)


def _step_costs(grid: Grid, start: int, squares: list[int]) -> Iterator[int]:
    return (dict(grid.steps(here))[there] for here, there in pairwise([start, *squares]))


def _back_from(position: int, before: Mapping[int, int]) -> Iterator[int]:
    while position in before:
        yield position
        position = before[position]
