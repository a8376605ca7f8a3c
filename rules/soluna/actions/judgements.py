"""What only the GM can say the effect of: a written ability, a plain item, or an augment whose page is lost."""

from collections.abc import Iterator

from rules.gear import Belonging
from rules.play.actions import Action, Answers
from rules.play.actors import Scene
from rules.soluna.actions.turns import TurnAction
from rules.soluna.catalog.types import Augment
from rules.soluna.combat.fighter import Fighter
from rules.soluna.combat.statuses import give_status
from rules.soluna.house_rules import SolunaRules
from rules.soluna.sheet.gear import augments_of
from rules.soluna.sheet.statuses import BOOSTED

EFFECT = "effect"


# Ruling: judged-effects.
def ask_for_effect(scene: Scene, name: str, rules: SolunaRules) -> None:
    if scene.battlefield:
        boosts = {key: f"+2 {each.name} for a turn" for key, each in rules.catalog.perimeters.items()}
        scene.ask_gm(EFFECT, name, f"What does {name} do here?", {"nothing": "Nothing to the numbers", **boosts})


def apply_effect(scene: Scene, choice: str, rules: SolunaRules) -> None:
    if choice in rules.catalog.perimeters:
        give_status(scene.actor, BOOSTED, 1, choice=choice, until=scene.until(scene.actor, "end"))


class UseAugment(TurnAction):
    group, verb, rolls = "Items", "Use", False

    def __init__(self, piece: Belonging, augment: Augment, rules: SolunaRules) -> None:
        self.key, self.name, self.rules = f"augment.{piece.id}.{augment.key}", augment.name, rules
        self.stock, self.description = piece.name, f"The GM decides {augment.judgement}"

    def perform(self, scene: Scene, answers: Answers) -> None:
        scene.conclude("Used")
        ask_for_effect(scene, self.name, self.rules)


def augment_actions(fighter: Fighter) -> Iterator[Action]:
    for piece in fighter.gear.values():
        for augment, _ in augments_of(piece, fighter.rules.catalog) if piece.equipped else ():
            if augment.judgement:
                yield UseAugment(piece, augment, fighter.rules)
