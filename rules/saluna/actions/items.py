"""What medicines and assists do."""

from collections.abc import Sequence
from fractions import Fraction

from rules.battle.battlefield import Battlefield
from rules.gear import Belonging
from rules.play.actions import Action, Answers, Odds
from rules.play.actors import Scene
from rules.play.items import UseItem
from rules.play.playbook import NotNow
from rules.saluna.actions.areas import reach_all
from rules.saluna.actions.attacks import EVADED, Attack
from rules.saluna.actions.prompts import effect_prompts, is_weak, miss_chance, recipient
from rules.saluna.catalog.effects import TARGETS, Effect
from rules.saluna.catalog.types import Consumable
from rules.saluna.combat.areas import Spread, burst_at, side_of
from rules.saluna.combat.defence import DEFENCE, EVADE, evade
from rules.saluna.combat.dice import Rerolls
from rules.saluna.combat.effects import AppliedEffect, is_harmful
from rules.saluna.combat.fighter import Fighter, is_down

NO_EFFECT = Effect()
# Ruling: positions.
THROW = 3
# Ruling: fallen.
ONLY_REVIVAL = "healing doesn't raise anyone: that takes Life, a Phoenix Down or an Elixir."


# Book: Items.
class ApplyItem(UseItem):
    def __init__(self, user: Fighter, belonging: Belonging, item: Consumable) -> None:
        super().__init__(belonging)
        self.user, self.effect = user, item.effect
        self.harmful = is_harmful(item.effect, user.rules)
        self.asks = effect_prompts(user, item.effect, harmful=self.harmful)
        self.rolls = AppliedEffect(item.effect, user.rules).rolls or (self.harmful and user.stat_or_0("miss") > 0)

    def odds(self, answers: Answers, defender: Fighter | None = None) -> Odds | None:
        if answers.get(DEFENCE) == EVADE:
            return EVADED
        odds = self.applied(answers).odds({1: Fraction(1)}, defender)
        return None if odds.chance == 1 else odds

    def take_effect(self, scene: Scene, answers: Answers) -> None:
        self._check(scene, answers)
        if self.effect.targets not in ("one", "self"):
            scene.say(f"It covers {TARGETS[self.effect.targets]}.")
        reach_all(scene, self, answers, self.spread, self._reach)

    def _check(self, scene: Scene, answers: Answers) -> None:
        """These are known only once there is a recipient, and refusing here still keeps the item."""
        victim = recipient(scene, answers)
        if is_down(scene.actor) and victim is not scene.actor:
            raise NotNow("You are down, and can only use this on yourself.")
        if victim and is_down(victim) != self.effect.revives:
            state = "isn't down, so it would be wasted" if self.effect.revives else "is down, and must be revived first"
            raise NotNow(f"{victim.character.name} {state}.")
        if (
            victim
            and self.effect.revives
            and (reason := self.applied({}).is_lost_on(Fighter.now(victim, self.user.rules)))
        ):
            raise NotNow(f"{reason}.")

    def spread(self, field: Battlefield, targets: Sequence[str], answers: Answers) -> Spread | None:
        if not targets or self.effect.targets == "one":
            return None
        if self.effect.burst:
            return burst_at(field, self.user.id, targets[0], self.effect.burst)
        return side_of(field, self.user.id, targets[0], THROW)

    def _reach(self, scene: Scene, answers: Answers) -> None:
        victim = recipient(scene, answers)
        if victim and answers.get(DEFENCE) == EVADE:
            evade(scene, victim, self.user.rules)
        else:
            self.applied(answers).reach(scene, victim)

    def applied(self, answers: Answers) -> AppliedEffect:
        user = self.user
        return AppliedEffect(
            self.effect,
            user.rules,
            is_weak(answers),
            description=self.description,
            miss_chance=miss_chance(user, answers),
            rerolls=Rerolls.of(user),
        )


def item_action(user: Fighter, belonging: Belonging, attack: type[Attack]) -> Action | None:
    """Ammunition has no action, as attacks spend it."""
    item = belonging.item if isinstance(belonging.item, Consumable) else None
    if item and item.thrown:
        return attack.throwing(user, belonging, item.thrown)
    if item and item.effect != NO_EFFECT:
        return ApplyItem(user, belonging, item)
    return None if item and item.ammunition else UseItem(belonging)
