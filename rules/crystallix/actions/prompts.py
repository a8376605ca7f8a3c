"""What attacks, spells and items share: the prompts about their targets, and the odds against one."""

from abc import abstractmethod

from rules.crystallix.catalog.effects import Cure
from rules.crystallix.catalog.modifiers import DEFENCES
from rules.crystallix.combat.effects import DeclaredAttack, declared_odds
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.combat.statuses import curable
from rules.crystallix.sheet.statuses import Statuses
from rules.options import Choice
from rules.play.actions import Action, Answers, Odds, Prompt

MOST_TARGETS = 25
"""The limit for one action, which keeps its dice within bounds."""
OUT_OF_TURN = "out_of_turn"
"""An answer that a battle adds: the target's turn is still to come, and would cut a buff's round short."""

DEFENCE = Prompt(
    "defense",
    "Their defense",
    "dodge",
    [*(Choice(each, each.title()) for each in DEFENCES), Choice("none", "None")],
    shared=True,
)
RATING = Prompt("rating", "Their Dodge or parry", 20, least=0, shared=True, target_stat="dodge")
THEIR_MAGIC = Prompt("magic", "Their Magic", 50, least=0, shared=True, target_stat="magic")
RECIPIENT = Prompt("recipient", "For", "self", [Choice("self", "Yourself"), Choice("ally", "An ally")])


class AttackAction(Action):
    """An action that can make an attack roll."""

    user: Fighter

    @abstractmethod
    def declare(self, answers: Answers) -> DeclaredAttack | None:
        """Give the attack that it makes with these answers, if it makes one."""

    def odds(self, answers: Answers) -> Odds | None:
        return self.odds_against(answers, None)

    def odds_against(self, answers: Answers, defender: Fighter | None) -> Odds | None:
        declared = self.declare(answers)
        return declared_odds(declared, answers, defender) if declared else None


def targets_prompt(most: int) -> list[Prompt]:
    return [Prompt("targets", "Targets", 1, least=1, most=min(most, MOST_TARGETS))] if most > 1 else []


def cure_prompt(cure: Cure | None, statuses: Statuses) -> list[Prompt]:
    """Ask which status to cure first, if there is a choice to make."""
    found = curable(cure, statuses) if cure and cure.kinds else []
    choices = [Choice(each.status.key, each.status.name) for each in found]
    return [Prompt("status", "Cure first", choices[0].value, choices)] if len(choices) > 1 else []
