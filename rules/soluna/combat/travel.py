"""Crossing a board by a jump, a tumble or a dash, in a straight line."""

from rules.battle.battlefield import Battlefield
from rules.space.areas import ray


# Ruling: crossing-a-board.
def dash(
    battlefield: Battlefield, unit_id: str, way: tuple[int, int], spaces: int, *, past_foes: bool, over_pits: bool
) -> int:
    """Go as far as there is a free square to stop in. The check has paid for rough ground. Return how far that is."""
    grid, start, ground = battlefield.grid, battlefield.position(unit_id), battlefield.ground(unit_id)
    squares: list[int] = []
    for position in ray(grid, start, *way):
        is_barred = (position in ground.barred and not past_foes) or not (over_pits or grid.is_floor(position))
        is_known = ground.known is None or position in ground.known
        is_open = grid.is_open(squares[-1] if squares else start, position)
        if grid.distance(start, position) > spaces or is_barred or not (is_known and is_open):
            break
        squares.append(position)
    taken = battlefield.bodies()
    while squares and (squares[-1] in taken or not grid.is_floor(squares[-1])):
        squares.pop()
    return battlefield.go_along(unit_id, squares)
