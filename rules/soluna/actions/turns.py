"""What an action takes from a turn, and whom it can be aimed at."""

from collections.abc import Sequence
from typing import Any, Literal

from rules.battle.battlefield import Battlefield
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Combatant, Scene
from rules.play.playbook import NotNow
from rules.soluna.catalog.types import Act

AnyCombatant = Combatant[Any]


class TurnAction(Action):
    takes: Act | None = "main"
    """With None, it has no place in a battle."""
    at: Literal["self", "foe", "ally"] = "self"
    most_targets = 1
    is_attack = False
    """Confusion sends it astray."""
    moves = False
    """Only someone who can walk can take it."""
    gets_free = False
    """Someone who is grappled or bound can take it."""
    while_grappling = False
    """Someone who has hold of a foe can take it."""

    def fits_a_battle(self, answers: Answers) -> bool:
        return self.takes is not None

    def reach(self, answers: Answers) -> int | None:
        """Give the spaces within which a target must be, or None for any distance."""
        return None

    def implied(self, target: AnyCombatant, distance: int, battlefield: Battlefield | None) -> Answers:
        return {}

    def obstacle_at(self, answers: Answers, target: AnyCombatant) -> str:
        return ""

    def odds_against(self, answers: Answers, target: AnyCombatant) -> Odds | None:
        return self.odds(answers)

    def questions(self, answers: Answers) -> Sequence[Prompt]:
        """List what the GM settles before the roll."""
        return ()


def chosen_position(battlefield: Battlefield, answers: Answers, prompt: Prompt) -> int | None:
    """Read a prompt for a position, which needn't be answered."""
    position: int = answers.get(prompt.key, 0)
    if position and not battlefield.grid.has(position):
        raise NotNow("There is no such space.")
    return position or None


def battlefield_of(scene: Scene) -> Battlefield:
    if scene.battlefield is None:
        raise NotNow("This is done on the encounter's page.")
    return scene.battlefield
