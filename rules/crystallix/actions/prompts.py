"""What attacks, spells and items share: the prompts about their targets, and the odds against one."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from rules.crystallix.catalog.effects import Cure, Effect
from rules.crystallix.catalog.elements import CHOSEN, ELEMENTS
from rules.crystallix.catalog.modifiers import DEFENCES
from rules.crystallix.combat.declared import HAS_COVER, DeclaredAttack, declared_odds
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.combat.movement import ROWS, SQUARE
from rules.crystallix.combat.statuses import curable
from rules.crystallix.sheet.statuses import Statuses
from rules.options import Choice
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.space.board import MOST_SQUARES
from rules.space.squares import ROW

T = TypeVar("T")

MOST_TARGETS = 25
"""The limit for one action, which keeps its dice within bounds."""
MOST_KEPT = 2000
"""A sheet remembers this many results at most, as some depend on a number that is typed."""
COPIED = "copied"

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
ELEMENT = Prompt("element", "Element", ELEMENTS[0], [Choice(each, each.title()) for each in ELEMENTS])
EACH_ROW = [Choice(str(row), f"Row {row}") for row in range(1, ROWS + 1)]
ABOUT_THE_TARGET = frozenset((DEFENCE.key, RATING.key, THEIR_MAGIC.key, "distance", HAS_COVER, SQUARE))
"""These answers change nothing in an attack as it is declared."""


class AttackAction(Action):
    """An action that can make an attack roll."""

    user: Fighter

    @property
    def asks(self) -> Sequence[Prompt]:  # type: ignore[override]
        return self.kept("asks", self.prompts)

    @abstractmethod
    def prompts(self) -> Sequence[Prompt]: ...

    @abstractmethod
    def attack_with(self, answers: Answers) -> DeclaredAttack | None:
        """Give the attack that it makes with these answers, if it makes one."""

    def declare(self, answers: Answers) -> DeclaredAttack | None:
        key = tuple(each for each in answers.items() if each[0] not in ABOUT_THE_TARGET)
        return self.kept(key, lambda: self.attack_with(answers))

    def kept(self, key: Any, work_out: Callable[[], T]) -> T:
        """Work something out once for as long as the sheet stands. What is copied isn't on the sheet."""
        combatant = self.user.combatant
        if self.key == COPIED or len(combatant.memo) > MOST_KEPT:
            return work_out()
        return combatant.remembered((self.key, key), work_out)

    def odds(self, answers: Answers) -> Odds | None:
        return self.odds_against(answers, None)

    def odds_against(self, answers: Answers, defender: Fighter | None) -> Odds | None:
        declared = self.declare(answers)
        return declared_odds(declared, answers, defender) if declared else None


def square_prompt(label: str) -> Prompt:
    return Prompt(SQUARE, label, 0, least=0, most=MOST_SQUARES * ROW, is_position=True, on_board=True)


def targets_prompt(most: int) -> list[Prompt]:
    return [Prompt("targets", "Targets", 1, least=1, most=min(most, MOST_TARGETS))] if most > 1 else []


def element_prompt(effect: Effect) -> list[Prompt]:
    return [ELEMENT] if effect.element == CHOSEN else []


def cure_prompt(cure: Cure | None, statuses: Statuses) -> list[Prompt]:
    """Ask which status to cure first, if there is a choice to make."""
    found = curable(cure, statuses) if cure and cure.kinds else []
    choices = [Choice(each.status.key, each.status.name) for each in found]
    return [Prompt("status", "Cure first", choices[0].value, choices)] if len(choices) > 1 else []
