"""Fights a battle many times over, to estimate how it will go.

Turn order, movement, costs and what a round refills come from the battle's own rules. Each strike's damage is drawn
from its exact odds against that target, which takes microseconds where rolling it out takes a thousand times longer.
So a strike's side effects, such as a status, aren't applied.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, reduce
from math import sqrt
from random import Random

from pydantic_core import to_json

from rules.battle.battle import Battle, LoadedCombatant
from rules.battle.tactic import (
    MOST_ACTIONS,
    PreparedStrike,
    SimulatedCombatant,
    best_first,
    choose,
    simulated,
    stride_costs,
)
from rules.checkpoints import TooMuchWork, checkpoint
from rules.documents import combine, patch_at, split
from rules.play.rolling import Dice

FIGHTS = 1000
MOST_ROUNDS = 50
MOST_TURNS = 500_000
"""A forecast stops after this many turns in all, so one of very long fights has a wider margin."""
MOST_AMOUNTS = 300_000
"""A forecast keeps the odds of at most this many amounts of damage, which bounds its memory."""
Z_95 = 1.96


@dataclass
class Tally:
    fights: int = 0
    won: int = 0
    undecided: int = 0
    rounds: int = 0
    falls: dict[str, int] = field(default_factory=dict)
    turns: int = 0

    @property
    def is_complete(self) -> bool:
        return self.fights >= FIGHTS or self.turns >= MOST_TURNS

    def interval(self) -> tuple[float, float]:
        """Give Wilson's 95% interval for the chance of winning, which stays accurate near 0 and 1."""
        count, share = self.fights, self.won / self.fights
        spread = Z_95 * sqrt(share * (1 - share) / count + Z_95**2 / (4 * count**2))
        centre, scale = share + Z_95**2 / (2 * count), 1 + Z_95**2 / count
        return max((centre - spread) / scale, 0), min((centre + spread) / scale, 1)


class Forecast:
    def __init__(self, battle: Battle) -> None:
        self.battle, rules, units = battle, battle.rules, battle.state.units
        self.health = rules.playbook.health
        ids = [*battle.standing("party"), *battle.standing("foes")]
        # Copies of one NPC share the odds of their strikes.
        originals: dict[bytes, str] = {}
        original = {
            key: originals.setdefault(
                to_json([battle[key].character.document() | {"name": ""}, battle[key].sheet.stats]), key
            )
            for key in ids
        }

        self.amounts_kept = 0

        @cache
        def strikes(attacker: str, target: str) -> list[PreparedStrike]:
            found = best_first(rules.strikes(battle[attacker], replace(battle[target], id=f"{target}:target")))
            self.amounts_kept += sum(len(prepared.amounts) for prepared in found)
            if self.amounts_kept > MOST_AMOUNTS:
                raise TooMuchWork
            return found

        def strikes_of(attacker: str) -> Callable[[str], Sequence[PreparedStrike]]:
            return cache(lambda target: strikes(original[attacker], original[target]))

        self.combatants = [simulated(battle, key, strikes_of(key)) for key in ids]
        self.in_party = {key for key in ids if units[key].side == "party"}
        self.acts = {key: dict(rules.turn_acts(battle[key])) for key in ids}
        refills = {key: self._refills(key) for key in originals.values()}
        self.refills = {key: refills[original[key]] for key in ids}

    def fight(self, seed: int, tally: Tally) -> None:
        """Simulate one fight. Each has its own seed, so the result doesn't depend on how the fights are batched."""
        random = Random(seed * FIGHTS + tally.fights)
        draw, battle = random.random, self.battle

        def die(sides: int) -> int:
            return int(draw() * sides) + 1

        order = [
            SimulatedCombatant(each.id, each.position, each.health, dict(each.resources), each.stride, each.strikes_at)
            for each in self.combatants
        ]
        order.sort(key=lambda combatant: (-battle.rules.initiative(battle[combatant.id], Dice(die)), draw()))
        party, foes = (
            [combatant for combatant in order if (combatant.id in self.in_party) == ours] for ours in (True, False)
        )
        rounds = turns = 0
        while party and foes and rounds < MOST_ROUNDS:
            checkpoint()
            rounds, turns = rounds + 1, turns + len(party) + len(foes)
            for combatant in order:
                if combatant.health > 0 and party and foes:
                    self._take_turn(
                        combatant, *((party, foes) if combatant.id in self.in_party else (foes, party)), draw
                    )
        tally.fights += 1
        if party and foes:
            tally.undecided += 1
        elif party:
            tally.won += 1
        tally.rounds += rounds
        tally.turns += turns
        for combatant in order:
            tally.falls.setdefault(combatant.id, 0)
            if combatant.health <= 0:
                tally.falls[combatant.id] += 1

    def _take_turn(
        self,
        combatant: SimulatedCombatant,
        friends: list[SimulatedCombatant],
        foes: list[SimulatedCombatant],
        draw: Callable[[], float],
    ) -> None:
        resources, health = combatant.resources, self.health
        resources.update(self.acts[combatant.id])
        resources[health], rooted = combatant.health, False
        for _ in range(MOST_ACTIONS):
            chosen = choose(combatant, foes) if foes and resources[health] > 0 else None
            if chosen is None or (rooted and isinstance(chosen[1], int)):
                break
            target, choice = chosen
            for key, cost in stride_costs(combatant.stride) if isinstance(choice, int) else choice.costs:
                resources[key] -= cost
            if isinstance(choice, int):
                combatant.position = choice
                continue
            resources[choice.key] = resources.get(choice.key, 0) + 1
            rooted |= choice.strike.roots
            target.health -= choice.damage(draw())
            if target.health <= 0:
                foes.remove(target)
            elif choice.recoil and abs(target.position - combatant.position) <= 1:
                resources[health] -= choice.recoil.damage(draw())
        if resources[health] > 0:
            for key, gain, most in self.refills[combatant.id]:
                resources[key] = min(resources[key] + gain, most)
        combatant.health = resources[health]
        if combatant.health <= 0:
            friends.remove(combatant)

    def _refills(self, unit_id: str) -> list[tuple[str, int, int]]:
        """Find what a round adds to each pool, and its maximum, by playing a round with the pools nearly empty."""
        member = self.battle.members[unit_id]
        pools = member.fighter.sheet.pools
        trial = replace(
            self.battle,
            members={unit_id: LoadedCombatant(member.fighter, member.ruleset)},
            log=[],
            source=lambda sides: (sides + 1) // 2,
        )
        emptied = (patch_at(("play", *split(key)), 1 if key == self.health else 0) for key in pools)
        trial.change(unit_id, reduce(combine, emptied))
        before = trial[unit_id].sheet.pools
        for effect in (trial.rules.end_turn, trial.rules.end_round, trial.rules.begin_turn):
            trial.happen(unit_id, "", effect)
        after = trial[unit_id].sheet.pools
        gains = {key: after[key].current - before[key].current for key in pools if key in after and key in before}
        return [(key, gain, pools[key].maximum.value) for key, gain in gains.items() if gain > 0]
