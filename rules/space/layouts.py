"""Boards that are drawn as text, and the ready layouts in `layouts.toml`, which explains the marks."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rules.documents import Document
from rules.space.board import Board
from rules.validation import Malformed, parse

TERRAIN = {"#": "wall", "~": "rough", "o": "cover", "X": "pit"}
STARTS = {"P": "party", "F": "foes"}
DOORS = {"|": (0, 1), "-": (1, 0)}
"""How far each kind of door runs across and down, from its square's top left corner."""
FLOOR = "."


class Layout(NamedTuple):
    name: str
    description: str
    board: Board


@cache
def layouts() -> dict[str, Layout]:
    entries = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {key: Layout(each["name"], each["description"], drawn(each["map"])) for key, each in entries.items()}


def layout_board(key: str) -> Board:
    if key not in layouts():
        raise Malformed({"layout": f"There is no such layout. Choose from {', '.join(layouts())}."})
    return layouts()[key].board


def drawn(drawing: str) -> Board:
    rows = drawing.split()
    board: Document = {
        "width": len(rows[0]) if rows else 0,
        "height": len(rows),
        "cells": {},
        "doors": {},
        "starts": {},
    }
    for y, row in enumerate(rows):
        if len(row) != board["width"]:
            raise Malformed({"map": f"Row {y + 1} has {len(row)} squares, and the first has {board['width']}."})
        for x, mark in enumerate(row):
            if mark in TERRAIN:
                board["cells"][f"{x},{y}"] = TERRAIN[mark]
            elif mark in STARTS:
                board["starts"][STARTS[mark]] = [x, y]
            elif mark in DOORS:
                across, down = DOORS[mark]
                board["doors"][f"d{len(board['doors']) + 1}"] = {"ends": [[x, y], [x + across, y + down]]}
            elif mark != FLOOR:
                raise Malformed({"map": f"Row {y + 1} has “{mark}”, which stands for nothing."})
    return parse(Board, board, ("map",))
