"""Systopia's measures. Its fights are long, and TP that a turn leaves over are kept for the next."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import fmean

from rules.battle.battle_rules import AnyCombatant
from rules.battle.repertoire import Rated, RatedAid, RatedStrike
from rules.game import AnyGame
from rules.suggesting.sparring import CROWD, MOST_TURNS_STANDING, Measure, Sparring
from rules.systopia.combat.damage import COMEBACK_PERCENT
from rules.systopia.combat.fighter import Fighter
from rules.systopia.house_rules import SystopiaRules

ROUNDS = 8
STYLES = {"brawling": "strength", "shooting": "agility", "casting": "mental"}
"""Each of these measures counts only the attacks that use one stat."""
STATUS_EVERY = 4
"""A status lasts, so giving the same one more often than once in this many rounds adds nothing."""
LEAST_SHARE = 0.1
FIGHTS_A_MISSION = 3
"""Uses that last a mission or a game session are shared among this many fights."""


class SystopiaSparring(Sparring):
    """It attacks the first foe, and is attacked by them all."""

    def __init__(self, game: AnyGame, ruleset: SystopiaRules, foes: Sequence[AnyCombatant]) -> None:
        super().__init__(game, ruleset, foes)
        self.ruleset, self.attackers = ruleset, [replace(foe, id="actor") for foe in foes]
        slight = 5
        self.measures = {
            key: each._replace(slight=slight) if key in ("damage", "ranged", "crowd", "healing") else each
            for key, each in self.measures.items()
        } | {
            "brawling": Measure("damage a turn by Strength", slight),
            "shooting": Measure("damage a turn by shooting", slight),
            "casting": Measure("damage a turn by Mental", slight),
            "blasting": Measure("damage a turn to a crowd, from afar", slight),
            "retaliation": Measure("damage a turn to those who hit it", slight),
            "health": Measure("hit points", 1),
            # These two pay off only past a point, such as the price of a Flurry, which one step doesn't reach.
            "evasion": Measure("Evasion", 1),
            "reserves": Measure("smash points", 50),
            "initiative": Measure("initiative", 20),
        }

    def offence(self, fighter: AnyCombatant, rounds: int = ROUNDS) -> dict[str, float]:
        """Measure damage of each kind, less what comes back, and `hindering`."""
        strikes, fight = self.strikes(fighter, self.foes[0]), _Fight(fighter, self.ruleset, rounds)
        net = [(each, each.mean - each.recoil) for each in strikes]
        to_a_crowd = [(each, each.mean * min(each.most_targets, CROWD) - each.recoil) for each in strikes]
        stats = {f"attack.{key}": move.attack.stat for key, move in fight.user.traits.moves.items()}
        return {
            "damage": fight.each_turn(net),
            "ranged": fight.each_turn(pair for pair in net if pair[0].reach > 1),
            "crowd": fight.each_turn(to_a_crowd),
            "blasting": fight.each_turn(pair for pair in to_a_crowd if pair[0].reach > 1),
            "hindering": fight.each_turn(((each, each.hinders) for each in strikes), lasting=True),
        } | {
            style: fight.each_turn(pair for pair in net if stats.get(pair[0].intent.action) == stat)
            for style, stat in STYLES.items()
        }

    def defence(self, fighter: AnyCombatant) -> dict[str, float]:
        """Measure `endurance` and `health`, which count a comeback, `retaliation`, and three numbers from the sheet."""
        target, user = replace(fighter, id="target"), Fighter(fighter, self.ruleset)
        taken, returned = [], []
        for foe in self.attackers:
            strikes: list[RatedStrike] = self.strikes(foe, target)
            fight = _Fight(foe, self.ruleset, ROUNDS)
            taken.append(fight.each_turn((each, each.mean) for each in strikes))
            returned.append(fight.each_turn((each, each.recoil) for each in strikes))
        health = max(self.health(fighter), 0) * (1 + (COMEBACK_PERCENT / 100 if user.stat("vengeance_damage") else 0))
        lost = max(fmean(taken) - user.stat("hp_regen"), health / MOST_TURNS_STANDING)
        return {
            "endurance": health / lost if health else 0,
            "retaliation": fmean(returned),
            "health": health,
            "evasion": fighter.sheet["evasion"],
            "reserves": fighter.sheet["sp"],
            "initiative": fighter.sheet["initiative"],
        }

    def support(self, fighter: AnyCombatant, rounds: int = ROUNDS) -> dict[str, float]:
        """Measure `healing` and `boosting`. A foe stands in for the ally, or Absorption would count as giving more."""
        budget, ally, fight = self.rules.turn_budget(fighter), self.foes[0], _Fight(fighter, self.ruleset, rounds)
        aids = [RatedAid(each, budget) for each in self.rules.aids(fighter, ally)]
        return {
            "healing": fight.each_turn((each, min(each.aid.healing, self.health(ally))) for each in aids),
            "boosting": fight.each_turn(((each, each.aid.boosts) for each in aids), lasting=True),
        }


class _Fight:
    """The turns and pools that someone has for one fight."""

    def __init__(self, fighter: AnyCombatant, ruleset: SystopiaRules, rounds: int) -> None:
        self.user, self.rounds = Fighter(fighter, ruleset), rounds
        every = self.user.value("extra_tp_every")
        self.turns = rounds * (1 + (1 / every / max(fighter.sheet["tp_regen"], 1) if every > 0 else 0))

    def each_turn(self, options: Iterable[tuple[Rated, float]], *, lasting: bool = False) -> float:
        """Average what the turns yield, using the best option for as long as it can be paid for, then the next."""
        useful = [(worth, max(option.share, LEAST_SHARE), option) for option, worth in options if worth > 0]
        if not useful:
            return 0
        pools = self.user.sheet.pools
        left: dict[str, float] = {
            key: pool.start if pool.refills in ("battle", "rest") else pool.start / FIGHTS_A_MISSION
            for key, pool in pools.items()
        }
        turns, total, used = self.turns, 0.0, set()
        for worth, share, option in sorted(useful, key=lambda each: -each[0] / each[1]):
            if option.intent.action in used or any(
                key not in pools or cost > pools[key].start for key, cost in option.scarce
            ):
                continue
            limits = [turns / share, *(left[key] / cost for key, cost in option.scarce)]
            if option.uses is not None:
                limits.append(option.uses)
            if lasting:
                limits.append(self.rounds / STATUS_EVERY)
                used.add(option.intent.action)
            uses = min(limits)
            for key, cost in option.scarce:
                left[key] -= uses * cost
            turns, total = turns - uses * share, total + uses * worth
        return total / self.rounds
