"""Walking in a battle: where a combatant can go, what it costs, and going there."""

from collections.abc import Mapping
from dataclasses import replace

from rules.battle.battle import Battle, LogEntry
from rules.battle.battle_rules import Stride
from rules.battle.battlefield import Battlefield
from rules.battle.state import CombatantState
from rules.play.actions import Action, Answers
from rules.play.actors import Scene
from rules.play.playbook import Changes, NotNow, carry_out, why_not
from rules.play.rolling import Dice
from rules.space.paths import Path, cheapest_path, reach
from rules.validation import Malformed
from rules.wording import counted

MOST_STRIDES = 30
"""Nobody is offered more in one move, even where they cost nothing."""


class Walk(Action):
    key, name, rolls = "move", "Move", False

    def __init__(self, costs: Mapping[str, int], words: str) -> None:
        self._costs, self.words = costs, words

    def costs(self, answers: Answers) -> Mapping[str, int]:
        return self._costs

    def perform(self, scene: Scene, answers: Answers) -> None:
        scene.conclude(self.words)


def move(battle: Battle, unit_id: str, to: int, path: Path | None = None) -> None:
    """Walk to a position and pay for it. Give `path` if a cheapest one has been found already."""
    walk, changes = _walked(battle, unit_id, to, path)
    battle.apply(changes, LogEntry(unit_id, changes.report, replace(changes.public_report, result=walk.words)))
    battle.resume()


def as_if_moved(battle: Battle, unit_id: str, to: int) -> Battle:
    """Copy the battle with a move made and paid for, but with nothing set off by it, to try an action from there."""
    _, changes = _walked(battle, unit_id, to)
    moved = battle.copy(battle.source)
    moved.unrevealed = battle.unrevealed
    moved.change(unit_id, changes.patches[unit_id])
    assert changes.battlefield
    moved.state.units[unit_id] = changes.battlefield.unit(unit_id)
    return moved


def walk_to(battle: Battle, unit_id: str, to: int) -> tuple[Walk, Mapping[str, int]]:
    walk, acts, _ = _way_to(battle, unit_id, to)
    return walk, acts


