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
from rules.soluna.actions.attacks import DEFENSE_PROMPTS
from rules.soluna.actions.checks import ContestAction, roll_figures
from rules.soluna.actions.prompts import USUAL_OPPOSING_BASE, opposing_prompts
from rules.soluna.actions.stealth import give_yourself_away
from rules.soluna.actions.turns import AnyCombatant
from rules.soluna.combat.checks import CheckRoll, Contest, roll_of
from rules.soluna.combat.falls import keep_footing
from rules.soluna.combat.fighter import Fighter
from rules.soluna.combat.statuses import inflict, status_of
from rules.soluna.house_rules import SolunaRules
from rules.soluna.sheet.hardness import (
    EQUIPMENT_SIZE,
    EXPOSED_KINDS,
    Hardness,
    challenge_key,
    entry_of,
    exposed,
    hardness_of,
)
from rules.soluna.sheet.statuses import CRACKED
from rules.wording import number

MASK_SIZE = "small"


def move_hardness(scene: Scene, owner: Actor[Any], belonging: Belonging, hardness: Hardness, by: int) -> None:
    left = hardness.left + by
    owner.change_gear(belonging.id, hardness_lost=hardness.lost - by)
    change = f"hardness {number(hardness.left)} → {number(left)}{'' if left else ', beyond repair'}"
    plainly = f"{belonging.name} is {'damaged' if left else 'beyond repair'}."
    scene.say(f"{belonging.name}: {change}.", numbers_of=[owner], otherwise=plainly)


# Book: Sunder.
class Strike(ContestAction):
    group, at, takes = "Sunder", "foe", "main"

    def __init__(self, fighter: Fighter) -> None:
        super().__init__(fighter.sheet, fighter.rules)
        self.fighter, self.figures = fighter, roll_figures(fighter.sheet, "sunder")

    def reach(self, answers: Answers) -> int:
        return self.fighter.grappling_reach

    def perform(self, scene: Scene, answers: Answers) -> None:
        super().perform(scene, answers)
        if scene.target:
            keep_footing(scene, scene.target, "attack", self.rules)
            give_yourself_away(scene, self.fighter)


class Sunder(Strike):
    """With a target, the challenge is that of the piece struck, unless a GM gives its size."""

    def __init__(self, fighter: Fighter, kind: str) -> None:
        super().__init__(fighter)
        self.kind, self.key, self.name = kind, f"sunder.{kind}", f"Their {kind}"
        self.description = "A success takes 1 from its hardness. At 0 it is broken for good."
        sizes = [Choice(size.key, f"{size.name}: {size.challenge}") for size in self.rules.catalog.sizes.values()]
        self.asks = [Prompt("size", "Its size", EQUIPMENT_SIZE, sizes, shared=True, target_stat=challenge_key(kind))]

    def obstacle_at(self, answers: Answers, target: AnyCombatant) -> str:
        return "" if challenge_key(self.kind) in target.sheet.stats else f"They have no {self.kind} to strike."

    def contest(self, answers: Answers) -> Contest:
        size = answers["size"]
        challenge = size if isinstance(size, int) else self.rules.catalog.sizes[size].challenge
        return Contest(self.fighter.roll("sunder"), challenge, self.ties_succeed)

    def apply_result(self, scene: Scene, answers: Answers, rolled: CheckRoll) -> None:
        scene.report.title = f"Sunder their {self.kind}"
        if not rolled.success:
            return
        catalog, target = self.rules.catalog, scene.target
        struck = exposed(Fighter.of(target, self.rules).gear, self.kind, catalog) if target else None
        if target is None or struck is None:
            scene.say("It loses 1 hardness.")
            return
        piece, hardness = struck
        # The size that a GM gives stays with a piece that had none of its own.
        if isinstance(answers["size"], str) and entry_of(piece).size is None:
            target.change_gear(piece.id, size=answers["size"])
            hardness = hardness_of(belongings(target.gear, self.rules.items)[piece.id], catalog) or hardness
        if hardness.left:
            move_hardness(scene, target, piece, hardness, by=-1)


# Ruling: umbrians.
class SunderUmbrian(Strike):
    key, name = "sunder.umbrian", "An Umbrian's mask"
    description = "The roll must also beat their defense. Once its hardness is gone, the Umbrian falls."
    asks = DEFENSE_PROMPTS

    def obstacle_at(self, answers: Answers, target: AnyCombatant) -> str:
        return "" if Fighter.of(target, self.rules).is_umbrian else "They aren't an Umbrian."

    def contest(self, answers: Answers) -> Contest:
        defense, mask = (
            DicePool(answers["opposing_base"], answers["opposing_bonus"]),
            self.rules.catalog.sizes[MASK_SIZE],
        )
        return Contest(self.fighter.roll("sunder"), mask.challenge, self.ties_succeed, defense, beats_both=True)

    def apply_result(self, scene: Scene, answers: Answers, rolled: CheckRoll) -> None:
        target = scene.target
        if rolled.success and target is None:
            scene.say("It loses 1 hardness.")
        elif rolled.success and target and not self.obstacle_at(answers, target.combatant):
            inflict(scene, target, CRACKED, self.rules)
            cracks = status_of(target, CRACKED)
            if cracks and cracks.levels >= self.rules.catalog.sizes[MASK_SIZE].hardness:
                target.set("health", 0)
                scene.say("The mask breaks.")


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


def hardness_actions(gear: Belongings, fighter: Fighter) -> Iterator[Action]:
    sheet, rules = fighter.sheet, fighter.rules
    yield from (Sunder(fighter, kind) for kind in EXPOSED_KINDS)
    yield SunderUmbrian(fighter)
    for belonging in gear.values():
        if belonging.entry.quantity and (hardness := hardness_of(belonging, rules.catalog)) and hardness.left:
            yield SufferSunder(sheet, rules, belonging, hardness)
            if hardness.lost:
                yield Repair(sheet, rules, belonging, hardness)
