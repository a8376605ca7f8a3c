from rules.space.board import Board
from rules.space.grid import Grid
from rules.space.squares import position_of

MARKS = {"#": "wall", "~": "rough", "+": "cover", "O": "pit"}


def drawn(*rows, **more):
    """Makes a board from a drawing, and gives the position of each letter in it."""
    marked = [(x, y, mark) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "."]
    cells = {f"{x},{y}": MARKS[mark] for x, y, mark in marked if mark in MARKS}
    board = Board(width=len(rows[0]), height=len(rows), cells=cells, **more)
    return board, {mark: position_of(x, y) for x, y, mark in marked if mark not in MARKS}


def grid(*rows, **more):
    board, letters = drawn(*rows, **more)
    return Grid(board), letters


def random_board(random, width=12, height=10, solid=14, walls=5):
    def point():
        # Many lie on corners and centres, where the hard cases are.
        step = random.choice([1, 1, 0.5, 0.01])
        return [round(random.uniform(0, side) / step) * step for side in (width, height)]

    def wall():
        x, y = point()
        near = [min(max(each + random.choice([-3, -1, 0, 0, 1, 2, 0.37]), 0), 100) for each in (x, y)]
        return [[x, y], near]

    kinds = ["wall"] * solid + ["rough", "cover", "pit"] * (solid // 4)
    return Board(
        width=width,
        height=height,
        cells={f"{random.randrange(width)},{random.randrange(height)}": kind for kind in kinds},
        walls=[wall() for _ in range(walls)],
        doors={f"d{n}": {"ends": wall(), "open": random.random() < 0.5} for n in range(2)},
        diagonals=random.choice(["one", "alternating", "two"]),
    )
