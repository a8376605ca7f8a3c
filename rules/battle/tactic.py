"""One simple way to fight, which both the forecast and an NPC's automatic turn follow.

Go for the nearest foe, and of those the one with least health. Make the strike with the most average damage that is
in reach and affordable. With none, walk until one is in reach. Repeat until nothing more can be done.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate

from rules.battle.actions import declare, move
from rules.battle.battle import Battle
from rules.battle.battle_rules import Stride, Strike
from rules.checkpoints import checkpoint
from rules.play.playbook import NotNow

MOST_ACTIONS = 12
"""A turn has at most this many actions, in case something costs nothing."""


class PreparedStrike:
    """This is a strike in a form that is quick to compare and to draw damage from."""

    __slots__ = ("amounts", "bounds", "costs", "key", "mean", "reach", "recoil", "strike")

    def __init__(self, strike: Strike) -> None:
        checkpoint()
        # Its exact chances are large, and aren't needed again.
        self.strike, self.key = replace(strike, damage={}, recoil=None), f"made:{strike.intent.action}"
        self.reach = 10**9 if strike.reach is None else strike.reach
        self.costs = [(key, cost) for key, cost in strike.costs.items() if cost]
        self.mean = sum(amount * chance for amount, chance in strike.damage.items())
        self.amounts = list(strike.damage)
        self.bounds = [float(total) for total in accumulate(strike.damage.values())][:-1]
        self.recoil = PreparedStrike(replace(strike, damage=strike.recoil, recoil=None)) if strike.recoil else None

    def overshadows(self, weaker: "PreparedStrike") -> bool:
        """Tell whether this can be made whenever the weaker strike can, so that the tactic never chooses the weaker."""
        cheaper = all(0 < cost <= weaker.strike.costs.get(key, 0) for key, cost in self.costs)
        return cheaper and self.strike.uses is None and self.reach >= weaker.reach

    def damage(self, draw: float) -> int:
        return self.amounts[bisect_right(self.bounds, draw)]


@dataclass(slots=True, eq=False)
class SimulatedCombatant:
    """All that the tactic knows of a combatant."""

    id: str
    position: int
    health: int
    resources: dict[str, int]
    """These are its pools and acts."""
    stride: Stride
    strikes_at: Callable[[str], Sequence[PreparedStrike]]
    """This lists its strikes against a target, the best first."""

    def affords(self, costs: Sequence[tuple[str, int]]) -> bool:
        resources = self.resources
        for key, cost in costs:  # noqa: SIM110  # A generator would double the time of a forecast.
            if cost > resources.get(key, 0):
                return False
        return True


def best_first(strikes: Iterable[Strike]) -> list[PreparedStrike]:
    """Sort strikes by average damage, and drop those that the tactic could never choose."""
    useful: list[PreparedStrike] = []
    for prepared in sorted(map(PreparedStrike, strikes), key=lambda prepared: -prepared.mean):
        checkpoint()
        if prepared.mean > 0 and not any(better.overshadows(prepared) for better in useful):
            useful.append(prepared)
    return useful


def stride_costs(stride: Stride) -> list[tuple[str, int]]:
    costs: Mapping[str, int] = {**stride.costs, **stride.acts}
    return list(costs.items())


def choose(
    combatant: SimulatedCombatant, foes: Sequence[SimulatedCombatant]
) -> tuple[SimulatedCombatant, PreparedStrike | int] | None:
    """Choose a foe, and either the strike to make or the position to move to."""
    here = combatant.position
    target, distance = foes[0], abs(foes[0].position - here)
    for foe in foes:
        away = abs(foe.position - here)
        if away < distance or (away == distance and foe.health < target.health):
            target, distance = foe, away
    longest = -1
    for prepared in combatant.strikes_at(target.id):
        if combatant.affords(prepared.costs) and (
            prepared.strike.uses is None or combatant.resources.get(prepared.key, 0) < prepared.strike.uses
        ):
            if distance <= prepared.reach:
                return target, prepared
            longest = max(longest, prepared.reach)
    if (
        longest < 0
        or combatant.stride.obstacle
        or combatant.stride.length < 1
        or not combatant.affords(stride_costs(combatant.stride))
    ):
        return None
    step = min(combatant.stride.length, distance - longest)
    return target, here + (step if target.position > here else -step)


def simulated(
    battle: Battle, unit_id: str, strikes_at: Callable[[str], Sequence[PreparedStrike]]
) -> SimulatedCombatant:
    fighter, unit = battle[unit_id], battle.state.units[unit_id]
    resources = {key: pool.current for key, pool in fighter.sheet.pools.items()} | unit.acts
    return SimulatedCombatant(
        unit_id, unit.position, battle.health(unit_id), resources, battle.rules.stride(fighter), strikes_at
    )


def play_turn(battle: Battle, unit_id: str) -> None:
    """Play a combatant's turn without ending it. This stops early if a target has a defence to choose."""
    rules, units = battle.rules, battle.state.units

    def strikes_at(target: str) -> list[PreparedStrike]:
        return best_first(rules.strikes(battle[unit_id], battle[target]))

    with suppress(NotNow):
        for _ in range(MOST_ACTIONS):
            others = battle.standing("party" if units[unit_id].side == "foes" else "foes")
            foes = [simulated(battle, each, strikes_at) for each in others if not units[each].hidden]
            chosen = (
                choose(simulated(battle, unit_id, strikes_at), foes) if foes and not battle.state.declared else None
            )
            if chosen is None:
                return
            target, choice = chosen
            if isinstance(choice, int):
                move(battle, unit_id, choice)
                continue
            declare(battle, unit_id, choice.strike.intent, [target.id])
            if not battle.state.declared and (second := rules.follow_up(battle[unit_id], battle[target.id])):
                declare(battle, unit_id, second, [target.id])
