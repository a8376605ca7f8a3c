"""Using an item. The armoury is lost, so the only effect that the rules know is healing."""

from collections.abc import Iterator

from rules.gear import Belonging, Belongings
from rules.options import Choice
from rules.play.actions import Action, Answers, Prompt
from rules.play.actors import Scene
from rules.play.items import UseItem, usable
from rules.play.playbook import NotNow
from rules.sheet import Sheet, Stat
from rules.soluna.actions.checks import ContestAction, roll_figures
from rules.soluna.combat.checks import CheckRoll, Contest, roll_of
from rules.soluna.combat.damage import healing_of
from rules.soluna.house_rules import SolunaRules
from rules.soluna.sheet.hardness import unbroken
from rules.soluna.sheet.statuses import DYING
from rules.wording import number

PATIENT = Prompt("patient", "For", "self", [Choice("self", "Yourself"), Choice("other", "Someone else")])


class UseHealingItem(UseItem):
    asks = (PATIENT,)

    def __init__(self, belonging: Belonging, healing: Stat) -> None:
        super().__init__(belonging)
        self.heals, self.figures = healing.value, [healing]

    def take_effect(self, scene: Scene, answers: Answers) -> None:
        if patient := scene.target or (scene.actor if answers["patient"] == "self" else None):
            patient.change("health", self.heals)
        else:
            scene.say("They add it on their own sheet.")
        scene.conclude(f"Restores {number(self.heals)} health", total=self.heals)


# Book: Heal Deadly Wounds.
# Ruling: healing-kits.
class HealDeadlyWounds(ContestAction):
    group = "Items"
    description = (
        "An hour's Aid for someone else who is stable at 0 health. It spends one use, and a success heals "
        "1 more for each point over the challenge."
    )

    def __init__(self, sheet: Sheet, rules: SolunaRules, kit: Belonging, healing: Stat) -> None:
        super().__init__(sheet, rules)
        self.kit, self.heals = kit, healing.value
        self.key, self.name = f"deadly-wounds.{kit.id}", f"Treat deadly wounds with {kit.name}"
        self.challenge = rules.catalog.rows_of(rules.catalog.tasks["treat"])["heal-deadly-wounds"].value
        self.figures = roll_figures(sheet, "aid")

    def contest(self, answers: Answers) -> Contest:
        return Contest(roll_of(self.sheet, "aid"), self.challenge, self.ties_succeed)

    def perform(self, scene: Scene, answers: Answers) -> None:
        if scene.target and (scene.target.pools["health"] or scene.target.has_status(DYING)):
            raise NotNow("This is for someone at 0 health, once first aid has made them stable.")
        scene.actor.use_up(self.kit)
        super().perform(scene, answers)

    def apply_result(self, scene: Scene, answers: Answers, rolled: CheckRoll) -> None:
        if rolled.success:
            heals = self.heals + rolled.total - self.challenge
            scene.say(f"They regain {number(heals)} health.")
            if scene.target:
                scene.target.change("health", heals)


def item_actions(gear: Belongings, sheet: Sheet, rules: SolunaRules) -> Iterator[Action]:
    usable_items = [
        (belonging, healing_of(belonging, rules)) for belonging in usable(unbroken(gear, rules.catalog).values())
    ]
    yield from (
        UseHealingItem(belonging, healing) if healing else UseItem(belonging) for belonging, healing in usable_items
    )
    yield from (HealDeadlyWounds(sheet, rules, belonging, healing) for belonging, healing in usable_items if healing)
