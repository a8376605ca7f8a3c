"""Where a fight starts on a map that doesn't say."""

from collections.abc import Iterator
from math import dist, floor

from rules.checkpoints import checkpoint
from rules.space.board import Board, Door, Starts
from rules.space.grid import Grid, grid_of
from rules.space.paths import reach
from rules.space.squares import position_of, square_of

FROM_THE_MIDDLE = 3
FEWEST_IN_THE_OPEN = 9


def starts_in_the_main_room(board: Board) -> Starts:
    """Face the sides across one room. The rock around a dungeon is a room too, but has no door and much of the edge."""
    grid = grid_of(board)
    doorsteps = {position for door in board.doors.values() for position in _either_side(door)}

    def worth(room: set[int]) -> tuple[bool, float]:
        at_the_edge = sum(x in (0, grid.width - 1) or y in (0, grid.height - 1) for x, y in map(square_of, room))
        return len(room) > 1 and not doorsteps.isdisjoint(room), len(room) ** 2 / (1 + at_the_edge)

    room = sorted(max(_rooms(grid), key=worth))
    centre = [sum(each) / len(room) for each in zip(*map(square_of, room), strict=True)]
    middle = min(room, key=lambda each: (-len(grid.steps(each)), dist(square_of(each), centre)))
    around = reach(grid, middle, FROM_THE_MIDDLE)
    # Squares in the open come first, so that nobody starts in a nook, or half inside a wall.
    in_the_open = [each for each in around if len(grid.steps(each)) == 8]
    near = [*map(square_of, in_the_open if len(in_the_open) >= FEWEST_IN_THE_OPEN else around)]
    party = min(near, key=lambda each: (each[0], abs(each[1] - square_of(middle)[1])))
    foes = max(near, key=lambda each: (grid.distance(position_of(*party), position_of(*each)), -dist(party, each)))
    return Starts(party=list(party), foes=list(foes))


def _rooms(grid: Grid) -> Iterator[set[int]]:
    found: set[int] = set()
    for first in grid.positions():
        if first not in found:
            room, waiting = {first}, [first]
            while waiting:
                checkpoint()
                new = [there for there, _ in grid.steps(waiting.pop()) if there not in room]
                room.update(new)
                waiting += new
            found |= room
            yield room


def _either_side(door: Door) -> Iterator[int]:
    (x1, y1), (x2, y2) = door.ends
    length = dist(*door.ends)
    for way in (0.6, -0.6):
        yield position_of(
            floor((x1 + x2) / 2 + way * (y2 - y1) / length), floor((y1 + y2) / 2 - way * (x2 - x1) / length)
        )
