"""Crystallix at the table."""

from collections.abc import Iterator, Mapping, Sequence

from rules.catalog import Entry
from rules.character import ActiveStatus
from rules.crystallix.actions.attacks import attack_actions
from rules.crystallix.actions.avatars import avatar_actions
from rules.crystallix.actions.checks import Initiative, accuracy_roll, skill_rolls
from rules.crystallix.actions.defences import Defend, defence_actions
from rules.crystallix.actions.items import item_actions
from rules.crystallix.actions.spells import spell_actions
from rules.crystallix.actions.turns import Utility, WindUp
from rules.crystallix.catalog.modifiers import STATUS_NUMBERS
from rules.crystallix.character import CrystallixCharacter, CrystallixGear
from rules.crystallix.combat.berries import trigger_berry
from rules.crystallix.combat.effects import set_chronomentia
from rules.crystallix.combat.fighter import CrystallixCombatant, Fighter
from rules.crystallix.combat.statuses import (
    after_spending_an_action,
    apply_ongoing_effects,
    begin_round,
    end_on_falling,
    forget_extra_blocks,
    slow_down,
)
from rules.crystallix.house_rules import CrystallixRules
from rules.crystallix.sheet.chronomentia import after_a_session
from rules.crystallix.sheet.statuses import CharacterModifiers, Statuses
from rules.gear import Belonging
from rules.options import Option
from rules.play.actions import Action
from rules.play.actors import Scene
from rules.play.playbook import Playbook
from rules.sheet import Period, Stat


class CrystallixPlaybook(Playbook[CrystallixCharacter, CrystallixRules]):
    def fighter(self, combatant: CrystallixCombatant) -> Fighter:
        return Fighter(combatant.character, combatant.sheet, self.rules)

    def actions(self, combatant: CrystallixCombatant) -> Iterator[Action]:
        user = self.fighter(combatant)
        for group in (attack_actions, avatar_actions, spell_actions, defence_actions, item_actions, skill_rolls):
            yield from group(user)
        yield from (Initiative(user), Utility(), WindUp(user))

    def obstacle(self, combatant: CrystallixCombatant, action: Action) -> str:
        if not isinstance(action, Defend):
            for active in combatant.character.play.statuses.values():
                status = self.rules.catalog.statuses.get(active.status)
                if status and status.forbids("acting") and active.rounds != 0:
                    return f"{status.name}: {status.description}"
        return super().obstacle(combatant, action)

    def afterwards(self, scene: Scene, costs: Mapping[str, int]) -> None:
        if costs.get("actions"):
            after_spending_an_action(scene, self.rules)
        for actor in dict.fromkeys((scene.actor, *(target for target, _ in scene.aimed))):
            trigger_berry(scene, actor, self.rules)
            if actor.pools["hp"] <= 0:
                self.announce_ended(scene, end_on_falling(actor))

    def pass_time(self, scene: Scene, period: Period) -> None:
        actor, catalog = scene.actor, self.rules.catalog
        if period == "round":
            slow_down(actor, self.pass_round(scene))
            return
        self.announce_ended(scene, actor.end_statuses(self._ends_with_battle))
        super().pass_time(scene, period)
        forget_extra_blocks(actor, self.rules)
        if period == "session":
            set_chronomentia(scene, after_a_session(actor.character.build.chronomentia, catalog), catalog)

    # Ruling: a-round.
    def pass_round(self, scene: Scene) -> CharacterModifiers:
        """Do all but Slowdown, which a battle applies as a turn begins. Return the modifiers of the past round."""
        actor, rules = scene.actor, self.rules
        # A status that was typed in has had no action yet to set a berry off.
        trigger_berry(scene, actor, rules)
        statuses = Statuses.of(actor.statuses, rules.catalog)
        modifiers = CharacterModifiers(statuses, actor.gear, rules)
        apply_ongoing_effects(scene, statuses, modifiers)
        super().pass_time(scene, "round")
        begin_round(actor, modifiers, rules.house.actions.cap)
        forget_extra_blocks(actor, rules)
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
