"""Where an automatic turn walks: into reach, away from a fright, and behind cover."""

from itertools import takewhile

from rules.battle.battle import Battle
from rules.battle.movement import destinations, move
from rules.play.playbook import NotNow
from rules.space.grid import HALVES
from rules.space.paths import Path, path_into_reach, straight_path, to_last_stop, within_budget

ROUND_A_BODY = 6 * HALVES
"""Someone in the way is worth this much of a detour. If there is none, the walker comes up behind and waits."""


def close_in(battle: Battle, unit_id: str, target: str, reach: int, most: int) -> bool:
    """Walk up to `most` squares towards a place from which the target is within reach and in sight."""
    battlefield, grid = battle.battlefield(), battle.grid
    here, there = battlefield.position(unit_id), battlefield.position(target)
    if grid.is_line:
        battlefield.pull(unit_id, target, most, gap=reach)
        return _go(battle, unit_id, battlefield.position(unit_id))
    ground, bodies, reach = battlefield.ground(unit_id), battlefield.bodies(), min(reach, grid.width + grid.height)
    crossed = grid.aloft if battle.rules.stride(battle[unit_id]).flies else grid
    hopeful = ground._replace(barred=(there,), tolls=dict.fromkeys(bodies, ROUND_A_BODY))
    path = path_into_reach(crossed, here, there, reach, lambda each: each == here or grid.is_floor(each), hopeful)
    # The rules may allow a single step that costs more than the walker has.
    squares = within_budget(crossed, here, path, most) or path[:1]
    clear = takewhile(lambda each: each not in ground.barred, squares)
    squares = to_last_stop(clear, lambda each: each not in bodies and grid.is_floor(each))
    if not (squares and _go(battle, unit_id, squares[-1], straight_path(crossed, here, squares))):
        return False
    board, unit = battle.state.board, battle.state.units.get(unit_id)
    if board and unit and not (unit.hidden or board.is_revealed(unit.position)):
        # A chase gives the chaser away. In the fog it would get no further turn.
        battle.state.board = board.with_revealed({*board.revealed_positions, unit.position})
    return True


def retreat(battle: Battle, unit_id: str, away_from: str, most: int) -> bool:
    battlefield = battle.battlefield()
    battlefield.run_from(unit_id, away_from, most)
    return _go(battle, unit_id, battlefield.position(unit_id))


def take_cover(battle: Battle, unit_id: str) -> bool:
    """Spend what is left of a turn on getting behind cover, if the nearest foe is at a distance and stays in sight."""
    battlefield, grid = battle.battlefield(), battle.grid
    foes = battlefield.foes(unit_id, grid.width + grid.height)
    if not foes or battlefield.distance(unit_id, foes[0]) <= 1 or battlefield.has_cover(unit_id, foes[0]):
        return False
    here, there = battlefield.position(unit_id), battlefield.position(foes[0])
    apart, near = grid.distance(here, there), 2 + battle.rules.stride(battle[unit_id]).length
    if not any(grid.distance(here, each) <= near for each in grid.cover):
        return False
    for position in destinations(battle, unit_id, most_strides=1):
        is_no_further = grid.distance(position, there) <= apart
        if is_no_further and grid.is_covered(position, there) and grid.sees(position, there):
            return _go(battle, unit_id, position)
    return False


def _go(battle: Battle, unit_id: str, to: int, path: Path | None = None) -> bool:
    if to == battle.state.units[unit_id].position:
        return False
    try:
        move(battle, unit_id, to, path)
    except NotNow:
        return False
    return True
