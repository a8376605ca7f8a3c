"""What the page draws of a board. It is made from one role's view, and so holds no secret."""

import re
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import NamedTuple, get_args
from zlib import crc32

from campaigns.encounters.outlines import lines, outline
from campaigns.encounters.shapes import BoardView, CombatantView, EncounterView
from questhall.http.memory_cache import MemoryCache, digest
from rules.space.board import Terrain
from rules.space.segments import segment_of, touched
from rules.space.squares import Square, column_name, position_of, position_of_cell, square_name, square_of

# The stylesheet has a class for each of these, and for the two sides.
TEAM_COLOURS = ("amber", "violet", "lime", "pink", "aqua", "chalk")
# Where those who share a square stand, from its centre.
CORNERS = ((-0.2, -0.2), (0.2, 0.2), (0.2, -0.2), (-0.2, 0.2))
SHARING_SIZE = 0.64


class Ground(NamedTuple):
    digest: str
    """The page draws the ground again only when this changes."""
    terrain: dict[Terrain, str]
    walls: str
    fog: str


_GROUNDS = MemoryCache[Ground](1, lambda ground: 1000 + len(repr(ground)))


class DoorShape(NamedTuple):
    id: str
    open: bool
    ends: list[list[float]]
    leaf: str
    squares: list[str]
    """These are the names of the squares that it lies between."""


class Token(NamedTuple):
    unit: CombatantView
    x: float
    y: float
    size: float
    was_aimed_at: bool
    """Whether the latest action in the log was aimed at it."""


class Band(NamedTuple):
    """The squares that cost the same to move to."""

    cost: str
    path: str
    label_at: Square


class Drawing(NamedTuple):
    columns: list[str]
    ground: Ground
    doors: list[DoorShape]
    tokens: list[Token]
    colours: dict[str, str]
    """By team."""
    revealed_box: tuple[int, int, int, int]
    """The left, top, width and height of what the fog has left."""


def draw(encounter: EncounterView, latest_title: str) -> Drawing | None:
    board = encounter.board
    if board is None:
        return None
    return Drawing(
        [column_name(x) for x in range(board.width)],
        _GROUNDS.get_or_set(digest(board), lambda: _ground(board)),
        [_door(board, key) for key in board.doors],
        sorted(_tokens(encounter.combatants, latest_title), key=lambda token: token.unit.id == encounter.turn),
        _colours(encounter.combatants),
        _revealed_box(board),
    )


def name_at(at: Sequence[int]) -> str:
    return square_name(position_of(*at))


def bands(costs: Mapping[int, str], start: Sequence[int], width: int) -> list[Band]:
    """Group destinations by their cost. The labels run towards the board's wider side, on two rows in turn."""
    (x0, y0), by_cost = start, dict[str, list[Square]]()
    for position, cost in costs.items():
        by_cost.setdefault(cost, []).append(square_of(position))
    ahead = 1 if 2 * x0 < width else -1

    def label_at(squares: list[Square], row: int) -> Square:
        return min(squares, key=lambda square: (abs(square[1] - row), -ahead * square[0]))

    rows = cycle((y0 - 1, y0 + 1))
    return [Band(cost, outline(squares), label_at(squares, next(rows))) for cost, squares in by_cost.items()]


def _ground(board: BoardView) -> Ground:
    squares: dict[Terrain, list[Square]] = {kind: [] for kind in get_args(Terrain)}
    for key, kind in board.cells.items():
        squares[kind].append(square_of(position_of_cell(key)))
    rows = (board.revealed.get(str(y), "").ljust(board.width, "0") for y in range(board.height))
    dark = ((x, y) for y, row in enumerate(rows) for x in range(board.width) if row[x] == "0")
    terrain = {kind: outline(each) for kind, each in squares.items()}
    walls, fog = lines(board.walls), "" if board.fog == "off" else outline(dark)
    return Ground(digest(board.width, board.height, board.picture, terrain, walls, fog)[:12], terrain, walls, fog)


def _revealed_box(board: BoardView) -> tuple[int, int, int, int]:
    rows = {int(y): row for y, row in board.revealed.items() if "1" in row}
    if board.fog == "off" or not rows:
        return 0, 0, board.width, board.height
    left, right = min(row.index("1") for row in rows.values()), max(row.rindex("1") for row in rows.values())
    return left, min(rows), right - left + 1, max(rows) - min(rows) + 1


def _door(board: BoardView, key: str) -> DoorShape:
    door = board.doors[key]
    (x1, y1), (x2, y2) = door.ends
    across, down = x2 - x1, y2 - y1
    # An open door stands ajar on its hinge.
    tip = [round(x1 + 0.3 * across - 0.7 * down, 2), round(y1 + 0.3 * down + 0.7 * across, 2)]
    middle = [x1 + across / 2, y1 + down / 2]
    beside = [each for each in touched(segment_of([middle, middle])) if _is_on(board, each)]
    leaf = lines([[[x1, y1], tip] if door.open else door.ends])
    return DoorShape(key, door.open, door.ends, leaf, [square_name(each) for each in beside])


def _is_on(board: BoardView, position: int) -> bool:
    x, y = square_of(position)
    return x < board.width and y < board.height


def _tokens(combatants: Sequence[CombatantView], latest_title: str) -> list[Token]:
    by_square: dict[Square, list[CombatantView]] = {}
    for each in combatants:
        if each.at and not each.fled:
            by_square.setdefault((each.at[0], each.at[1]), []).append(each)
    # The log keeps its targets only as names, as in "Blast at Imp, Ogre and Wren".
    aimed_at, tokens = re.split(", | and | at ", latest_title)[1:], []
    for (x, y), sharing in by_square.items():
        for place, each in enumerate(sharing):
            (across, down), size = (CORNERS[place % len(CORNERS)], SHARING_SIZE) if sharing[1:] else ((0, 0), 1)
            tokens.append(Token(each, x + 0.5 + across, y + 0.5 + down, size, each.name in aimed_at))
    # A steady order lets the page keep each token's element as it moves.
    return sorted(tokens, key=lambda token: token.unit.id)


def _colours(combatants: Sequence[CombatantView]) -> dict[str, str]:
    """Go by a team's name, so that it has the same colour for everyone, unless another has taken that."""
    colours = {"party": "party", "foes": "foes"}
    for team in sorted({each.team for each in combatants} - colours.keys()):
        first = crc32(team.encode()) % len(TEAM_COLOURS)
        choices = TEAM_COLOURS[first:] + TEAM_COLOURS[:first]
        colours[team] = next((each for each in choices if each not in colours.values()), choices[0])
    return colours
