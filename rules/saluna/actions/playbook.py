"""Saluna at the table."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from rules.gear import Belonging
from rules.options import Choice
from rules.play.actions import Action
from rules.play.actors import Actor, Combatant, Scene
from rules.play.items import usable
from rules.play.playbook import Playbook
from rules.saluna.actions.abilities import Unlucky, UseAbility, ability_actions, learning_actions
from rules.saluna.actions.attacks import ATTACKS, PERIMETER, Attack, charged_actions
from rules.saluna.actions.checks import Check
from rules.saluna.actions.crafting import CRAFTED_TODAY, crafting_actions
from rules.saluna.actions.defences import defence_actions
from rules.saluna.actions.items import ONLY_REVIVAL, ApplyItem, item_action
from rules.saluna.actions.levels import level_actions
from rules.saluna.actions.spells import CASTING, Cast, RollMind, spell_actions
from rules.saluna.catalog.effects import Status
from rules.saluna.catalog.modifiers import ROLLED_PERIMETERS
from rules.saluna.character import SalunaCharacter
from rules.saluna.combat.damage import hurt
from rules.saluna.combat.fighter import Fighter, end_statuses, is_down
from rules.saluna.combat.mastery import BORROWED
from rules.saluna.combat.statuses import apply_ongoing_effects, usual_turns, worsen_statuses
from rules.saluna.house_rules import SalunaRules
from rules.saluna.sheet.pools import HEALTH
from rules.sheet import Period

BATTLE_NOTES = ("sighted", "trained")


class SalunaPlaybook(Playbook[SalunaCharacter, SalunaRules]):
    health = HEALTH
    periods = ("round", "battle", "rest")
    currency = "{} credits"
    attack = Attack
    ability_actions: Mapping[str, type[UseAbility]] = {"unlucky": Unlucky}
    in_battle = False

    def __init__(self, rules: SalunaRules) -> None:
        super().__init__(rules)
        self._fighters: dict[str, Fighter] = {}

    def fighter(self, combatant: Combatant[SalunaCharacter]) -> Fighter:
        """Each is kept until its combatant changes, as every action on offer asks about the same one."""
        kept = self._fighters.get(combatant.id)
        if kept is None or kept.character is not combatant.character or kept.pools is not combatant.sheet.pools:
            kept = self._fighters[combatant.id] = Fighter(combatant, self.rules, in_battle=self.in_battle)
        return kept

    def actions(self, combatant: Combatant[SalunaCharacter]) -> Iterator[Action]:
        user = self.fighter(combatant)
        for source in (self.attack.all_of, charged_actions, defence_actions, spell_actions):
            yield from source(user)
        yield from filter(None, (self.item_action(user, belonging) for belonging in usable(user.gear.values())))
        yield from (Check(user, perimeter) for perimeter in ROLLED_PERIMETERS)
        yield from ability_actions(user, self.ability_actions)
        yield from crafting_actions(user)
        yield from level_actions(self, user)
        yield from learning_actions(user)

    def item_action(self, user: Fighter, belonging: Belonging) -> Action | None:
        return item_action(user, belonging, self.attack)

    def action(self, combatant: Combatant[SalunaCharacter], key: str) -> Action | None:
        user, (kind, _, name) = self.fighter(combatant), key.partition(".")
        if key == "attack" or (kind == "attack" and name in self.attack.styles and user.knows(name)):
            return self.attack(user, name)
        if key == RollMind.key and user.spells:
            return RollMind(user)
        if kind == "spell" and name in user.spells and not user.spells[name].automatic:
            return Cast(user, user.spells[name])
        if kind == "item" and name in user.gear and any(usable([user.gear[name]])):
            return self.item_action(user, user.gear[name])
        return super().action(combatant, key)

    def obstacle(self, combatant: Combatant[SalunaCharacter], action: Action) -> str:
        if down := super().obstacle(combatant, action):
            return self._obstacle_while_down(action, down)
        user = self.fighter(combatant)
        stopped_by = user.forbidden_by("actions")
        for status in user.statuses:
            # Of two statuses that stand in the way, the first is named.
            if status.name == stopped_by:
                break
            if status.compels in ("nearest-enemy", "nearest-unit") and action.group not in (ATTACKS, Check.group):
                return f"{status.name}: you can only attack."
        return f"{stopped_by}: you can't act." if stopped_by else ""

    # Ruling: raising-yourself.
    def _obstacle_while_down(self, action: Action, down: str) -> str:
        if not (isinstance(action, ApplyItem | Cast) and (action.effect.revives or action.effect.heals)):
            return down
        if not action.effect.revives:
            return f"{down} The fallen can't act, and {ONLY_REVIVAL}"
        if isinstance(action, ApplyItem) and not self.in_battle:
            return ""
        return f"{down} The fallen can't act, so an ally must raise you."

    def hurt(self, scene: Scene, victim: Actor[SalunaCharacter], damage: int) -> None:
        hurt(scene, victim, damage, self.rules)

    def afterwards(self, scene: Scene, costs: Mapping[str, int]) -> None:
        """Health that is typed in, or restored by a rest, undoes Death."""
        if not scene.actor.sheet.pools[HEALTH].current and not is_down(scene.actor):
            end_statuses(scene, scene.actor, self.rules.catalog, lambda status: status.fells)

    # Ruling: rest.
    def pass_time(self, scene: Scene, period: Period) -> None:
        actor, play = scene.actor, scene.actor.character.play
        if play.casting:
            actor.write(CASTING, None)
        if play.fresh:
            actor.write(("play", "fresh"), None)
        if period == "round":
            if not self.in_battle:
                apply_ongoing_effects(scene, self.rules)
            worsen_statuses(scene, self.rules)
        else:
            for note in (each for each in BATTLE_NOTES if getattr(play, each) is not None):
                actor.write(("play", note), None)
            end_statuses(scene, actor, self.rules.catalog, lambda status: status.lasts == "the-battle")
        if period == "rest":
            actor.write(CRAFTED_TODAY, None)
            actor.write(BORROWED, None)
            end_statuses(scene, actor, self.rules.catalog, lambda status: status.lasts == "until-rest")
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
