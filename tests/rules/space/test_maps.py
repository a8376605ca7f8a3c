from itertools import pairwise
from math import cos, sin, tau

import pytest

from rules.space.board import Door
from rules.space.grid import grid_of
from rules.space.layouts import drawn, layouts
from rules.space.paths import reach
from rules.space.squares import position_of, square_of
from rules.space.vtt import VttFile
from rules.space.walls import clipped, fewer
from rules.validation import Malformed


def board_of(*lines, size=(30, 30), portals=()):
    def points(line):
        return [{"x": x, "y": y} for x, y in line]

    doors = [{"bounds": points(each)} for each in portals]
    file = {"resolution": {"map_size": points([size])[0]}, "line_of_sight": [*map(points, lines)], "portals": doors}
    return VttFile.model_validate(file).board()


def box(left, top, right, bottom):
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


def room_of(board, square):
    return set(map(square_of, reach(grid_of(board), position_of(*square), 10_000)))


@pytest.mark.parametrize(
    ("wall", "part"),
    [
        (((-5, 2), (15, 2)), ((0, 2), (10, 2))),
        (((-2, -1), (14, 7)), ((0, 0), (10, 5))),
        (((0, 1), (0, 9)), ((0, 1), (0, 6))),
        (((11, 0), (11, 5)), None),
        (((-1, 1), (1, -1)), None),
        (((3, 3), (3.001, 3)), None),
    ],
)
def test_a_wall_is_cut_off_at_the_boards_edge(wall, part):
    assert clipped(*wall, (10, 6)) == part


def test_too_many_walls_are_simplified_and_still_hold():
    ring = [(15 + 12 * cos(tau * step / 5000), 15 + 12 * sin(tau * step / 5000)) for step in range(5001)]
    board = board_of(ring)
    assert 20 < len(board.walls) <= 4000
    inside = {(x, y) for x in range(30) for y in range(30) if (x - 14.5) ** 2 + (y - 14.5) ** 2 < 144}
    assert room_of(board, (15, 15)) == inside


def test_simplifying_joins_loose_walls_and_keeps_their_junctions():
    walls = [*pairwise((x, 0) for x in range(9)), ((4, 0), (4, 3))]
    assert fewer(walls, 9) == walls
    assert sorted(map(sorted, fewer(walls[::-1], 8))) == [[(0, 0), (4, 0)], [(4, 0), (4, 3)], [(4, 0), (8, 0)]]


def test_walls_that_cant_be_simplified_are_refused_by_their_number():
    with pytest.raises(Malformed, match="4,500 walls"):
        board_of(*([(x, y), (x + 0.5, y)] for x in range(90) for y in range(50)), size=(100, 100))


def test_a_fight_starts_in_the_dungeon_and_not_in_the_rock_around_it():
    halls = [(5, 3), (5, 2), (2, 2), (2, 6), (5, 6), (5, 4)], [(5, 2), (7, 2), (7, 6), (5, 6)]
    starts = board_of(*halls, portals=[[(5, 3), (5, 4)]]).starts
    assert all(2 <= x < 5 and 2 <= y < 6 for x, y in (starts.party, starts.foes))
    starts = board_of(box(2, 2, 12, 12)).starts
    assert all(2 <= x < 12 and 2 <= y < 12 for x, y in (starts.party, starts.foes))


def test_a_fight_starts_in_the_field_and_not_in_a_boulder():
    board = board_of(box(13, 13, 17, 17))
    assert board.starts.party != board.starts.foes
    assert {tuple(board.starts.party), tuple(board.starts.foes)} <= room_of(board, (0, 0))


def test_a_drawing_gives_squares_doors_and_starts():
    board = drawn("#-#~\nP|oF\n.X..")
    assert (board.width, board.height, board.starts.party, board.starts.foes) == (4, 3, [0, 1], [3, 1])
    assert board.cells == {"0,0": "wall", "2,0": "wall", "3,0": "rough", "2,1": "cover", "1,2": "pit"}
    assert [door.ends for door in board.doors.values()] == [[[1, 0], [2, 0]], [[1, 1], [1, 2]]]
    for drawing, cause in (("..\n.", "Row 2 has 1 squares"), (".?", "stands for nothing")):
        with pytest.raises(Malformed, match=cause):
            drawn(drawing)


@pytest.mark.parametrize("key", layouts())
def test_all_of_a_layouts_floor_can_be_walked_to_once_its_doors_are_open(key):
    board = layouts()[key].board
    assert tuple(board.starts.foes) in room_of(board, board.starts.party)
    opened = board.changed(doors={name: Door(ends=door.ends, open=True) for name, door in board.doors.items()})
    grid = grid_of(opened)
    assert room_of(opened, board.starts.party) == {square_of(each) for each in grid.positions() if grid.is_floor(each)}
