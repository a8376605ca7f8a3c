"""The battle as an effect sees it: who stands where, and what it can do beyond its targets' sheets."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from rules.battle.state import BattleState, CombatantState, Hazard, Judgement
from rules.documents import Document
from rules.fields import unused_key
from rules.play.combatants import Actor, Combatant
from rules.space.areas import heading
from rules.space.grid import grid_of, line_of
from rules.space.paths import Ground, nearest_free, path_into_reach, reach, to_last_stop, within_budget
from rules.space.shoves import Obstacle, shove


class Summons(NamedTuple):
    summoner: str
    name: str
    kind: str
    block: Document


class Collision(NamedTuple):
    """What ended a combatant's forced movement on a board."""

    unit: str
    obstacle: Obstacle
    squares_left: int
    other: str | None = None
    """This is whom they were thrown against."""


class Battlefield:
    """Like an `Actor`, this is a working copy. Nothing changes until the battle applies the finished action.

    Combatants are named by id. Lists of them leave out the hidden, whom an effect would give away.
    """

    def __init__(
        self, state: BattleState, combatant: Callable[[str], Combatant[Any]], health: str, length: int
    ) -> None:
        self.state, self.combatant, self.health = state, combatant, health
        self.grid = grid_of(state.board) if state.board else line_of(length)
        self.length = self.grid.width + self.grid.height if state.board else length
        """No two positions are further apart than this. On the line, it is also the last position."""
        self.collisions: list[Collision] = []
        self.actors: dict[str, Actor[Any]] = {}
        self.changed_units: dict[str, CombatantState] = {}
        self.hazards = dict(state.hazards)
        self.judgements: list[Judgement] = []
        self.summoned: list[Summons] = []
        self.dismissed: list[str] = []

    def __contains__(self, unit_id: object) -> bool:
        """Tell whether a combatant is still in the fight. One whom a note or a status names may have left."""
        return unit_id in self.state.units and not self.unit(str(unit_id)).fled

    def actor(self, unit_id: str) -> Actor[Any]:
        """Give the working copy of anyone in the fight, such as a bystander whom a splash reaches."""
        if unit_id not in self.actors:
            self.actors[unit_id] = Actor(self.combatant(unit_id))
        return self.actors[unit_id]

    def unit(self, unit_id: str) -> CombatantState:
        """Give a combatant's position, side and place in the order, to read."""
        return self.changed_units.get(unit_id) or self.state.units[unit_id]

    def change_unit(self, unit_id: str, **fields: Any) -> None:
        """Set any of a combatant's `CombatantState`, such as its `initiative`, `acts` or `side`."""
        if "side" in fields:
            fields = {"team": None} | fields
        self.changed_units[unit_id] = self.unit(unit_id).model_copy(update=fields)

    def is_standing(self, unit_id: str) -> bool:
        if actor := self.actors.get(unit_id):
            return actor.pools[self.health] > 0
        return self.combatant(unit_id).sheet.pools[self.health].current > 0

    def position(self, unit_id: str) -> int:
        return self.unit(unit_id).position

    def distance(self, first: str, second: str) -> int:
        return self.grid.distance(self.position(first), self.position(second))

    def where(self, unit_id: str) -> str:
        """Name a combatant's position, as in "7" on the line or "D5" on a board."""
        return self.grid.name(self.position(unit_id))

    def sees(self, first: str, second: str) -> bool:
        return self.grid.sees(self.position(first), self.position(second))

    def has_cover(self, target: str, attacker: str) -> bool:
        return self.grid.is_covered(self.position(target), self.position(attacker))

    def are_allies(self, first: str, second: str) -> bool:
        return self.unit(first).team_name == self.unit(second).team_name

    def bodies(self) -> dict[int, str]:
        """Find who stands in each square. On the line nobody is in the way, and anywhere the fallen aren't."""
        if self.grid.is_line:
            return {}
        units = ((key, self.unit(key)) for key in self.state.units)
        return {unit.position: key for key, unit in units if not (unit.hidden or unit.fled) and self.is_standing(key)}

    def ground(self, unit_id: str) -> Ground:
        """Say what limits a walk. Allies can be passed and foes can't, and the party keeps out of the fog."""
        board = self.state.board
        foes = {position for position, key in self.bodies().items() if not self.are_allies(unit_id, key)}
        is_fogbound = board and board.fog != "off" and self.unit(unit_id).side == "party"
        return Ground(foes, board.revealed_positions if board and is_fogbound else None)

    def with_room(self, unit_id: str, squares: Iterable[int]) -> list[int]:
        """Keep the squares that a combatant could choose to land on: floor that they know, with nobody else on it."""
        known, bodies = self.ground(unit_id).known, self.bodies()
        free = (each for each in squares if self.grid.is_floor(each) and bodies.get(each, unit_id) == unit_id)
        return [each for each in free if known is None or each in known]

    def standing_in(self, squares: Collection[int], *, fallen: bool = False) -> list[str]:
        """List those in an area, in the order that they joined the fight."""
        units = sorted((unit.arrival, key) for key, unit in self.state.units.items() if not unit.hidden and key in self)
        return [key for _, key in units if self.position(key) in squares and (fallen or self.is_standing(key))]

    def entered(self, unit_id: str, start: int) -> list[int]:
        """List the positions that a combatant has just entered, in order, on their way from `start`."""
        unit = self.unit(unit_id)
        if self.grid.is_line:
            step = 1 if unit.position > start else -1
            return list(range(start + step, unit.position + step, step))
        return unit.trail[1:] if unit.trail else [unit.position]

    def around(self, unit_id: str, reach: int | None = None, *, fallen: bool = False) -> list[str]:
        """List the others within reach of a combatant, the nearest first. `fallen` includes those who are down.

        Walls keep anyone out of a reach. With no reach, it lists everyone, seen or not.
        """
        found = [
            (distance, unit.arrival, key)
            for key, unit in self.state.units.items()
            if key != unit_id
            and not (unit.hidden or self.unit(key).fled)
            and (distance := self.distance(unit_id, key)) <= (self.length if reach is None else reach)
            and (fallen or self.is_standing(key))
            and (reach is None or self.sees(unit_id, key))
        ]
        return [key for *_, key in sorted(found)]

    def allies(self, unit_id: str, reach: int | None = None, *, fallen: bool = False) -> list[str]:
        return [key for key in self.around(unit_id, reach, fallen=fallen) if self.are_allies(unit_id, key)]

    def foes(self, unit_id: str, reach: int | None = None) -> list[str]:
        return [key for key in self.around(unit_id, reach) if not self.are_allies(unit_id, key)]

    def place(self, unit_id: str, position: int) -> int:
        """Put a combatant at a position, whatever lies between, or as near as there is room. Return how far that is."""
        start, end = self.position(unit_id), self.grid.clamped(position)
        if not self.grid.is_line and end != start:
            end = nearest_free(self.grid, end, self.bodies().keys() - {start})
        return self.go_along(unit_id, [end] if end != start else [])

    def go_along(self, unit_id: str, squares: Sequence[int]) -> int:
        """Move a combatant through these squares, asking nothing. Return how far from their start they end."""
        if not squares:
            return 0
        start = self.position(unit_id)
        earlier = self.unit(unit_id).trail if start != self.state.units[unit_id].position else None
        trail = None if self.grid.is_line else [*(earlier or [start]), *squares]
        self.change_unit(unit_id, position=squares[-1], trail=trail)
        return self.grid.distance(start, squares[-1])

    def walk(self, unit_id: str, towards: int, most: int, *, gap: int = 0) -> int:
        """Take a combatant up to so far along the cheapest path to a position, or to within `gap` of it."""
        grid, here, towards = self.grid, self.position(unit_id), self.grid.clamped(towards)
        ground, taken = self.ground(unit_id), self.bodies().keys() - {here}
        gap = max(gap, 1) if towards in taken or not grid.is_floor(towards) else gap

        def is_free(position: int) -> bool:
            return position not in taken

        squares = path_into_reach(grid, here, towards, gap, is_free, ground)
        return self.go_along(unit_id, to_last_stop(within_budget(grid, here, squares, most), is_free))

    def run_from(self, unit_id: str, other: str, most: int) -> int:
        """Walk a combatant as far from another as so many squares allow. Return how far they moved."""
        if self.grid.is_line:
            return self.push(unit_id, other, most)
        grid, here, there, taken = self.grid, self.position(unit_id), self.position(other), self.bodies()
        free = (each for each in reach(grid, here, most, self.ground(unit_id)) if each == here or each not in taken)
        return self.walk(unit_id, max(free, key=lambda each: grid.cost(each, there)), most)

    def heading(self, unit_id: str, other: str) -> tuple[int, int]:
        """Give the direction that leads a combatant away from another, across and down."""
        across, down = heading(self.position(other), self.position(unit_id))
        return (across, down) if across or down else (self.away(unit_id, other), 0)

    def away(self, unit_id: str, other: str) -> int:
        """Give the way along the line, 1 or -1, that leads a combatant from another. On one spot, it is their rear."""
        apart = heading(self.position(other), self.position(unit_id))[0]
        apart = apart or (1 if self.unit(unit_id).side == "foes" else -1)
        return 1 if apart > 0 else -1

    def push(self, unit_id: str, away_from: str, distance: int) -> int:
        """Force a combatant away from another or, by a negative distance, towards them. Return how far they moved."""
        if self.grid.is_line:
            return self.place(unit_id, self.position(unit_id) + distance * self.away(unit_id, away_from))
        across, down = self.heading(unit_id, away_from)
        return self.shove(unit_id, (across, down) if distance > 0 else (-across, -down), abs(distance), away_from)

    def shove(self, unit_id: str, direction: tuple[int, int], distance: int, by: str | None = None) -> int:
        """Force a combatant in a direction. What stops them, unless it is `by`, goes to `BattleRules.collided`."""
        bodies = self.bodies()
        squares, obstacle, at = shove(self.grid, self.position(unit_id), direction, distance, bodies)
        moved, other = self.go_along(unit_id, squares), bodies.get(at or 0) if obstacle == "body" else None
        if obstacle and not (other and other == by):
            self.collisions.append(Collision(unit_id, obstacle, distance - moved, other))
        return moved

    def pull(self, unit_id: str, towards: str, distance: int, *, gap: int = 0) -> int:
        """Move a combatant towards another, stopping `gap` short of them. Return how far they moved."""
        return self.push(unit_id, towards, -max(min(distance, self.distance(unit_id, towards) - gap), 0))

    def flee(self, unit_id: str) -> None:
        """Take a combatant out of the fight, unbeaten."""
        self.change_unit(unit_id, fled=True)

    def skip_next_turn(self, unit_id: str) -> None:
        self.change_unit(unit_id, last_turn=max(self.unit(unit_id).last_turn, self.state.round - 1) + 1)

    def add_hazard(self, hazard: Hazard) -> None:
        """Leave something on the field. `BattleRules.moved` sets it off, and deleting it from `hazards` ends it."""
        self.hazards[unused_key("hazard", self.hazards)] = hazard

    def ask_gm(
        self,
        actor: str,
        target: str | None,
        key: str,
        title: str,
        question: str,
        choices: Mapping[str, str],
        details: dict[str, int | str],
    ) -> None:
        self.judgements.append(
            Judgement(
                key=key,
                title=title,
                question=question,
                choices=list(choices.items()),
                actor=actor,
                target=target,
                details=details,
            )
        )

    def summon(self, summoner: str, name: str, block: Document, kind: str = "stat-block") -> None:
        """Bring a stat block in at the summoner's position and on their side. Their player plays it."""
        self.summoned.append(Summons(summoner, name, kind, block))

    def summons_of(self, summoner: str) -> list[str]:
        return [key for key, unit in self.state.units.items() if unit.summoner == summoner and key in self]

    def dismiss(self, unit_id: str) -> None:
        """Remove a summoned combatant."""
        self.dismissed.append(unit_id)
