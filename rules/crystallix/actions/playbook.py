"""Crystallix at the table."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from rules.catalog import Entry
from rules.character import ActiveStatus
from rules.crystallix.actions.attacks import UseAttack, attack_actions
from rules.crystallix.actions.avatars import avatar_actions
from rules.crystallix.actions.checks import Initiative, accuracy_roll, skill_rolls
from rules.crystallix.actions.copies import copied_actions
from rules.crystallix.actions.defences import Defend, defence_actions
from rules.crystallix.actions.items import item_actions
from rules.crystallix.actions.maneuvers import maneuvers
from rules.crystallix.actions.spells import Cast, spell_actions
from rules.crystallix.actions.turns import Utility, WindUp
from rules.crystallix.catalog.modifiers import STATUS_NUMBERS
from rules.crystallix.character import CrystallixCharacter, CrystallixGear
from rules.crystallix.combat.berries import trigger_berry
from rules.crystallix.combat.chronomentia import set_chronomentia
from rules.crystallix.combat.damage import wound
from rules.crystallix.combat.fighter import CrystallixCombatant, Fighter
from rules.crystallix.combat.notes import forget_the_battle, note
from rules.crystallix.combat.statuses import (
    after_spending_an_action,
    apply_ongoing_effects,
    begin_round,
    current_modifiers,
    end_on_falling,
    forget_extra_blocks,
    lose_next_turn,
    slow_down,
)
from rules.crystallix.house_rules import CrystallixRules
from rules.crystallix.sheet.chronomentia import after_a_session
from rules.crystallix.sheet.statuses import CharacterModifiers, Statuses
from rules.gear import Belonging
from rules.options import Option
from rules.play.actions import Action
from rules.play.actors import Actor, Scene
from rules.play.playbook import Playbook
from rules.sheet import Period, Stat


class CrystallixPlaybook(Playbook[CrystallixCharacter, CrystallixRules]):
    def fighter(self, combatant: CrystallixCombatant) -> Fighter:
        return Fighter(combatant, self.rules)

    def actions(self, combatant: CrystallixCombatant) -> Iterator[Action]:
        user = self.fighter(combatant)
        for group in (attack_actions, avatar_actions, copied_actions, spell_actions, defence_actions, item_actions):
            yield from group(user)
        yield from skill_rolls(user)
        yield from (Initiative(user), Utility(), WindUp(user))
        yield from maneuvers(user)

    def action(self, combatant: CrystallixCombatant, key: str) -> Action | None:
        user, (kind, _, name) = self.fighter(combatant), key.partition(".")
        if kind == "attack":
            return next((UseAttack(user, attack) for attack in user.attacks if attack.id == name), None)
        if kind == "spell":
            spell = self.rules.catalog.spells.get(name)
            return Cast(user, spell) if spell and name in combatant.character.build.spells else None
        found = item_actions(user) if kind == "item" else self.actions(combatant)
        return next((action for action in found if action.key == key), None)

    def obstacle(self, combatant: CrystallixCombatant, action: Action) -> str:
        """Each defence has an obstacle of its own, as some statuses leave one open."""
        stopped = (
            combatant.character.play.statuses and not isinstance(action, Defend) and self.fighter(combatant).stopped_by
        )
        return stopped or super().obstacle(combatant, action)

    def hurt(self, scene: Scene, victim: Actor[CrystallixCharacter], damage: int) -> None:
        wound(scene, victim, damage)

    def afterwards(self, scene: Scene, costs: Mapping[str, int]) -> None:
        if costs.get("actions") and (
            scene.actor.statuses or "damage_per_action" in self.fighter(scene.actor.combatant).modifiers
        ):
            after_spending_an_action(scene, self.rules)
        self.settle(scene)

    def settle(self, scene: Scene) -> None:
        """Set off the berries of everyone whom the scene has touched, and end what falling ends."""
        field = scene.battlefield
        for actor in (
            [*field.actors.values()] if field else dict.fromkeys((scene.actor, *(each for each, _ in scene.aimed)))
        ):
            trigger_berry(scene, actor, self.rules)
            if actor.pools["hp"] <= 0:
                self.announce_ended(scene, end_on_falling(actor))

    def count_down(
        self, scene: Scene, bearer: Actor[CrystallixCharacter], counts: Callable[[ActiveStatus], bool]
    ) -> None:
        super().count_down(scene, bearer, counts)
        forget_extra_blocks(bearer, self.rules)

    def pass_time(self, scene: Scene, period: Period) -> None:
        actor, catalog = scene.actor, self.rules.catalog
        if period == "round":
            slow_down(actor, self.pass_round(scene, lambda active: not scene.battle_counts(active)))
            return
        self.announce_ended(scene, actor.end_statuses(self._ends_with_battle))
        super().pass_time(scene, period)
        forget_extra_blocks(actor, self.rules)
        forget_the_battle(actor)
        if period == "session":
            set_chronomentia(scene, after_a_session(actor.character.build.chronomentia, catalog), catalog)

    # Ruling: a-round.
    def pass_round(self, scene: Scene, counts: Callable[[ActiveStatus], bool]) -> CharacterModifiers:
        """Do all but Slowdown, which a battle applies as a turn begins. Return the modifiers of the past round."""
        actor, rules = scene.actor, self.rules
        # A status that was typed in has had no action yet to set a berry off.
        trigger_berry(scene, actor, rules)
        modifiers = current_modifiers(actor, rules)
        loses_a_turn = modifiers.forbidden_by("next_turn")
        if actor.statuses or any(modifiers):
            # In an encounter, the round that Parallax borrowed passes now too.
            for _ in range(2 if loses_a_turn and scene.battlefield else 1):
                apply_ongoing_effects(scene, Statuses.of(actor.statuses, rules.catalog), modifiers)
            self.count_down(scene, actor, counts)
        else:
            forget_extra_blocks(actor, rules)
        for key, pool in actor.sheet.pools.items():
            if pool.refills == "round" and actor.pools[key] != pool.start:
                actor.refill(key)
        actor.write(("play", "round"), actor.character.play.round + 1)
        note(actor, blocked=None, refreshed=None, in_tandem=None)
        begin_round(actor, modifiers, self.fighter(actor.combatant).most_actions)
        if loses_a_turn:
            lose_next_turn(scene)
        return modifiers

    @property
    def statuses(self) -> Mapping[str, Entry]:
        return self.rules.catalog.statuses

    def status_rounds(self, key: str) -> int | None:
        return self.rules.catalog.statuses[key].rounds

    def status_has_levels(self, key: str) -> bool:
        status = self.rules.catalog.statuses.get(key)
        return status is not None and status.most_levels > 1

    def status_numbers(self, key: str) -> Sequence[tuple[str, str, int]]:
        status = self.rules.catalog.statuses.get(key)
        numbers = status.numbers.items() if status else ()
        return [(f"numbers.{name}", STATUS_NUMBERS[name], usual) for name, usual in numbers]

    def status_options(self, character: CrystallixCharacter) -> list[Option]:
        """A status that belongs to an attack comes only from using it."""
        statuses = self.rules.catalog.statuses
        options = [option for option in super().status_options(character) if not statuses[option.key].of_an_attack]
        for option in options:
            option.group = "Bad statuses" if statuses[option.key].bad else "Buffs and other effects"
        return options

    def condition(self, belonging: Belonging) -> Sequence[Stat]:
        upgrades = (
            belonging.entry.upgrades
            if isinstance(belonging.entry, CrystallixGear) and belonging.kind == "weapon"
            else None
        )
        stats = (Stat(f"{key.title()} upgrades", signed=True).add("Fitted", count) for key, count in upgrades or ())
        return [stat for stat in stats if stat.value]

    def free_roll(self, text: str) -> Action | None:
        return accuracy_roll(text)

    def _ends_with_battle(self, active: ActiveStatus) -> bool:
        status = self.rules.catalog.statuses.get(active.status)
        return status is not None and not status.outlasts_battle
