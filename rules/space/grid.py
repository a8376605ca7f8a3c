"""A board made ready for questions: distance, single steps, sight between two squares, and cover."""

from collections.abc import Iterator
from copy import copy
from functools import cached_property, lru_cache

from rules.checkpoints import checkpoint
from rules.space.board import Board, Terrain
from rules.space.segments import Segment, between, meet, passes_through, segment_of, touched
from rules.space.squares import ROW, position_of, position_of_cell, square_name, square_of

HALVES = 2
"""Costs are in half squares, as a diagonal can count one and a half."""
DIAGONAL_COSTS = {"one": 2, "alternating": 3, "two": 4}
STRAIGHT, SLANTED = (1, -1, ROW, -ROW), ((1, ROW), (1, -ROW), (-1, ROW), (-1, -ROW))
MOST_SIGHT_LINES_KEPT = 50_000


class Grid:
    """It never changes, and remembers what it has worked out."""

    def __init__(self, board: Board, *, is_line: bool = False) -> None:
        self.width, self.height, self.diagonal = board.width, board.height, DIAGONAL_COSTS[board.diagonals]
        self.is_line = is_line
        """On the line, any number of combatants can share a position, and pass each other."""
        self.terrain: dict[int, Terrain] = {position_of_cell(key): kind for key, kind in board.cells.items()}
        self.solid = frozenset(position for position, kind in self.terrain.items() if kind == "wall")
        self.cover = frozenset(position for position, kind in self.terrain.items() if kind == "cover")
        closed = (door.ends for door in board.doors.values() if not door.open)
        self.barriers: list[Segment] = [*map(segment_of, (*board.walls, *closed)), *self._pinches()]
        self._barriers_at: dict[int, list[Segment]] = {}
        for barrier in self.barriers:
            checkpoint()
            for position in touched(barrier):
                self._barriers_at.setdefault(position, []).append(barrier)
        self._steps: dict[int, list[tuple[int, int]]] = {}
        self._sight: dict[tuple[int, int], bool] = {}

    @cached_property
    def aloft(self) -> "Grid":
        """Give the board as a flier crosses it, with no rough ground or pits."""
        grid = copy(self)
        grid.terrain = {position: kind for position, kind in self.terrain.items() if kind not in ("rough", "pit")}
        grid._steps = {}
        return grid

    def has(self, position: int) -> bool:
        y, x = divmod(position - 1, ROW)
        return 0 <= y < self.height and x < self.width

    def positions(self) -> Iterator[int]:
        return (position_of(x, y) for y in range(self.height) for x in range(self.width))

    def name(self, position: int) -> str:
        return str(position) if self.is_line else square_name(position)

    def clamped(self, position: int) -> int:
        """Find the nearest square that is on the board. Stepping off a row's left end doesn't reach the row above."""
        if self.is_line:
            return max(min(position, self.width), 1)
        y = (position + ROW // 2) // ROW
        return position_of(max(min(position - y * ROW, self.width), 1) - 1, max(min(y, self.height - 1), 0))

    def is_floor(self, position: int) -> bool:
        """Tell whether someone could choose to stand there."""
        return self.has(position) and self.terrain.get(position) not in ("wall", "pit")

    def cost(self, first: int, second: int) -> int:
        """Give the cost, in halves, of the way between two squares if nothing were in it."""
        (y1, x1), (y2, x2) = divmod(first - 1, ROW), divmod(second - 1, ROW)
        across, down = abs(x1 - x2), abs(y1 - y2)
        slanted = min(across, down)
        return HALVES * (across + down - 2 * slanted) + self.diagonal * slanted

    def distance(self, first: int, second: int) -> int:
        """Count the squares between two, as the crow flies."""
        return abs(first - second) if self.is_line else self.cost(first, second) // HALVES

    def is_open(self, start: int, end: int) -> bool:
        """Tell whether a body could cross to a neighbouring square, which may be a pit."""
        if not self.has(end) or end in self.solid:
            return False
        near = self._barriers_at.get(start, ()), self._barriers_at.get(end, ())
        if not (near[0] or near[1]):
            return True
        way = between(start, end)
        return not any(meet(way, barrier) for barriers in near for barrier in barriers)

    def steps(self, start: int) -> list[tuple[int, int]]:
        """List the squares that one step of a walk could reach, with its cost in halves."""
        found = self._steps.get(start)
        if found is None:
            ways = [(start + step, HALVES) for step in STRAIGHT]
            ways += [(start + across + down, self.diagonal) for across, down in SLANTED]
            # Climbing out of a pit is as slow as rough ground.
            climbing, terrain = self.terrain.get(start) == "pit", self.terrain
            found = self._steps[start] = [
                (end, 2 * cost if climbing or terrain.get(end) == "rough" else cost)
                for end, cost in ways
                if terrain.get(end) != "pit" and self.is_open(start, end)
            ]
        return found

    def sees(self, first: int, second: int) -> bool:
        """Tell whether the line between two squares' centres is clear of walls and closed doors. Bodies don't count."""
        if first == second or not (self.solid or self.barriers):
            return True
        pair = (first, second) if first < second else (second, first)
        clear = self._sight.get(pair)
        if clear is None:
            if len(self._sight) > MOST_SIGHT_LINES_KEPT:
                self._sight.clear()
            clear = self._sight[pair] = self._is_clear(*pair)
        return clear

    def on_the_way(self, first: int, second: int) -> list[int]:
        """List the squares that the line between two others goes inside, the nearest to the first one first."""
        (x1, y1), (x2, y2) = square_of(first), square_of(second)
        near = ((each, square_of(each)) for each in touched(between(first, second)))
        inside = [each for each, (x, y) in near if passes_through(x2 - x1, y2 - y1, x - x1, y - y1)]
        return sorted(inside, key=lambda each: (self.cost(first, each), each))

    def is_covered(self, target: int, attacker: int) -> bool:
        """A target has cover in a square of it, or just behind one, from anyone who isn't beside them."""
        if not self.cover or are_neighbours(target, attacker):
            return False
        (x1, y1), (x2, y2) = square_of(target), square_of(attacker)
        beside = ((x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if target + x + y * ROW in self.cover)
        return target in self.cover or any(passes_through(x2 - x1, y2 - y1, x, y) for x, y in beside)

    def _is_clear(self, first: int, second: int) -> bool:
        line, (x1, y1), (x2, y2) = between(first, second), square_of(first), square_of(second)
        for position in touched(line):
            if position in self.solid:
                x, y = square_of(position)
                if passes_through(x2 - x1, y2 - y1, x - x1, y - y1):
                    return False
            for barrier in self._barriers_at.get(position, ()):
                if meet(line, barrier):
                    return False
        return True

    def _pinches(self) -> Iterator[Segment]:
        """Close the gap where two wall squares touch only at a corner."""
        solid = self.solid
        for position in sorted(solid):
            for across in (1, -1):
                other = position + ROW + across
                if other in solid and position + ROW not in solid and position + across not in solid:
                    x1, y1, x2, y2 = between(position, other)
                    # It stops short of their centres, so that each wall square can itself be seen.
                    yield (3 * x1 + x2) // 4, (3 * y1 + y2) // 4, (x1 + 3 * x2) // 4, (y1 + 3 * y2) // 4


def are_neighbours(first: int, second: int) -> bool:
    (x1, y1), (x2, y2) = square_of(first), square_of(second)
    return abs(x1 - x2) <= 1 and abs(y1 - y2) <= 1


def grid_of(board: Board) -> Grid:
    """Boards that differ only in their fog or picture share one grid, from request to request."""
    return _grid(board.geometry)


@lru_cache(maxsize=8)
def _grid(geometry: str) -> Grid:
    return Grid(Board.model_validate_json(geometry))


@lru_cache(maxsize=16)
def line_of(length: int) -> Grid:
    return Grid(Board.model_construct(width=length, height=1), is_line=True)
