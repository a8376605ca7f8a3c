"""What each part of a Crystallix suggestion uses to judge a choice."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property
from typing import TypeVar

from rules.catalog import Entry
from rules.checkpoints import checkpoint
from rules.crystallix.builder.sparring import BUILT_ON, CrystallixSparring, Moves
from rules.crystallix.character import CrystallixBuild, CrystallixCharacter, Stats
from rules.crystallix.combat.fighter import CrystallixCombatant
from rules.crystallix.house_rules import CrystallixRules
from rules.crystallix.sheet.stats import MOST_RAW
from rules.play.actors import Combatant
from rules.suggesting.sparring import Measure, foes_for
from rules.suggesting.suggester import Suggester, Trial

EntryT = TypeVar("EntryT", bound=Entry)
CrystallixTrial = Trial[CrystallixCharacter]

MOST_USEFUL_EXP = MOST_RAW * len(Stats.model_fields)
"""A character stops growing here, so the foe does too."""
MOST_TRIED = 60
"""Of a long list of homebrew, a seed tries only this many."""
WORTHWHILE = 0.02
"""A module, a spell or an item that adds less than this to the score is only clutter."""


class Search(Suggester[CrystallixCharacter, CrystallixRules]):
    @cached_property
    def sparring(self) -> CrystallixSparring:
        exp = min(self.given.character.build.exp, MOST_USEFUL_EXP)
        return CrystallixSparring(self.game, self.ruleset, foes_for(self.game, self.ruleset, exp, self.foe_strengths))

    @cached_property
    def measures(self) -> Mapping[str, Measure]:
        return self.sparring.measures

    def measure(self, trial: CrystallixTrial) -> Mapping[str, float]:
        return self.sparring.measure(trial.fighter, self.sparring.moves(trial.fighter), self.measures)

    def _gains(self, trial: CrystallixTrial) -> dict[str, float]:
        """Leave out of a reason what it would say twice."""
        gains, weights = super()._gains(trial), self.role.weights
        repeated = [key for key, base in BUILT_ON.items() if weights.get(base) and gains[base] > 0]
        return {key: gain for key, gain in gains.items() if key not in (*repeated, "flux", "versatility")}

    @cached_property
    def liking(self) -> Callable[[str], float]:
        """The seed's `taste`, remembered."""
        return cache(self.taste)

    @property
    def build(self) -> CrystallixBuild:
        return self.now.character.build

    def left(self, budget: str) -> int:
        return self.now.sheet.budgets[budget].left

    def shortlist(self, entries: Iterable[EntryT]) -> list[EntryT]:
        """List the entries that aren't retired, the most liked first."""
        current = (each for each in entries if each.key not in self.ruleset.retired)
        return sorted(current, key=lambda each: -self.liking(each.key))[:MOST_TRIED]

    def score_with(self, fighter: CrystallixCombatant, moves: Moves) -> float:
        return self.score(self.sparring.measure(fighter, moves, self.role.weights))

    def sketch(self, base: CrystallixTrial, **moves: object) -> CrystallixCombatant:
        """Work out many attacks or spells on one sheet, in place of the character's own, whatever they would cost."""
        checkpoint()
        build = base.character.build.model_copy(update={"attacks": {}, "spells": {}, "own_skills": {}, **moves})
        character = base.character.model_copy(update={"build": build})
        return Combatant("actor", character, self.game.evaluate(character, self.ruleset))
