"""Spending a turn's AGI and actions."""

from abc import abstractmethod
from collections.abc import Mapping

from rules.crystallix.combat.fighter import WINDING_UP, Fighter
from rules.crystallix.combat.statuses import give_status
from rules.play.actions import Action, Answers
from rules.play.actors import Scene
from rules.wording import number

UTILITY_AGI = 1


class AgiAction(Action):
    """An attack or a spell takes an action and some AGI, which may be more than one turn has."""

    user: Fighter

    @abstractmethod
    def agi(self, answers: Answers) -> int: ...

    def costs(self, answers: Answers) -> Mapping[str, int]:
        return self.user.action_costs(self.agi(answers))

    def obstacle(self, answers: Answers) -> str:
        agi = self.agi(answers)
        short = self.user.action_costs(agi)["agi"] - self.user.sheet.pools["agi"].current
        if self.user.needs_winding_up(agi) and short > 0:
            return f"It takes more than one turn. Wind up {number(short)} more AGI first, under Other."
        return ""

    def use_saved_agi(self, scene: Scene, answers: Answers) -> None:
        if self.user.needs_winding_up(self.agi(answers)):
            scene.actor.end_statuses(lambda active: active.status == WINDING_UP)


# Book: Stage 3b: The Utility action.
class Utility(Action):
    key, name, group, verb, rolls = "utility", "Utility action", "Other", "Do", False
    description = "Move, pick something up, press a button or talk at length."

    def costs(self, answers: Answers) -> Mapping[str, int]:
        return {"agi": UTILITY_AGI, "actions": 1}

    def perform(self, scene: Scene, answers: Answers) -> None:
        scene.conclude("Done")


# Ruling: winding-up.
class WindUp(Action):
    key, name, group, verb, rolls = "wind-up", "Wind up", "Other", "Do", False
    description = "Put the rest of this turn's AGI towards an attack or spell that takes more than one turn."

    def __init__(self, user: Fighter) -> None:
        self.user, self.left = user, user.sheet.pools["agi"].current

    def costs(self, answers: Answers) -> Mapping[str, int]:
        return {"agi": max(self.left, 1)}

    def perform(self, scene: Scene, answers: Answers) -> None:
        saved = self.user.agi_saved + self.left
        give_status(scene.actor, self.user.catalog.statuses[WINDING_UP], {"agi_saved": saved})
        scene.conclude(f"{number(saved)} AGI saved")
