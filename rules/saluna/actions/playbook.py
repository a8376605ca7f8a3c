"""Saluna at the table."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from rules.options import Choice
from rules.play.actions import Action
from rules.play.actors import Actor, Combatant, Scene
from rules.play.playbook import Playbook
from rules.saluna.actions.abilities import ability_actions, learning_actions
from rules.saluna.actions.attacks import ATTACKS, PERIMETER, Attack, charged_actions
from rules.saluna.actions.checks import Check
from rules.saluna.actions.crafting import CRAFTED_TODAY, crafting_actions
from rules.saluna.actions.defences import defence_actions
from rules.saluna.actions.items import ApplyItem, item_actions
from rules.saluna.actions.levels import level_actions
from rules.saluna.actions.spells import CASTING, spell_actions
from rules.saluna.catalog.effects import Status
from rules.saluna.catalog.modifiers import ROLLED_PERIMETERS
from rules.saluna.character import SalunaCharacter
from rules.saluna.combat.damage import hurt
from rules.saluna.combat.fighter import Fighter, end_statuses, is_down
from rules.saluna.combat.statuses import apply_ongoing_effects, usual_turns, worsen_statuses
from rules.saluna.house_rules import SalunaRules
from rules.saluna.sheet.pools import HEALTH
from rules.sheet import Period

FRESH = ("play", "fresh")


class SalunaPlaybook(Playbook[SalunaCharacter, SalunaRules]):
    health = HEALTH
    periods = ("round", "battle", "rest")
    currency = "{} credits"
    attack = Attack
    in_battle = False

    def __init__(self, rules: SalunaRules) -> None:
        super().__init__(rules)
        self._fighters: dict[str, Fighter] = {}

    def fighter(self, combatant: Combatant[SalunaCharacter]) -> Fighter:
        """Each is kept until its combatant changes, as every action on offer asks about the same one."""
        kept = self._fighters.get(combatant.id)
        if kept is None or kept.character is not combatant.character or kept.sheet is not combatant.sheet:
            kept = self._fighters[combatant.id] = Fighter(combatant, self.rules, in_battle=self.in_battle)
        return kept

    def actions(self, combatant: Combatant[SalunaCharacter]) -> Iterator[Action]:
        user = self.fighter(combatant)
        for source in (self.attack.all_of, charged_actions, defence_actions, spell_actions, item_actions):
            yield from source(user)
        yield from (Check(user, perimeter) for perimeter in ROLLED_PERIMETERS)
        yield from ability_actions(user)
        yield from crafting_actions(user)
        yield from level_actions(self, user)
        yield from learning_actions(user)

    def obstacle(self, combatant: Combatant[SalunaCharacter], action: Action) -> str:
        if down := super().obstacle(combatant, action):
            return "" if isinstance(action, ApplyItem) and action.effect.revives else down
        user = self.fighter(combatant)
        stopped_by = user.forbidden_by("actions")
        for status in user.statuses:
            # Of two statuses that stand in the way, the first is named.
            if status.name == stopped_by:
                break
            if status.compels in ("nearest-enemy", "nearest-unit") and action.group not in (ATTACKS, Check.group):
                return f"{status.name}: you can only attack."
        return f"{stopped_by}: you can't act." if stopped_by else ""

    def hurt(self, scene: Scene, victim: Actor[SalunaCharacter], damage: int) -> None:
        hurt(scene, victim, damage, self.rules)

    def afterwards(self, scene: Scene, costs: Mapping[str, int]) -> None:
        """Health that is typed in, or restored by a rest, undoes Death."""
        if not scene.actor.sheet.pools[HEALTH].current and not is_down(scene.actor):
            end_statuses(scene, scene.actor, self.rules.catalog, lambda status: status.fells)

    # Ruling: rest.
    def pass_time(self, scene: Scene, period: Period) -> None:
        scene.actor.write(CASTING, None)
        scene.actor.write(FRESH, None)
        if period == "round":
            if not self.in_battle:
                apply_ongoing_effects(scene, self.rules)
            worsen_statuses(scene, self.rules)
        if period == "rest":
            scene.actor.write(CRAFTED_TODAY, None)
            end_statuses(scene, scene.actor, self.rules.catalog, lambda status: status.lasts == "until-rest")
        super().pass_time(scene, period)

    @cached_property
    def statuses(self) -> Mapping[str, Status]:
        return self.rules.catalog.all_statuses()

    def status_rounds(self, key: str) -> int | None:
        return usual_turns(self.statuses[key], self.rules)

    def status_has_levels(self, key: str) -> bool:
        return key in self.statuses and self.statuses[key].most_levels > 1

    def status_choices(self, key: str) -> Sequence[Choice]:
        return PERIMETER.choices if key in self.statuses and self.statuses[key].breaks else ()
