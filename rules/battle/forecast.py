"""Fights a battle many times over, by its own rules and with the tactic, to estimate how it will go."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import zip_longest
from math import sqrt
from random import Random
from typing import Any

from rules.battle.actions import resume_declared
from rules.battle.battle import Battle
from rules.battle.tactic import play_turn
from rules.play.playbook import NotNow
from rules.play.rolling import Source

FIGHTS = 1000
MOST_ROUNDS = 50
"""A fight that lasts this many more rounds has no winner."""
MOST_TURNS = 25_000
"""A forecast stops after this many turns in all, so one of long fights has a wider margin."""
LONGEST_CAUSE = 40
Z_95 = 1.96


@dataclass
class Tally:
    fights: int = 0
    won: int = 0
    undecided: int = 0
    rounds: int = 0
    falls: dict[str, int] = field(default_factory=dict)
    turns: int = 0
    won_after: list[int] = field(default_factory=list)
    """This counts the wins by the rounds that they took, from 0."""
    lost_after: list[int] = field(default_factory=list)
    damage: dict[str, dict[str, int]] = field(default_factory=dict)
    """This is the damage dealt to the other side, by combatant and then by action."""

    def completes(self, parts: int = 1) -> bool:
        """Tell whether this is all that one of a forecast's equal parts has to do."""
        return self.fights * parts >= FIGHTS or self.turns * parts >= MOST_TURNS

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(**{name: _added(value, getattr(other, name)) for name, value in vars(self).items()})

    @property
    def expected_fights(self) -> int:
        """Estimate how many fights the budget of turns will allow."""
        return max(min(FIGHTS, -(-MOST_TURNS * self.fights // max(self.turns, 1))), self.fights)

    @property
    def chance(self) -> float:
        return self.won / self.fights

    @property
    def margin(self) -> float:
        low, high = self.interval()
        return max(self.chance - low, high - self.chance)

    def interval(self) -> tuple[float, float]:
        """Give Wilson's 95% interval for the chance of winning, which stays accurate near 0 and 1."""
        count, share = self.fights, self.chance
        spread = Z_95 * sqrt(share * (1 - share) / count + Z_95**2 / (4 * count**2))
        centre, scale = share + Z_95**2 / (2 * count), 1 + Z_95**2 / count
        return max((centre - spread) / scale, 0), min((centre + spread) / scale, 1)


def _added(first: Any, second: Any) -> Any:
    """Add two counts, or two lists or dictionaries of them."""
    if isinstance(first, dict) and isinstance(second, dict):
        return {key: _added(first.get(key), second.get(key)) for key in first | second}
    if isinstance(first, list):
        return [sum(pair) for pair in zip_longest(first, second, fillvalue=0)]
    return first + second if first and second else first or second or 0


class Forecast:
    def __init__(self, battle: Battle) -> None:
        self.battle, self.health = battle, battle.rules.playbook.health
        self._start = battle.copy(battle.source)
        for unit in self._start.state.units.values():
            unit.auto_defend, unit.hidden = True, False
        if board := battle.state.board:
            self._start.state.board = board.changed(fog="off", revealed={})
        if any(each.before_roll for each in battle.state.judgements):
            self._start.drop_declared()
        self._start.state.beaten, self._start.state.judgements = {}, []
        self._standing = [*battle.standing("party"), *battle.standing("foes")]

    # Release 0.1.0 offered these two.
    @property
    def acts(self) -> dict[str, Mapping[str, int]]:
        return {key: self.battle.rules.turn_acts(self.battle[key]) for key in self._standing}

    @property
    def refills(self) -> dict[str, list[tuple[str, int, int]]]:
        """List what each turn adds to each combatant's pools, with the pool's maximum."""
        return {
            key: [
                (name, gain, pools[name].maximum.value)
                for name, gain in self.battle.rules.turn_budget(self.battle[key]).items()
                if name in (pools := self.battle[key].sheet.pools)
            ]
            for key in self._standing
        }

    def fight(self, seed: int, tally: Tally) -> None:
        """Play one fight. Each has its own seed, so the result doesn't depend on how the fights are batched."""
        battle = self._start.copy(seeded_dice(seed, tally.fights))
        first_round = max(battle.state.round, 1)
        turns, last_round = play_out(battle)
        party, foes = battle.standing("party"), battle.standing("foes")
        rounds = last_round - first_round + 1
        tally.fights, tally.rounds, tally.turns = tally.fights + 1, tally.rounds + rounds, tally.turns + max(turns, 1)
        if party and foes:
            tally.undecided += 1
        else:
            tally.won += bool(party)
            ended = tally.won_after if party else tally.lost_after
            ended += [0] * (rounds + 1 - len(ended))
            ended[rounds] += 1
        for key in self._standing:
            tally.falls[key] = tally.falls.get(key, 0) + (key in battle.members and battle.health(key) <= 0)
        self._count_damage(battle, tally)

    def _count_damage(self, battle: Battle, tally: Tally) -> None:
        units, known = battle.state.units, self._start.state.units
        for wound in battle.wounds:
            if (
                wound.unit in units
                and wound.victim in units
                and units[wound.unit].team_name != units[wound.victim].team_name
            ):
                dealer = wound.unit if wound.unit in known else units[wound.unit].summoner or ""
                by_action = tally.damage.setdefault(dealer, {})
                cause = wound.cause[:LONGEST_CAUSE]
                by_action[cause] = by_action.get(cause, 0) + wound.damage


def seeded_dice(seed: int, fight: int) -> Source:
    draw = Random(f"{seed}:{fight}").random
    return lambda sides: int(draw() * sides) + 1


def play_out(battle: Battle, most_rounds: int = MOST_ROUNDS) -> tuple[int, int]:
    """Play a battle to its end, from wherever it stands. Return the turns played, and the round of the last."""
    state = battle.state
    if not state.round:
        battle.start()
    if state.declared:
        state.declared.waiting = []
        try:
            resume_declared(battle)
        except NotNow:
            battle.drop_declared()
    battle.resume()
    turns, last_round, limit = 0, state.round, state.round + most_rounds
    while state.turn and state.round < limit and _both_sides_stand(battle):
        turns, last_round, unit_id = turns + 1, state.round, state.turn
        play_turn(battle, unit_id)
        if state.turn == unit_id:
            battle.end_turn()
    return turns, last_round


def _both_sides_stand(battle: Battle) -> bool:
    """Once the party is down, it makes no difference which of its foes' teams would win."""
    return len(set(battle.teams_standing().values())) > 1