def destinations(battle: Battle, unit_id: str, most_strides: int = MOST_STRIDES) -> dict[int, int]:
    """Give the number of strides to each position that a combatant can move to just now, the nearest first."""
    rules, fighter, battlefield = battle.rules, battle[unit_id], battle.battlefield()
    stride, here = rules.stride(fighter), battlefield.position(unit_id)
    if stride.obstacle or stride.length < 1 or battle.state.units[unit_id].fled:
        return {}
    most = 0
    while most < most_strides and not _why_not_walk(battle, unit_id, *price_of(stride, most + 1)):
        most += 1
    grid, ground, taken = battlefield.grid, battlefield.ground(unit_id), battlefield.bodies()
    costs = reach(grid.aloft if stride.flies else grid, here, most * stride.length, ground)
    for there, _ in grid.steps(here) if most and stride.always_steps else ():
        if ground.known is None or there in ground.known:
            costs[there] = min(costs.get(there, stride.length), stride.length)
    return {
        to: -(-cost // stride.length)
        for to, cost in costs.items()
        if to != here and to not in taken and grid.is_floor(to) and not rules.move_obstacle(fighter, to, battlefield)
    }


def approach(battle: Battle, target: str, reach: int | None, places: Mapping[int, int]) -> int | None:
    """Pick the nearest of a combatant's `destinations` from which a target is within reach and in sight."""
    grid, there = battle.grid, battle.state.units[target].position
    near = (each for each in places if reach is None or grid.distance(each, there) <= reach)
    return next((each for each in near if grid.sees(each, there)), None)


def price_of(stride: Stride, strides: int) -> tuple[dict[str, int], dict[str, int]]:
    """Give what some strides take from pools, and from the turn's acts."""
    costs, acts = ({key: cost * strides for key, cost in each.items()} for each in (stride.costs, stride.acts))
    return costs, acts


def lacking(unit: CombatantState, acts: Mapping[str, int]) -> str:
    if not unit.acts:
        # Its turn began under a release that didn't count this game's acts.
        return ""
    short = next((key for key, cost in acts.items() if cost > unit.acts.get(key, 0)), None)
    if short is None:
        return ""
    return (
        f"That takes {counted(acts[short], f'{short} act')}, and this turn has {unit.acts.get(short) or 'none'} left."
    )


def spend_acts(battlefield: Battlefield, unit_id: str, acts: Mapping[str, int]) -> None:
    if acts:
        left = battlefield.unit(unit_id).acts
        battlefield.change_unit(unit_id, acts={key: max(count - acts.get(key, 0), 0) for key, count in left.items()})


def _walked(battle: Battle, unit_id: str, to: int, path: Path | None = None) -> tuple[Walk, Changes]:
    battle.require_nothing_waiting()
    battlefield, grid = battle.battlefield(), battle.grid
    if not grid.has(to) or to == battlefield.position(unit_id):
        where = f"position from 1 to {grid.width}" if grid.is_line else "square on the board"
        raise Malformed({"to": f"Choose another {where}."})
    walk, acts, path = _way_to(battle, unit_id, to, path)
    battlefield.go_along(unit_id, path.squares)
    spend_acts(battlefield, unit_id, acts)
    return walk, carry_out(battle.rules.playbook, [battle[unit_id]], walk, [{}], Dice(battle.source), battlefield)


def _way_to(battle: Battle, unit_id: str, to: int, path: Path | None = None) -> tuple[Walk, Mapping[str, int], Path]:
    unit, rules, battlefield = battle.state.units[unit_id], battle.rules, battle.battlefield()
    stride = rules.stride(battle[unit_id])
    if stride.obstacle or stride.length < 1 or unit.fled:
        raise NotNow(stride.obstacle or "You can't move.")
    path = path or _path(battlefield, unit_id, to, flies=stride.flies)
    if reason := rules.move_obstacle(battle[unit_id], to, battlefield):
        raise NotNow(reason)
    if stride.always_steps and path.cost > stride.length and to in dict(battle.grid.steps(unit.position)):
        path = Path([to], 1)
    costs, acts = price_of(stride, -(-path.cost // stride.length))
    if reason := _why_not_walk(battle, unit_id, costs, acts):
        raise NotNow(reason if battle.grid.is_line else f"It is {counted(path.cost, battle.step_word)} away. {reason}")
    return Walk(costs, f"{counted(path.cost, battle.step_word)}, to {battle.grid.name(to)}"), acts, path


def _path(battlefield: Battlefield, unit_id: str, to: int, *, flies: bool) -> Path:
    grid, here = battlefield.grid, battlefield.position(unit_id)
    if grid.is_line:
        return Path([to], abs(to - here))
    ground = battlefield.ground(unit_id)
    # This comes first, as any other reason would tell what lies in the fog.
    if ground.known is not None and to not in ground.known:
        raise NotNow(f"You haven't seen {grid.name(to)} yet.")
    if not grid.is_floor(to):
        raise NotNow(f"{grid.name(to)} is a {grid.terrain[to]}.")
    if other := battlefield.bodies().get(to):
        raise NotNow(f"{battlefield.unit(other).name} is standing there.")
    if (path := cheapest_path(grid.aloft if flies else grid, here, to, ground)) is None:
        raise NotNow(f"There is no way to {grid.name(to)}: walls, closed doors, pits or foes bar it.")
    return path


def _why_not_walk(battle: Battle, unit_id: str, costs: Mapping[str, int], acts: Mapping[str, int]) -> str:
    reason = why_not(battle.rules.playbook, battle[unit_id], Walk(costs, ""), {})
    return reason or lacking(battle.state.units[unit_id], acts)
