"""Squares and walls as SVG path data, in which one square is one unit."""

from collections.abc import Iterable, Sequence

from rules.space.squares import Square


def outline(squares: Iterable[Square]) -> str:
    """Trace the border of any set of squares, so that one path draws them all."""
    inside = set(squares)
    # Each edge runs clockwise round its square, so the border of a hole runs the other way and stays unfilled.
    edges: dict[Square, list[Square]] = {}
    for x, y in sorted(inside):
        if (x, y - 1) not in inside:
            edges.setdefault((x, y), []).append((x + 1, y))
        if (x + 1, y) not in inside:
            edges.setdefault((x + 1, y), []).append((x + 1, y + 1))
        if (x, y + 1) not in inside:
            edges.setdefault((x + 1, y + 1), []).append((x, y + 1))
        if (x - 1, y) not in inside:
            edges.setdefault((x, y + 1), []).append((x, y))
    return "".join(_loop(edges, corner) for corner, onward in edges.items() for _ in tuple(onward) if onward)


def lines(segments: Iterable[Sequence[Sequence[float]]]) -> str:
    return "".join(f"M{x1:g} {y1:g}L{x2:g} {y2:g}" for (x1, y1), (x2, y2) in segments)


def _loop(edges: dict[Square, list[Square]], start: Square) -> str:
    """Follow edges until they come back, using them up."""
    here, moves = start, ["M{} {}".format(*start)]
    while edges[here]:
        there = edges[here].pop()
        move = f"H{there[0]}" if there[1] == here[1] else f"V{there[1]}"
        if moves[-1][0] == move[0]:
            moves.pop()
        moves.append(move)
        here = there
    return "".join(moves) + "z"
