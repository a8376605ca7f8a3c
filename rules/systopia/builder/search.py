"""What every part of Systopia's search shares: its foes, its budgets and its bound on work."""

from functools import cached_property

from rules.suggesting.sparring import foes_for
from rules.suggesting.suggester import Suggester
from rules.systopia.builder.sparring import SystopiaSparring
from rules.systopia.character import SystopiaCharacter
from rules.systopia.house_rules import SystopiaRules

MOST_WORK = 24_000
"""Each trial counts for the size of the character, so a huge sheet gets fewer of them."""


class Search(Suggester[SystopiaCharacter, SystopiaRules]):
    foe_strengths = ("standard", "elite")
    work_left = MOST_WORK

    @cached_property
    def sparring(self) -> SystopiaSparring:
        exp = self.given.character.build.exp
        foes = [foe for each in self.foe_strengths for foe in foes_for(self.game, self.ruleset, exp, [each])]
        return SystopiaSparring(self.game, self.ruleset, foes)

    def left(self, budget: str) -> int:
        return max(self.now.sheet.budgets[budget].left, 0)
