"""What each strike and aid is worth to a combatant just now, as the damage that it would spare their side."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.battle.battle import Battle
from rules.battle.repertoire import Rated, RatedAid, RatedStrike, Repertoire

MOST_WEIGHED = 12
"""Only this many of the nearest foes are weighed, and as many allies."""
LEAST_THREAT = 0.3
"""Even one who can't attack just now counts as this share of their side's average threat."""
DETOUR = 4
"""Getting a target in sight is taken to need this many more squares."""
FELLING = 0.3
"""This share of a foe's worth comes only with the blow that fells them."""


class Weights(NamedTuple):
    hindering: float = 1
    own_aid: float = 1
    allies_aid: float = 1
    own_harm: float = 1
    thrift: float = 0.5
    """Spending all of a pool that doesn't come back divides an action's worth by one more than this."""


TEMPERAMENTS = {
    None: Weights(),
    "reckless": Weights(hindering=0, own_aid=0, allies_aid=0, own_harm=0, thrift=0),
    "cautious": Weights(hindering=1.5, own_aid=3, own_harm=3, thrift=1),
    "guardian": Weights(hindering=1.5, allies_aid=3),
}


class Candidate(NamedTuple):
    worth: float
    option: Rated
    targets: Sequence[str]
    short_by: int
    """The first target is this far out of reach."""


class Other(NamedTuple):
    distance: int
    arrival: int
    id: str
    position: int
    health: int
    full_health: int
    repertoire: Repertoire
    is_in_sight: bool


