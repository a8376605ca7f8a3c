"""Saluna at the table."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from rules.options import Choice
from rules.play.actions import Action
from rules.play.actors import Actor, Combatant, Scene
from rules.play.playbook import Playbook
from rules.saluna.actions.abilities import feats
from rules.saluna.actions.attacks import ATTACKS, PERIMETER, Attack
from rules.saluna.actions.charging import charged_actions
from rules.saluna.actions.checks import Check
from rules.saluna.actions.crafting import CRAFTED_TODAY, crafting
from rules.saluna.actions.defences import defences
from rules.saluna.actions.items import ApplyItem, items
from rules.saluna.actions.learning import learning
from rules.saluna.actions.levels import progress
from rules.saluna.actions.spells import CASTING, magic
from rules.saluna.catalog.effects import Status
from rules.saluna.catalog.types import SalunaRules
from rules.saluna.character import SalunaCharacter
from rules.saluna.combat.damage import hurt, is_down, lift, usual_turns
from rules.saluna.combat.fighter import Fighter
from rules.saluna.combat.statuses import close_turn, open_turn
from rules.saluna.sheet.origins import CHECKED
from rules.saluna.sheet.pools import HEALTH
from rules.sheet import Period

FRESH = ("play", "fresh")


class SalunaPlaybook(Playbook[SalunaCharacter, SalunaRules]):
    health = HEALTH
    periods = ("round", "battle", "rest")
    currency = "{} credits"
    attack = Attack
    in_battle = False

    def actions(self, combatant: Combatant[SalunaCharacter]) -> Iterator[Action]:
        user = Fighter(combatant, self.rules, in_battle=self.in_battle)
        for source in (self.attack.all_of, charged_actions, defences, magic, items):
            yield from source(user)
        yield from (Check(user, perimeter) for perimeter in CHECKED)
        yield from feats(user)
        yield from crafting(user)
        yield from progress(self, user)
        yield from learning(user)

    def obstacle(self, combatant: Combatant[SalunaCharacter], action: Action) -> str:
        if down := super().obstacle(combatant, action):
            return "" if isinstance(action, ApplyItem) and action.effect.revives else down
        for status in Fighter(combatant, self.rules).statuses:
            if "actions" in status.prevents:
                return f"{status.name}: you can't act."
            if status.compels in ("nearest-enemy", "nearest-unit") and action.group not in (ATTACKS, Check.group):
                return f"{status.name}: you can only attack."
        return ""

    def hurt(self, scene: Scene, victim: Actor[SalunaCharacter], damage: int) -> None:
        hurt(scene, victim, damage, self.rules.catalog)

    def afterwards(self, scene: Scene, costs: Mapping[str, int]) -> None:
        """Health that is typed in, or restored by a rest, undoes Death."""
        if not scene.actor.sheet.pools[HEALTH].current and not is_down(scene.actor):
            lift(scene, scene.actor, self.rules.catalog, lambda status: status.fells)

    def pass_time(self, scene: Scene, period: Period) -> None:
        scene.actor.write(CASTING, None)
        scene.actor.write(FRESH, None)
        if period == "round":
            if not self.in_battle:
                open_turn(scene, self.rules)
            close_turn(scene, self.rules)
        if period == "rest":
            scene.actor.write(CRAFTED_TODAY, None)
            lift(scene, scene.actor, self.rules.catalog, lambda status: status.lasts == "until-rest")
        super().pass_time(scene, period)

    @cached_property
    def statuses(self) -> Mapping[str, Status]:
        return self.rules.catalog.states()

    def status_rounds(self, key: str) -> int | None:
        return usual_turns(self.statuses[key], self.rules)

    def status_has_levels(self, key: str) -> bool:
        return key in self.statuses and self.statuses[key].most_levels > 1

    def status_choices(self, key: str) -> Sequence[Choice]:
        return PERIMETER.choices if key in self.statuses and self.statuses[key].breaks else ()
