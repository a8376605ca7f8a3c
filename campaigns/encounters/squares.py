"""Squares as the API writes them, and as the rules number them."""

from rules.battle.battle import Battle
from rules.space.squares import position_of, square_of
from rules.validation import Malformed


def coordinates(battle: Battle, position: int) -> list[int]:
    return list(square_of(position)) if battle.state.board else [position - 1, 0]


def column(battle: Battle, position: int) -> int:
    """Give the API's `position`. On a board it is the column, counted from 1, for clients that know only the line."""
    return coordinates(battle, position)[0] + 1


def position_at(battle: Battle, unit: str, place: int | list[int], field: str) -> int:
    """Read a square, or a `position` in the combatant's own row."""
    grid = battle.grid
    x, y = place if isinstance(place, list) else (place - 1, coordinates(battle, battle.state.units[unit].position)[1])
    if not (0 <= x < grid.width and 0 <= y < grid.height):
        within = f"from [0, 0] to [{grid.width - 1}, {grid.height - 1}]" if isinstance(place, list) else ""
        raise Malformed({field: f"Must be {within or f'from 1 to {grid.width}'}."})
    return position_of(x, y)
