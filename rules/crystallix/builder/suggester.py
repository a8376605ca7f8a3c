"""Finishing a Crystallix character. Stats and moves depend on each other, so they are chosen by turns."""

from collections.abc import Iterator

from rules.crystallix.builder import suggested_gear as gear
from rules.crystallix.builder import suggested_skills as skills
from rules.crystallix.builder import suggested_spells as spells
from rules.crystallix.builder import suggested_stats as stats
from rules.crystallix.builder.search import Search
from rules.crystallix.builder.suggested_attacks import CHIEF_ATTACKS, SuggestedAttacks
from rules.crystallix.sheet.skills import MOST_RANKS
from rules.suggesting.suggester import Candidate

KEPT_FOR_SKILLS = 8
"""Attacks and spells leave this many Allocation Points."""


class CrystallixSuggester(Search):
    def finish(self) -> None:
        attacks = SuggestedAttacks(self, KEPT_FOR_SKILLS)
        stats.find_footing(self)
        gear.buy(self, gear.equipment)
        attacks.complete_those_given()
        if self.left("exp") > 0:
            spells.learn_the_best(self, attacks.points_kept())
            attacks.add(1)
            stats.spend_exp(self)
        spells.learn_the_best(self, attacks.points_kept())
        attacks.add(CHIEF_ATTACKS)
        spells.learn_spares(self)
        attacks.add()
        # Gear that changes attacks shows its worth only now that there are some.
        for shop in (gear.equipment, gear.berries, gear.supplies):
            gear.buy(self, shop)
        self._spend_the_last_points()

    def uses(self) -> Iterator[Candidate]:
        yield from stats.uses(self)
        yield from (spells.learning(self, each) for each in spells.learnable(self, self.now) if not each.judgement)
        yield from SuggestedAttacks(self, 0).uses()
        yield from skills.uses(self)

    def _spend_the_last_points(self) -> None:
        """These change little in a fight, so they go by what suits the character."""
        handy = spells.handy(self)
        spells.learn_some(self, handy, self.left("spellbook"), stored=True)
        skills.train(self, 2, ranks=5)
        spells.learn_some(self, handy, 1)
        skills.train(self, 3, ranks=10)
        spells.learn_some(self, handy, 3)
        skills.train(self, None, ranks=MOST_RANKS)
        rest = sorted(spells.learnable(self, self.now), key=lambda each: (each not in handy, bool(each.judgement)))
        spells.learn_some(self, rest, len(rest))
