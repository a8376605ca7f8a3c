"""Forced movement: a straight line, which a wall, a body or a pit ends."""

from collections.abc import Container
from typing import Literal, NamedTuple

from rules.space.areas import ray
from rules.space.grid import Grid

Obstacle = Literal["wall", "body", "pit"]


class Shove(NamedTuple):
    squares: list[int]
    """These are the squares entered. One who is shoved into a pit ends up in it."""
    obstacle: Obstacle | None = None
    """The board's edge is no obstacle: it only ends the shove."""
    at: int | None = None
    """The obstacle is in this square, or on the way to it."""


def shove(grid: Grid, start: int, heading: tuple[int, int], distance: int, bodies: Container[int]) -> Shove:
    squares: list[int] = []
    for position in ray(grid, start, *heading):
        if grid.distance(start, position) > distance:
            break
        if not grid.is_open(squares[-1] if squares else start, position):
            return Shove(squares, "wall", position)
        if position in bodies:
            return Shove(squares, "body", position)
        squares.append(position)
        if grid.terrain.get(position) == "pit":
            return Shove(squares, "pit", position)
    return Shove(squares)
