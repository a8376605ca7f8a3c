"""What medicines and assists do."""

from collections.abc import Iterator
from fractions import Fraction

from rules.gear import Belonging
from rules.play.actions import Answers, Odds
from rules.play.actors import Scene
from rules.play.items import UseItem, usable
from rules.play.playbook import NotNow
from rules.saluna.catalog.effects import TARGETS, Effect
from rules.saluna.catalog.types import Consumable
from rules.saluna.combat.effects import AppliedEffect, effect_prompts, is_harmful, recipient
from rules.saluna.combat.fighter import Fighter, is_down
from rules.saluna.house_rules import SalunaRules

NO_EFFECT = Effect()


# Book: Items.
class ApplyItem(UseItem):
    def __init__(self, belonging: Belonging, item: Consumable, rules: SalunaRules) -> None:
        super().__init__(belonging)
        self.effect, self.rules = item.effect, rules
        self.harmful = is_harmful(item.effect, rules)
        self.asks = effect_prompts(item.effect, harmful=self.harmful)
        self.rolls = AppliedEffect(item.effect, rules).rolls

    def odds(self, answers: Answers, defender: Fighter | None = None) -> Odds | None:
        odds = self._applied(answers).odds({1: Fraction(1)}, defender)
        return None if odds.chance == 1 else odds

    def take_effect(self, scene: Scene, answers: Answers) -> None:
        if self.effect.targets not in ("one", "self"):
            scene.say(f"It covers {TARGETS[self.effect.targets]}.")
        scene.at_each_target(answers, self._reach)

    def _reach(self, scene: Scene, answers: Answers) -> None:
        victim = recipient(scene, answers)
        # These are known only once there is a recipient, and refusing here still keeps the item.
        if is_down(scene.actor) and victim is not scene.actor:
            raise NotNow("You are down, and can only use this on yourself.")
        if victim and is_down(victim) != self.effect.revives:
            state = "isn't down, so it would be wasted" if self.effect.revives else "is down, and must be revived first"
            raise NotNow(f"{victim.character.name} {state}.")
        self._applied(answers).reach(scene, victim)

    def _applied(self, answers: Answers) -> AppliedEffect:
        return AppliedEffect(self.effect, self.rules, answers.get("weakness") == "yes", description=self.description)


def item_actions(user: Fighter) -> Iterator[UseItem]:
    """Ammunition is left out, as attacks spend it."""
    for belonging in usable(user.gear.values()):
        item = belonging.item if isinstance(belonging.item, Consumable) else None
        if item and item.effect != NO_EFFECT:
            yield ApplyItem(belonging, item, user.rules)
        elif not (item and item.ammunition):
            yield UseItem(belonging)
