"""Sunder and Repair, which move an item's hardness by 1."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rules.dice_pools import DicePool
from rules.fields import MAX_COUNT
from rules.gear import Belonging, Belongings, belongings
from rules.options import Choice
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Actor, Scene
from rules.sheet import Sheet
from rules.soluna.actions.checks import ContestAction, roll_figures
from rules.soluna.actions.prompts import USUAL_OPPOSING_BASE, opposing_prompts
from rules.soluna.combat.checks import CheckRoll, Contest, roll_of
from rules.soluna.house_rules import SolunaRules
from rules.soluna.sheet.hardness import (
    EQUIPMENT_SIZE,
    EXPOSED_KINDS,
    Hardness,
    challenge_key,
    exposed,
    hardness_of,
    unbroken,
)
from rules.wording import number


def move_hardness(scene: Scene, owner: Actor[Any], belonging: Belonging, hardness: Hardness, by: int) -> None:
    left = hardness.left + by
    owner.change_gear(belonging.id, hardness_lost=hardness.lost - by)
    change = f"hardness {number(hardness.left)} → {number(left)}{'' if left else ', beyond repair'}"
    plainly = f"{belonging.name} is {'damaged' if left else 'beyond repair'}."
    scene.say(f"{belonging.name}: {change}.", numbers_of=[owner], otherwise=plainly)


# Book: Sunder.
class Sunder(ContestAction):
    """With a target, the challenge is that of the piece struck, and not the size that was chosen."""

    group = "Sunder"

    def __init__(self, sheet: Sheet, rules: SolunaRules, kind: str) -> None:
        super().__init__(sheet, rules)
        self.kind, self.key, self.name = kind, f"sunder.{kind}", f"Their {kind}"
        self.description = "A success takes 1 from its hardness. At 0 it is broken for good."
        self.figures = roll_figures(sheet, "sunder")
        sizes = [Choice(size.key, f"{size.name}: {size.challenge}") for size in rules.catalog.sizes.values()]
        self.asks = [Prompt("size", "Its size", EQUIPMENT_SIZE, sizes, shared=True, target_stat=challenge_key(kind))]

    def contest(self, answers: Answers) -> Contest:
        size = answers["size"]
        challenge = size if isinstance(size, int) else self.rules.catalog.sizes[size].challenge
        return Contest(roll_of(self.sheet, "sunder"), challenge, self.ties_succeed)

    def apply_result(self, scene: Scene, answers: Answers, rolled: CheckRoll) -> None:
        scene.report.title = f"Sunder their {self.kind}"
        if not rolled.success:
            return
        catalog, target = self.rules.catalog, scene.target
        gear = belongings(target.character.gear, self.rules.items) if target else {}
        if target and (piece := exposed(unbroken(gear, catalog), self.kind, catalog)):
            move_hardness(scene, target, *piece, by=-1)
        else:
            scene.say("It loses 1 hardness.")


class OnOwnGear(ContestAction):
    group = "Your gear"

    def __init__(self, sheet: Sheet, rules: SolunaRules, belonging: Belonging, hardness: Hardness) -> None:
        super().__init__(sheet, rules)
        self.belonging, self.hardness = belonging, hardness
        self.figures = [hardness.stat()]


class SufferSunder(OnOwnGear):
    """Roll a foe's Sunder against your own gear, for when the foe has no sheet to roll from."""

    any_time = True
    description = "Roll a foe's Sunder against it. A success takes 1 from its hardness."
    asks = opposing_prompts("sunder", USUAL_OPPOSING_BASE, shared=True, whose="A foe's Sunder")

    def __init__(self, sheet: Sheet, rules: SolunaRules, belonging: Belonging, hardness: Hardness) -> None:
        super().__init__(sheet, rules, belonging, hardness)
        self.key, self.name = f"sundered.{belonging.id}", f"A foe strikes {belonging.name}"

    def contest(self, answers: Answers) -> Contest:
        roll = DicePool(answers["opposing_base"], answers["opposing_bonus"])
        return Contest(roll, self.hardness.challenge.value, self.ties_succeed)

    def odds(self, answers: Answers) -> Odds | None:
        odds = super().odds(answers)
        return odds and replace(odds, chance_of=f"to be sundered, against {number(self.hardness.challenge.value)}")

    def apply_result(self, scene: Scene, answers: Answers, rolled: CheckRoll) -> None:
        # The foe's success is bad news for whoever reads this.
        outcome = "Sundered" if rolled.success else "It holds"
        scene.conclude(outcome, not rolled.success, rolled.total)
        if rolled.success:
            move_hardness(scene, scene.actor, self.belonging, self.hardness, -1)


# Book: Repair.
class Repair(OnOwnGear):
    description = "An hour with a repair kit. A success restores 1 hardness, and an extreme failure takes 1 more."
    asks = (Prompt("assistants", "Assistants, +1 each", 0, least=0, most=MAX_COUNT),)

    def __init__(self, sheet: Sheet, rules: SolunaRules, belonging: Belonging, hardness: Hardness) -> None:
        super().__init__(sheet, rules, belonging, hardness)
        self.key, self.name = f"repair.{belonging.id}", f"Repair {belonging.name}"
        self.figures = [*self.figures, *roll_figures(sheet, "repair")]

    def contest(self, answers: Answers) -> Contest:
        base, bonus = roll_of(self.sheet, "repair")
        return Contest(DicePool(base, bonus + answers["assistants"]), self.hardness.challenge.value, self.ties_succeed)

    def apply_result(self, scene: Scene, answers: Answers, rolled: CheckRoll) -> None:
        if rolled.success or rolled.extreme_failure:
            move_hardness(scene, scene.actor, self.belonging, self.hardness, 1 if rolled.success else -1)
        else:
            scene.say("The hour is lost.")


def hardness_actions(gear: Belongings, sheet: Sheet, rules: SolunaRules) -> Iterator[Action]:
    yield from (Sunder(sheet, rules, kind) for kind in EXPOSED_KINDS)
    for belonging in gear.values():
        if belonging.entry.quantity and (hardness := hardness_of(belonging, rules.catalog)) and hardness.left:
            yield SufferSunder(sheet, rules, belonging, hardness)
            if hardness.lost:
                yield Repair(sheet, rules, belonging, hardness)
