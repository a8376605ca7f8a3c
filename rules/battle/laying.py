"""Putting a battle on a board, or on another."""

from rules.battle.battle import Battle
from rules.space.board import Board, Door
from rules.space.paths import nearest_free
from rules.space.segments import gap, segment_of

ARMS_REACH = 1.25
"""This is in squares, from the middle of one's own. A door from a map file needn't lie on the grid."""


def lay(battle: Battle, board: Board | None, *, afresh: bool = False) -> None:
    """Change the board. Everyone stays where they are if they can, unless it is `afresh` or the line is left or met."""
    state = battle.state
    afresh, state.board = afresh or (board is None) != (state.board is None), board
    grid, units = battle.grid, sorted(state.units.values(), key=lambda unit: unit.arrival)
    displaced = [unit for unit in units if afresh or not grid.has(unit.position) or unit.position in grid.solid]
    wanted = [grid.clamped(unit.position) for unit in displaced]
    for unit in displaced:
        unit.position, unit.trail = 0, None
    for unit, near in zip(displaced, wanted, strict=True):
        taken = {each.position for each in units}
        unit.position = battle.starting_position(unit.side) if afresh else nearest_free(grid, near, taken)
    state.hazards = {key: each for key, each in state.hazards.items() if not afresh and grid.has(each.position)}


def gather_at(battle: Battle, unit_id: str, position: int) -> None:
    """Put a combatant as near to a position as there is room."""
    units = battle.state.units
    taken = () if battle.grid.is_line else {unit.position for key, unit in units.items() if key != unit_id}
    units[unit_id].position = nearest_free(battle.grid, position, taken)


def can_reach_door(battle: Battle, unit_id: str, door: Door) -> bool:
    """Tell whether a combatant who isn't held fast stands within arm's reach of a door."""
    is_free = battle.is_standing(unit_id) and battle.rules.stride(battle[unit_id]).length > 0
    return is_free and gap(battle.state.units[unit_id].position, segment_of(door.ends)) <= ARMS_REACH
