"""One action against one foe, outside any fight: its exact odds, and how soon it would fell them."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import count
from math import ceil
from typing import NamedTuple

from rules.battle.battle_rules import AnyBattleRules, AnyCombatant, Situation
from rules.game import AnyGame
from rules.play.actions import Action, Answers, Intent, Odds, Prompt
from rules.play.actors import Combatant
from rules.ruleset import AnyRuleset
from rules.stat_blocks import StatBlock
from rules.wording import number


class DamageRange(NamedTuple):
    low: int
    high: int
    chance: float

    def __str__(self) -> str:
        return number(self.low) if self.low == self.high else f"{number(self.low)} to {number(self.high)}"


@dataclass(frozen=True)
class Matchup:
    odds: Odds
    health: int
    """The foe has this much."""

    @property
    def attacks_to_fell(self) -> int | None:
        """Count the attacks that it takes at their average damage, misses included. None if they never would."""
        return ceil(self.health / mean) if (mean := self._useful_mean) > 0 else None

    @property
    def hits_to_fell(self) -> int | None:
        """Count how many of those attacks are hits."""
        mean, chance = self._useful_mean, self.odds.chance
        return ceil(self.health * chance / mean) if mean > 0 and chance else None

    def ranges(self, most: int) -> list[DamageRange]:
        """List each amount of damage or, if there are more than `most`, about that many even ranges. 0 stands alone."""
        chances = self._chances
        if len(chances) <= most:
            return [DamageRange(amount, amount, chance) for amount, chance in chances.items()]
        size = _round_size((max(chances) - min(chances)) / most)
        # Range 1 runs from 1 to the size, and range -1 from minus the size to -1.
        totals: defaultdict[int, float] = defaultdict(float)
        for amount, chance in chances.items():
            totals[-(-amount // size) if amount > 0 else amount // size] += chance
        return [
            DamageRange(at * size - (size - 1 if at > 0 else 0), at * size + (size - 1 if at < 0 else 0), totals[at])
            for at in range(min(totals), max(totals) + 1)
        ]

    @cached_property
    def _chances(self) -> dict[int, float]:
        return {amount: float(chance) for amount, chance in sorted((self.odds.distribution or {}).items()) if chance}

    @cached_property
    def _useful_mean(self) -> Fraction:
        """Average the damage, leaving out what is past the foe's health: a huge hit doesn't make up for a miss."""
        chances = (self.odds.distribution or {}).items()
        return sum((min(amount, self.health) * chance for amount, chance in chances), Fraction())


def _round_size(least: float) -> int:
    sizes = (step * 10**power for power in count() for step in (1, 2, 3, 5))
    return int(next(size for size in sizes if size >= least))


@dataclass(frozen=True)
class Attempt:
    """An action, with the answers `given` to its prompts, aimed at a foe who is close by."""

    rules: AnyBattleRules
    fighter: AnyCombatant
    action: Action
    given: Mapping[str, int | str]
    foe: AnyCombatant

    def defence_prompt(self) -> Prompt | None:
        return self.rules.defence(self.fighter, self.action, self._answers(), self.foe)

    def matchup(self, defence: str = "") -> Matchup | None:
        """Work out the odds against that defence, or the usual one. Gives None if no roll is made against the foe."""
        odds = self.rules.odds(self.fighter, self.action, self._answers(defence), self.foe)
        if odds is None or (odds.chance is None and not odds.distribution):
            return None
        return Matchup(odds, self.foe.sheet.pools[self.rules.playbook.health].maximum.value)

    def _answers(self, defence: str = "") -> Answers:
        numbers = {key: value for key, value in self.given.items() if isinstance(value, int)}
        choices = {key: value for key, value in self.given.items() if isinstance(value, str)}
        intent = Intent(action=self.action.key, numbers=numbers, choices=choices)
        aim = self.rules.aim(self.fighter, self.action, self.action.answers(intent))
        situation = Situation(0 if aim and aim.reach == 0 else 1)
        return self.rules.answers_against(self.fighter, self.action, intent, self.foe, situation, defence)


def foe_from(game: AnyGame, ruleset: AnyRuleset, name: str, block: StatBlock) -> AnyCombatant:
    character = game.parse(block.character(ruleset) | {"name": name})
    return Combatant("target", character, game.evaluate(character, block.own_rules(ruleset)))


def usual_foe(game: AnyGame, exp: int) -> str | None:
    """Find the key of the standard ready-made foe for the most EXP that a character has reached, or else the first."""
    rows = {key: row.exp for key, row in game.ready_made.items() if row.strength == "standard"}
    reached = [key for key in rows if rows[key] <= exp]
    return max(reached, key=rows.__getitem__, default=next(iter(rows or game.ready_made), None))
