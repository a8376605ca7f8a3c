from fractions import Fraction
from itertools import combinations, pairwise
from random import Random

import pytest

from rules.space.areas import burst, cone, line
from rules.space.board import Board
from rules.space.grid import Grid, line_of
from rules.space.paths import Ground, cheapest_path, nearest_free, reach
from rules.space.shoves import Shove, shove
from rules.space.sight import visible_from
from rules.space.squares import position_of, square_name, square_of
from tests.rules.space.boards import grid, random_board

seeded = pytest.mark.parametrize("seed", range(25))


def crosses(first, second):
    """Solves for the crossing point in fractions, which the code under test never does."""
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = ([Fraction(round(100 * n), 100) for n in end] for end in (*first, *second))
    determinant = (bx - ax) * (dy - cy) - (by - ay) * (dx - cx)
    if not determinant:
        return False
    along_first = ((cx - ax) * (dy - cy) - (cy - ay) * (dx - cx)) / determinant
    along_second = ((cx - ax) * (by - ay) - (cy - ay) * (bx - ax)) / determinant
    return 0 <= along_first <= 1 and 0 <= along_second <= 1


@seeded
def test_sight_is_symmetric_and_the_same_whichever_way_it_is_worked_out(seed):
    space = Grid(random_board(Random(seed), 8, 7, solid=8, walls=3))
    seen = {each: visible_from(space, each) for each in space.positions()}
    for first, second in combinations(seen, 2):
        assert (second in seen[first]) == (first in seen[second]) == space.sees(first, second), (first, second)


@seeded
def test_no_path_crosses_a_wall_or_cuts_between_two(seed):
    random = Random(seed)
    board = random_board(random, 8, 7, solid=14, walls=3)
    space, barriers = Grid(board), [*board.walls, *(door.ends for door in board.doors.values() if not door.open)]
    start = random.choice(list(filter(space.is_floor, space.positions())))
    for end, cost in reach(space, start, 1000).items():
        path = cheapest_path(space, start, end)
        assert path.cost == cost >= space.distance(start, end)
        for (x1, y1), (x2, y2) in pairwise(map(square_of, [start, *path.squares])):
            assert max(abs(x1 - x2), abs(y1 - y2)) == 1
            assert board.cells.get(f"{x2},{y2}") not in ("wall", "pit")
            assert not (board.cells.get(f"{x1},{y2}") == board.cells.get(f"{x2},{y1}") == "wall")
            assert not any(crosses([(x1 + 0.5, y1 + 0.5), (x2 + 0.5, y2 + 0.5)], each) for each in barriers)


@pytest.mark.parametrize("diagonals", ["one", "alternating", "two"])
def test_a_board_one_square_high_agrees_with_the_line(diagonals):
    for space in (Grid(Board(width=12, height=1, diagonals=diagonals)), line_of(12)):
        for start in range(1, 13):
            assert visible_from(space, start) == set(range(1, 13))
            assert burst(space, start, 2) == [each for each in range(1, 13) if abs(each - start) <= 2]
            assert shove(space, start, (1, 0), 3, ()) == Shove(list(range(start + 1, min(start + 3, 12) + 1)))
            for end in set(range(1, 13)) - {start}:
                assert space.distance(start, end) == cheapest_path(space, start, end).cost == abs(start - end)
                ahead = {each for each in range(1, 13) if 0 < (each - start) * (1 if end > start else -1) <= 4}
                assert set(line(space, start, end, 4)) == set(cone(space, start, end, 4)) == ahead


@pytest.mark.parametrize(("diagonals", "squares"), [("one", 4), ("alternating", 5), ("two", 7)])
def test_three_diagonals_and_a_straight_step_count_by_the_boards_rule(diagonals, squares):
    space, at = grid("a....", ".....", ".....", "....b", diagonals=diagonals)
    assert space.distance(at["a"], at["b"]) == cheapest_path(space, at["a"], at["b"]).cost == squares


def test_rough_ground_costs_double_and_is_gone_round_when_that_is_cheaper():
    space, at = grid("a~~~b")
    assert cheapest_path(space, at["a"], at["b"]).cost == 7
    space, at = grid("a~~~b", ".....")
    assert cheapest_path(space, at["a"], at["b"]).cost == 4


def test_walls_that_touch_at_a_corner_stop_both_feet_and_eyes():
    space, at = grid("a#", "#b")
    assert (cheapest_path(space, at["a"], at["b"]), space.sees(at["a"], at["b"])) == (None, False)


def test_a_pit_is_seen_across_but_not_walked_across():
    space, at = grid("aOb")
    assert (cheapest_path(space, at["a"], at["b"]), space.sees(at["a"], at["b"])) == (None, True)


@pytest.mark.parametrize("is_open", [True, False])
def test_a_door_stops_feet_and_eyes_only_while_it_is_closed(is_open):
    space, at = grid("ab", doors={"d": {"ends": [[1, 0], [1, 1]], "open": is_open}})
    assert bool(cheapest_path(space, at["a"], at["b"])) == space.sees(at["a"], at["b"]) == is_open


def test_a_walker_keeps_to_what_they_know_and_off_what_is_barred():
    space, at = grid("axb", ".y.")
    assert cheapest_path(space, at["a"], at["b"], Ground(barred={at["x"]})).squares == [at["y"], at["b"]]
    assert cheapest_path(space, at["a"], at["b"], Ground({at["x"]}, known={at["x"], at["b"]})) is None


def test_cover_counts_only_from_its_far_side_and_not_from_beside():
    space, at = grid("a...+t..b", ".....c...")
    assert [space.is_covered(at["t"], at[each]) for each in "abc"] == [True, False, False]
    assert not space.is_covered(at["a"], at["t"])


def test_areas_have_their_shapes_and_stop_at_walls():
    space, at = grid(".....", ".....", "a.b#.", ".....", ".....")
    assert sorted(map(square_name, cone(space, at["a"], at["b"], 2))) == [
        "B2",
        "B3",
        "B4",
        "C1",
        "C2",
        "C3",
        "C4",
        "C5",
    ]
    assert list(map(square_name, line(space, at["a"], at["b"], 4))) == ["B3", "C3"]
    assert sorted(map(square_name, burst(space, at["b"], 1))) == ["B2", "B3", "B4", "C2", "C3", "C4", "D2", "D4"]


@pytest.mark.parametrize(
    ("row", "moved", "obstacle"), [("a.#.", 1, "wall"), ("a.b.", 1, "body"), ("a.O.", 2, "pit"), ("a..", 2, None)]
)
def test_a_shove_ends_at_a_wall_a_body_a_pit_or_the_edge(row, moved, obstacle):
    space, at = grid(row)
    result = shove(space, at["a"], (1, 0), 5, {at.get("b")})
    assert (len(result.squares), result.obstacle) == (moved, obstacle)


def test_room_is_found_on_the_same_side_of_a_wall():
    space, at = grid("x#abc")
    assert nearest_free(space, at["a"], {at["a"], at["b"]}) == at["c"]
    assert nearest_free(space, at["a"], {at["a"], at["b"], at["c"]}) == at["x"]


def test_squares_are_named_as_on_a_spreadsheet():
    assert [square_name(position_of(x, 4)) for x in (0, 25, 26, 99)] == ["A5", "Z5", "AA5", "CV5"]
