"""A square's number, its coordinates and its name.

The rules know a square by one number, its position. The top row's are 1, 2, 3 and so on, as on the line.
"""

from string import ascii_uppercase

ROW = 1000
"""The square below another has a position this much higher."""
Square = tuple[int, int]


def position_of(x: int, y: int) -> int:
    return y * ROW + x + 1


def square_of(position: int) -> Square:
    y, x = divmod(position - 1, ROW)
    return x, y


def position_of_cell(key: str) -> int:
    x, y = key.split(",")
    return position_of(int(x), int(y))


def column_name(x: int) -> str:
    first, last = divmod(x, len(ascii_uppercase))
    return (column_name(first - 1) if first else "") + ascii_uppercase[last]


def square_name(position: int) -> str:
    """Name a square as players say it, such as "D5"."""
    x, y = square_of(position)
    return f"{column_name(x)}{y + 1}"
