"""A board as it is stored."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from rules.fields import Key, Model
from rules.space.squares import position_of, position_of_cell, square_of

MOST_SQUARES = 100
"""This is along each side."""
MOST_WALLS = 4000
MOST_DOORS = 500

Terrain = Literal["wall", "rough", "cover", "pit"]
Diagonals = Literal["one", "alternating", "two"]
Fog = Literal["off", "by_hand", "by_sight"]
Side = Annotated[int, Field(ge=1, le=MOST_SQUARES)]
Cell = Annotated[str, StringConstraints(pattern=r"^(0|[1-9][0-9]?),(0|[1-9][0-9]?)$")]
Coordinates = Annotated[list[Annotated[int, Field(ge=0, lt=MOST_SQUARES)]], Field(min_length=2, max_length=2)]
Point = Annotated[list[Annotated[float, Field(ge=0, le=MOST_SQUARES)]], Field(min_length=2, max_length=2)]
"""This is in squares, from the board's top left corner."""
Ends = Annotated[list[Point], Field(min_length=2, max_length=2)]
Length = Annotated[float, Field(gt=0, le=10 * MOST_SQUARES)]
Offset = Annotated[float, Field(ge=-10 * MOST_SQUARES, le=10 * MOST_SQUARES)]


class Door(Model):
    ends: Ends
    open: bool = False


class Picture(Model):
    """Where a stored picture lies under the grid, in squares."""

    digest: Key
    x: Offset = 0
    y: Offset = 0
    width: Length
    height: Length


class Starts(Model):
    """Each side's combatants are put as near to its square as there is room."""

    party: Coordinates | None = None
    foes: Coordinates | None = None


class Board(Model):
    width: Side
    height: Side
    cells: dict[Cell, Terrain] = {}
    """What fills each square that isn't plain floor, by "x,y"."""
    walls: Annotated[list[Ends], Field(max_length=MOST_WALLS)] = []
    """Thin walls, which needn't follow the grid."""
    doors: Annotated[dict[Key, Door], Field(max_length=MOST_DOORS)] = {}
    picture: Picture | None = None
    diagonals: Diagonals = "one"
    """How many squares a diagonal step counts as. No book says, so `one` is a default."""
    starts: Starts = Starts()
    fog: Fog = "off"
    revealed: dict[
        Annotated[str, StringConstraints(pattern=r"^(0|[1-9][0-9]?)$")],
        Annotated[str, StringConstraints(pattern=r"^[01]{1,100}$")],
    ] = {}
    """By row, with a 1 for each square that the fog has left."""

    @model_validator(mode="after")
    def _is_all_on_the_board(self) -> Self:
        if off := next((key for key in self.cells if not self.has(position_of_cell(key))), None):
            raise ValueError(f"The square {off} is off a board of {self.width} × {self.height}.")
        return self

    def __deepcopy__(self, memo: Any = None) -> Self:
        """A board never changes, so a forecast's fights can share it."""
        return self

    def changed(self, **fields: Any) -> "Board":
        """Copy the board without what it has cached, which `model_copy` would keep."""
        return Board.model_construct(**{name: getattr(self, name) for name in Board.model_fields} | fields)

    def has(self, position: int) -> bool:
        x, y = square_of(position)
        return position > 0 and x < self.width and y < self.height

    @cached_property
    def geometry(self) -> str:
        """Write out all that space depends on."""
        return self.model_dump_json(include={"width", "height", "cells", "walls", "doors", "diagonals"})

    @cached_property
    def revealed_positions(self) -> frozenset[int]:
        rows = self.revealed.items()
        return frozenset(position_of(x, int(y)) for y, row in rows for x, mark in enumerate(row) if mark == "1")

    def is_revealed(self, position: int) -> bool:
        return self.fog == "off" or position in self.revealed_positions

    def with_revealed(self, positions: Iterable[int]) -> "Board":
        """Copy the board with only these squares revealed."""
        rows: dict[int, list[str]] = {}
        for x, y in map(square_of, filter(self.has, positions)):
            rows.setdefault(y, ["0"] * self.width)[x] = "1"
        return self.changed(revealed={str(y): "".join(rows[y]) for y in sorted(rows)})
