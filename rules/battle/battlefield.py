"""The battle as an effect sees it: who stands where, and what it can do beyond its targets' sheets."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from rules.battle.state import BattleState, CombatantState, Hazard, Judgement
from rules.documents import Document
from rules.fields import unused_key
from rules.play.combatants import Actor, Combatant


class Summons(NamedTuple):
    summoner: str
    name: str
    kind: str
    block: Document


class Battlefield:
    """Like an `Actor`, this is a working copy. Nothing changes until the battle applies the finished action.

    Combatants are named by id. Lists of them leave out the hidden, whom an effect would give away.
    """

    def __init__(
        self, state: BattleState, combatant: Callable[[str], Combatant[Any]], health: str, length: int
    ) -> None:
        self.state, self.combatant, self.health, self.length = state, combatant, health, length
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
        self.changed_units[unit_id] = self.unit(unit_id).model_copy(update=fields)

    def is_standing(self, unit_id: str) -> bool:
        if actor := self.actors.get(unit_id):
            return actor.pools[self.health] > 0
        return self.combatant(unit_id).sheet.pools[self.health].current > 0

    def position(self, unit_id: str) -> int:
        return self.unit(unit_id).position

    def distance(self, first: str, second: str) -> int:
        return abs(self.position(first) - self.position(second))

    def are_allies(self, first: str, second: str) -> bool:
        return self.unit(first).side == self.unit(second).side

    def around(self, unit_id: str, reach: int | None = None, *, fallen: bool = False) -> list[str]:
        """List the others within reach of a combatant, the nearest first. `fallen` includes those who are down."""
        found = [
            (distance, unit.arrival, key)
            for key, unit in self.state.units.items()
            if key != unit_id
            and not (unit.hidden or self.unit(key).fled)
            and (distance := self.distance(unit_id, key)) <= (self.length if reach is None else reach)
            and (fallen or self.is_standing(key))
        ]
        return [key for *_, key in sorted(found)]

    def allies(self, unit_id: str, reach: int | None = None, *, fallen: bool = False) -> list[str]:
        return [key for key in self.around(unit_id, reach, fallen=fallen) if self.are_allies(unit_id, key)]

    def foes(self, unit_id: str, reach: int | None = None) -> list[str]:
        return [key for key in self.around(unit_id, reach) if not self.are_allies(unit_id, key)]

    def place(self, unit_id: str, position: int) -> int:
        """Put a combatant at a position, or as near as the line allows. Return how far they moved."""
        start, end = self.position(unit_id), max(min(position, self.length), 1)
        if end != start:
            self.change_unit(unit_id, position=end)
        return abs(end - start)

    def away(self, unit_id: str, other: str) -> int:
        """Give the direction, 1 or -1, that leads a combatant away from another. On one spot, it is to their rear."""
        apart = self.position(unit_id) - self.position(other) or (1 if self.unit(unit_id).side == "foes" else -1)
        return 1 if apart > 0 else -1

    def push(self, unit_id: str, away_from: str, distance: int) -> int:
        """Move a combatant away from another, until the line ends. Return how far they moved."""
        return self.place(unit_id, self.position(unit_id) + distance * self.away(unit_id, away_from))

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
