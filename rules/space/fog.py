"""What sight reveals of a board, and the board as it is without what the fog still covers."""

from collections.abc import Container, Iterator
from functools import lru_cache

from rules.space.board import Board, Starts
from rules.space.grid import Grid
from rules.space.segments import segment_of, touched
from rules.space.sight import visible_from
from rules.space.squares import ROW, position_of_cell, square_of

AROUND = [across + down for across in (-1, 0, 1) for down in (-ROW, 0, ROW)]
Ends = list[list[float]]


@lru_cache(maxsize=128)
def revealed_from(grid: Grid, origin: int) -> frozenset[int]:
    """Add to what is in sight the wall squares that border it, most of whose centres lie behind their neighbours."""
    seen = visible_from(grid, origin)
    floor = seen - grid.solid
    return frozenset(seen | {wall for wall in grid.solid if any(wall + step in floor for step in AROUND)})


def without_the_unseen(board: Board) -> Board:
    return _without_the_unseen(board.model_dump_json()) if board.fog != "off" else board.changed(starts=Starts())


@lru_cache(maxsize=8)
def _without_the_unseen(document: str) -> Board:
    board = Board.model_validate_json(document)
    known = board.revealed_positions
    return board.changed(
        cells={key: kind for key, kind in board.cells.items() if position_of_cell(key) in known},
        walls=[piece for ends in board.walls for piece in _seen_pieces(ends, known)],
        doors={key: door for key, door in board.doors.items() if any(_seen_pieces(door.ends, known))},
        starts=Starts(),
    )


def _seen_pieces(ends: Ends, known: Container[int]) -> Iterator[Ends]:
    """Cut a wall down to its stretches in or beside revealed squares, as its whole length would map the dark."""
    spans: list[list[float]] = []
    for low, high in sorted(_span(ends, each) for each in touched(segment_of(ends)) if each in known):
        if low < high and spans and low <= spans[-1][1] + 1e-9:
            spans[-1][1] = max(spans[-1][1], high)
        elif low < high:
            spans.append([low, high])
    (x1, y1), (x2, y2) = ends
    for span in spans:
        yield [[round(x1 + share * (x2 - x1), 2), round(y1 + share * (y2 - y1), 2)] for share in span]


def _span(ends: Ends, position: int) -> tuple[float, float]:
    """Find how far along a segment it enters and leaves a square."""
    low, high = 0.0, 1.0
    for start, end, edge in zip(*ends, square_of(position), strict=True):
        if start != end:
            first, second = sorted(((edge - start) / (end - start), (edge + 1 - start) / (end - start)))
            low, high = max(low, first), min(high, second)
    return low, high