class Outlook:
    """One combatant's view of the fight, before one action."""

    def __init__(self, battle: Battle, unit_id: str, only_targets: Sequence[str] | None) -> None:
        unit, self.health = battle.state.units[unit_id], battle.rules.playbook.health
        self.battle, self.id, self.own = battle, unit_id, Repertoire.of(battle, unit_id)
        self.weights, self.only_targets = TEMPERAMENTS[unit.temperament], only_targets
        self.resources = {key: pool.current for key, pool in battle[unit_id].sheet.pools.items()} | unit.acts
        self.grid = battle.grid
        self.least_spread = battle.rules.least_spread if battle.state.board else 0
        self._discounts: dict[bytes, float] = {}

    def candidates(self) -> list[Candidate]:
        self.foes, self.allies = self._sides()
        if not self.foes:
            return []
        self.threats = _with_floor([foe.repertoire.threat(self.own) for foe in self.foes])
        self.strengths = _with_floor([ally.repertoire.threat(self.foes[0].repertoire) for ally in self.allies])
        ours = sum(each for each, ally in zip(self.strengths, self.allies, strict=True) if ally.health > 0) or 1
        self.rounds_left = max(sum(foe.health for foe in self.foes) / ours, 1)
        self.exchange = sum(self.threats) / ours
        """A point of damage that our side deals spares it this much."""
        return [*self._strikes(), *(self._aids() if self.only_targets is None else ())]

    def _sides(self) -> tuple[list[Other], list[Other]]:
        battle, units = self.battle, self.battle.state.units
        here, team, grid = units[self.id].position, units[self.id].team_name, self.grid
        foes, allies = [], []
        for key, unit in units.items():
            if unit.fled or (unit.hidden and key != self.id):
                continue
            pool = battle.members[key].fighter.sheet.pools[self.health]
            is_foe = unit.team_name != team if self.only_targets is None else key in self.only_targets
            row = grid.distance(here, unit.position), -1 if key == self.id else unit.arrival, key, unit.position
            if is_foe and pool.current > 0:
                foes.append((*row, pool.current, pool.maximum.value))
            elif unit.team_name == team and not is_foe:
                allies.append((*row, pool.current, pool.maximum.value))
        foes, allies = sorted(foes)[:MOST_WEIGHED], sorted(allies)[:MOST_WEIGHED]
        return (
            [Other(*each, Repertoire.of(battle, each[2]), grid.sees(here, each[3])) for each in foes],
            [Other(*each, Repertoire.of(battle, each[2]), grid.sees(here, each[3])) for each in allies],
        )

    def _strikes(self) -> list[Candidate]:
        found = []
        for foe, threat in zip(self.foes, self.threats, strict=True):
            for strike in self.own.strikes(foe.repertoire):
                if (discount := self._discount(strike)) and not (
                    strike.catches_allies and self._endangers(strike, foe)
                ):
                    found.append((discount * self._harm(strike, foe, threat), strike, foe))
        return _grouped(found, self._is_near)

    def _harm(self, strike: RatedStrike, foe: Other, threat: float) -> float:
        damage, fells = strike.against(foe.health)
        worth = ((1 - FELLING) * damage / foe.health + FELLING * fells) * self.rounds_left / (1 - FELLING)
        if strike.hinders:
            worth += self.weights.hindering * (1 - fells) * min(strike.hinders, self.rounds_left)
        risk = (strike.recoil if foe.distance <= 1 else 0) + sum(
            cost for key, cost in strike.scarce if key == self.health
        )
        # Whatever the risk, an attack is better than standing idle.
        return max(threat * worth - self.weights.own_harm * risk, 0.01 * threat * worth)

    def _endangers(self, strike: RatedStrike, foe: Other) -> bool:
        spread = strike.spread or 0
        return any(ally.health > 0 and self._is_near(ally, foe, spread) for ally in self.allies)

    def _is_near(self, first: Other, second: Other, spread: int) -> bool:
        is_in_range = self.grid.distance(first.position, second.position) <= max(spread, self.least_spread)
        return is_in_range and self.grid.sees(first.position, second.position)

    def _aids(self) -> list[Candidate]:
        found = []
        for ally, strength in zip(self.allies, self.strengths, strict=True):
            is_self = ally.id == self.id
            weight = self.weights.own_aid if is_self else self.weights.allies_aid
            for aid in self.own.aids(None if is_self else ally.repertoire) if weight else ():
                if (discount := self._discount(aid)) and not self._helps_a_foe(aid, ally):
                    found.append((weight * discount * self._help(aid, ally, strength), aid, ally))
        return _grouped(found, self._is_near)

    def _helps_a_foe(self, rated: RatedAid, ally: Other) -> bool:
        return rated.aid.catches_foes and any(
            foe.health < foe.full_health and self._is_near(foe, ally, rated.aid.spread or 0) for foe in self.foes
        )

    def _help(self, rated: RatedAid, ally: Other, strength: float) -> float:
        aid, turn = rated.aid, strength * self.exchange
        healing = min(aid.healing, ally.full_health - ally.health)
        if ally.health <= 0:
            return healing + turn * min(self.rounds_left, 2) if aid.revives and healing > 0 else 0
        if aid.only_revives:
            return 0
        # Health matters most to one who would otherwise fall before the fight is won.
        share_left = ally.health / max(ally.full_health, 1)
        urgency = 1.5 if share_left <= 0.3 else 1 if share_left <= 0.5 else 0.4
        worth = urgency * healing if 2 * healing >= aid.healing or share_left <= 0.3 else 0
        return worth + turn * aid.boosts * min((self.rounds_left - 1) / 2, 1)

    def _discount(self, option: Rated) -> float:
        """Give the share of an option's worth that is left after its lasting costs, or 0 if it can't be paid for."""
        discount = self._discounts.get(option.key)
        if discount is None:
            resources = self.resources
            if any(cost > resources.get(key, 0) - (key == self.health) for key, cost in option.costs):
                discount = 0.0
            else:
                spent = sum(cost / resources[key] for key, cost in option.scarce)
                discount = 1 / (1 + self.weights.thrift * (spent + (1 / option.uses if option.uses else 0)))
            self._discounts[option.key] = discount
        return discount


def _with_floor(threats: list[float]) -> list[float]:
    floor = LEAST_THREAT * sum(threats) / max(len(threats), 1) or 1
    return [max(threat, floor) for threat in threats]


def _grouped(
    found: Sequence[tuple[float, Rated, Other]], is_near: Callable[[Other, Other, int], bool]
) -> list[Candidate]:
    """Make a candidate of each option at each first target, with the further targets that it could take in."""
    wide: dict[bytes, list[tuple[float, Other]]] = {}
    for worth, option, target in found:
        if option.most_targets > 1 and worth > 0:
            wide.setdefault(option.key, []).append((worth, target))
    for targets in wide.values():
        targets.sort(key=lambda each: -each[0])
    candidates = []
    for worth, option, first in found:
        if worth <= 0:
            continue
        total, ids, short_by = worth, [first.id], max(first.distance - option.reach, 0)
        if not first.is_in_sight:
            # The way round a wall is a guess until it is walked.
            short_by += DETOUR
        for more, other in wide.get(option.key, ()):
            in_spread = option.spread is None or is_near(other, first, option.spread)
            in_reach = other.distance <= option.reach + short_by
            if other is not first and in_spread and in_reach and len(ids) < option.most_targets:
                total += more
                ids.append(other.id)
        candidates.append(Candidate(total, option, ids, short_by))
    return candidates
