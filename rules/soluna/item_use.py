"""Using an item. The armoury is lost, so the rules know only the healing that its entry gives."""

from rules.gear import Belonging
from rules.options import Choice
from rules.play.actions import Answers, Ask
from rules.play.actors import Scene
from rules.play.items import UseItem
from rules.soluna.hardness import entry_of
from rules.wording import number

PATIENT = Ask("patient", "For", "self", [Choice("self", "Yourself"), Choice("other", "Someone else")])


class UseHealingItem(UseItem):
    asks = (PATIENT,)

    def __init__(self, thing: Belonging, heals: int) -> None:
        super().__init__(thing)
        self.heals = heals
        self.description = f"Restores {number(heals)} health. {self.description}".strip()

    def take_effect(self, scene: Scene, answers: Answers) -> None:
        if patient := scene.target or (scene.actor if answers["patient"] == "self" else None):
            patient.change("health", self.heals)
        scene.conclude(f"Restores {number(self.heals)} health", total=self.heals)


def use_of(thing: Belonging) -> UseItem:
    heals = entry_of(thing).heals
    return UseHealingItem(thing, heals) if heals else UseItem(thing)
