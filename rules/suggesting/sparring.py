"""How a character would fare against foes of its level, by the odds of the same strikes that the tactic weighs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from rules.battle.battle_rules import AnyCombatant
from rules.battle.matchups import foe_from
from rules.battle.repertoire import Rated, RatedAid, RatedStrike
from rules.game import AnyGame
from rules.ruleset import AnyRuleset
from rules.stat_blocks import ReadyMade
from rules.validation import parse

ROUNDS = 4
"""What doesn't come back each turn is spread over a fight of this many rounds."""
CROWD = 3
"""An area catches this many foes at most."""
MOST_TURNS_STANDING = 50


class Measure(NamedTuple):
    """One thing that a character can be good at. More is always better."""

    words: str
    """These follow the number, as in "12 damage a turn"."""
    slight: float
    """This much is next to nothing. It keeps a first point from seeming infinitely good."""


def foes_for(game: AnyGame, ruleset: AnyRuleset, exp: int, strengths: Sequence[str]) -> list[AnyCombatant]:
    """Make the ready-made foes that suit this EXP, grown as rivals are if it is past their own."""
    rows = [each for each in game.ready_made.values() if each.strength in strengths]
    band = max((each.exp for each in rows if each.exp <= exp), default=min((each.exp for each in rows), default=0))
    return [_foe(game, ruleset, each, exp) for each in rows if each.exp == band]


def _foe(game: AnyGame, ruleset: AnyRuleset, row: ReadyMade, exp: int) -> AnyCombatant:
    block = parse(game.stat_blocks[row.kind], row.block).grown(row.exp, max(exp, row.exp))
    return foe_from(game, ruleset, row.name, block)


class Sparring:
    """Measures characters against a few foes. It rolls nothing."""

    def __init__(self, game: AnyGame, ruleset: AnyRuleset, foes: Sequence[AnyCombatant]) -> None:
        self.rules, self.foes = game.battle_rules(game.playbook(ruleset)), foes
        slight = fmean(map(self.health, foes)) / 50 if foes else 1
        self.measures = {
            "damage": Measure("damage a turn", slight),
            "ranged": Measure("damage a turn from afar", slight),
            "crowd": Measure("damage a turn to a crowd", slight),
            "hindering": Measure("foes' turns spoiled a turn", 0.05),
            "endurance": Measure("turns on its feet", 0.1),
            "healing": Measure("healing a turn", slight),
            "boosting": Measure("allies' turns gained a turn", 0.05),
        }

    def health(self, fighter: AnyCombatant) -> int:
        return fighter.sheet.pools[self.rules.playbook.health].maximum.value

    def strikes(self, fighter: AnyCombatant, target: AnyCombatant) -> list[RatedStrike]:
        budget = self.rules.turn_budget(fighter)
        return [RatedStrike(each, budget) for each in self.rules.strikes(fighter, target)]

    def offence(self, fighter: AnyCombatant) -> dict[str, float]:
        """Measure `damage`, `ranged`, `crowd` and `hindering`."""
        against = [self._offence(fighter, foe) for foe in self.foes]
        return {key: fmean(each[key] for each in against) for key in against[0]} if against else {}

    def defence(self, fighter: AnyCombatant) -> dict[str, float]:
        """Measure `endurance`."""
        target, health = replace(fighter, id="target"), self.health(fighter)
        attackers = [replace(foe, id="actor") for foe in self.foes]
        taken = [each_turn(foe, ((one, one.mean) for one in self.strikes(foe, target))) for foe in attackers]
        return {"endurance": health / max(fmean(taken or [0]), health / MOST_TURNS_STANDING) if health > 0 else 0}

    def support(self, fighter: AnyCombatant) -> dict[str, float]:
        """Measure `healing` and `boosting`, for an ally like itself."""
        budget, health = self.rules.turn_budget(fighter), self.health(fighter)
        aids = [RatedAid(each, budget) for each in self.rules.aids(fighter, replace(fighter, id="target"))]
        healing = ((each, min(each.aid.healing, health)) for each in aids if not each.aid.only_revives)
        return {
            "healing": each_turn(fighter, healing),
            "boosting": each_turn(fighter, ((each, each.aid.boosts) for each in aids)),
        }

    def _offence(self, fighter: AnyCombatant, foe: AnyCombatant) -> dict[str, float]:
        strikes = self.strikes(fighter, foe)
        return {
            "damage": each_turn(fighter, ((each, each.mean) for each in strikes)),
            "ranged": each_turn(fighter, ((each, each.mean) for each in strikes if each.reach > 1)),
            "crowd": each_turn(fighter, ((each, each.mean * min(each.most_targets, CROWD)) for each in strikes)),
            "hindering": each_turn(fighter, ((each, each.hinders) for each in strikes)),
        }


def each_turn(fighter: AnyCombatant, options: Iterable[tuple[Rated, float]]) -> float:
    """Average what a fight's turns yield, using the best option for as long as it can be paid for, then the next."""
    pools: dict[str, float] = {key: pool.start for key, pool in fighter.sheet.pools.items()}
    turns, total = float(ROUNDS), 0.0
    for option, worth in sorted(options, key=lambda each: -each[1] / _share(each[0])):
        if worth <= 0 or turns <= 0:
            break
        uses = min(turns / _share(option), _affordable(option, pools))
        for key, cost in option.scarce:
            pools[key] = pools.get(key, 0) - uses * cost
        turns, total = turns - uses * _share(option), total + uses * worth
    return total / ROUNDS


def _share(option: Rated) -> float:
    """Give the share of a turn that each use takes up. What is left of a turn after its whole uses goes to waste."""
    return option.share if option.share >= 1 else 1 / int(1 / max(option.share, 0.25) + 1e-9)


def _affordable(option: Rated, pools: Mapping[str, float]) -> float:
    limits = [max(pools.get(key, 0), 0) // cost for key, cost in option.scarce]
    return min([*limits, float("inf") if option.uses is None else option.uses])
