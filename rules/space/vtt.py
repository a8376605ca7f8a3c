"""Reads a Universal VTT file, as Dungeondraft and other map makers export. Its lights aren't used."""

from itertools import pairwise
from math import ceil
from typing import Annotated, Any

from pydantic import BaseModel, Field, model_validator

from rules.checkpoints import checkpoint
from rules.space.board import MOST_DOORS, MOST_SQUARES, MOST_WALLS, Board, Door
from rules.space.rooms import starts_in_the_main_room
from rules.space.walls import Wall, clipped, fewer
from rules.validation import Malformed

Coordinate = Annotated[float, Field(ge=-1_000_000, le=1_000_000)]


class Tolerant(BaseModel):
    """Each exporter adds keys of its own, and leaves others out or null."""

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, given: Any) -> Any:
        return {key: value for key, value in given.items() if value is not None} if isinstance(given, dict) else given


class Point(BaseModel):
    x: Coordinate
    y: Coordinate


class Resolution(Tolerant):
    map_origin: Point = Point(x=0, y=0)
    map_size: Point


class Portal(Tolerant):
    bounds: Annotated[list[Point], Field(min_length=2, max_length=2)]
    closed: bool = True


class VttFile(Tolerant):
    resolution: Resolution
    line_of_sight: list[list[Point]] = []
    objects_line_of_sight: list[list[Point]] = []
    portals: list[Portal] = []
    image: str = ""
    """In base64. It covers `map_size`."""

    def board(self) -> Board:
        """Make the board, without its picture."""
        width, height = size = self._size()
        lines = (*self.line_of_sight, *self.objects_line_of_sight)
        pieces = (self._on_the_board(*ends, size) for line in lines for ends in pairwise(line))
        walls = fewer(list(dict.fromkeys(filter(None, pieces))), MOST_WALLS)
        if len(walls) > MOST_WALLS:
            message = f"Even simplified, this map has {len(walls):,} walls. A board can have {MOST_WALLS:,} at most."
            raise Malformed({"": message})
        portals = ((self._on_the_board(each.bounds[0], each.bounds[1], size), each.closed) for each in self.portals)
        doors = [Door(ends=_as_lists(ends), open=not closed) for ends, closed in portals if ends]
        if len(doors) > MOST_DOORS:
            raise Malformed({"": f"This map has {len(doors):,} doors. A board can have {MOST_DOORS} at most."})
        numbered = {f"d{number}": door for number, door in enumerate(doors, 1)}
        board = Board(width=width, height=height, walls=[*map(_as_lists, walls)], doors=numbered)
        return board.changed(starts=starts_in_the_main_room(board))

    def _size(self) -> tuple[int, int]:
        size = self.resolution.map_size
        width, height = ceil(round(size.x, 2)), ceil(round(size.y, 2))
        if not (0 < width <= MOST_SQUARES and 0 < height <= MOST_SQUARES):
            message = f"This map is {size.x:g} × {size.y:g} squares. A board has from 1 to {MOST_SQUARES} each way."
            raise Malformed({"": message})
        return width, height

    def _on_the_board(self, start: Point, end: Point, size: tuple[int, int]) -> Wall | None:
        checkpoint()
        origin = self.resolution.map_origin
        return clipped((start.x - origin.x, start.y - origin.y), (end.x - origin.x, end.y - origin.y), size)


def _as_lists(wall: Wall) -> list[list[float]]:
    return [list(end) for end in wall]
