"""Crystallix at the table."""

from collections.abc import Iterator, Mapping, Sequence

from rules.catalog import Entry
from rules.character import ActiveStatus
from rules.crystallix.actions.attacks import attack_actions
from rules.crystallix.actions.avatars import avatar_actions
from rules.crystallix.actions.checks import Initiative, accuracy_roll, skill_rolls
from rules.crystallix.actions.defences import Defend, defenses
from rules.crystallix.actions.items import item_actions
from rules.crystallix.actions.spells import spell_actions
from rules.crystallix.actions.turns import Utility, WindUp
from rules.crystallix.catalog.modifiers import STATUS_NUMBERS
from rules.crystallix.catalog.types import CrystallixRules
from rules.crystallix.character import CrystallixCharacter, CrystallixGear
from rules.crystallix.combat.berries import trigger_berry
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.conditions import Conditions
from rules.crystallix.rounds import begin_round, corrode_for_acting, end_round, slow_down
from rules.crystallix.sheet.chronomentia import after_a_session, set_chronomentia
from rules.gear import Belonging
from rules.options import Option
from rules.play.actions import Action
from rules.play.actors import Combatant, Scene
from rules.play.playbook import Playbook
from rules.sheet import Period, Stat


class CrystallixPlaybook(Playbook[CrystallixCharacter, CrystallixRules]):
    def actions(self, combatant: Combatant[CrystallixCharacter]) -> Iterator[Action]:
        user = Fighter(combatant.character, combatant.sheet, self.rules)
        for group in (attack_actions, avatar_actions, spell_actions, defenses, item_actions, skill_rolls):
            yield from group(user)
        yield from (Initiative(user), Utility(), WindUp(user))

    def obstacle(self, combatant: Combatant[CrystallixCharacter], action: Action) -> str:
        if not isinstance(action, Defend):
            for active in combatant.character.play.statuses.values():
                status = self.rules.catalog.statuses.get(active.status)
                if status and status.stops_actions and active.rounds != 0:
                    return f"{status.name}: {status.description}"
        return super().obstacle(combatant, action)

    def afterwards(self, scene: Scene, costs: Mapping[str, int]) -> None:
        if costs.get("actions"):
            corrode_for_acting(scene, self.conditions(scene))
        for actor in dict.fromkeys((scene.actor, *(target for target, _ in scene.aimed))):
            trigger_berry(scene, actor, self.rules)
            if actor.pools["hp"] <= 0:
                self.announce_ended(scene, actor.end_statuses(lambda active: active.status == "radiance-of-the-soul"))

    def pass_time(self, scene: Scene, period: Period) -> None:
        actor, catalog = scene.actor, self.rules.catalog
        if period == "round":
            slow_down(actor, self.pass_round(scene))
            return
        self.announce_ended(scene, actor.end_statuses(self._ends_with_battle))
        super().pass_time(scene, period)
        self.forget_extra_blocks(scene)
        if period == "session":
            set_chronomentia(scene, after_a_session(actor.character.build.chronomentia, catalog), catalog)

    def pass_round(self, scene: Scene) -> Conditions:
        """All but Slowdown, which a battle applies as a turn begins. Gives the statuses of the round that ended."""
        # A status that was typed in has had no action yet to set a berry off.
        trigger_berry(scene, scene.actor, self.rules)
        conditions = self.conditions(scene)
        end_round(scene, conditions)
        super().pass_time(scene, "round")
        begin_round(scene.actor, conditions, self.rules.house.actions.cap)
        self.forget_extra_blocks(scene)
        return conditions

    def forget_extra_blocks(self, scene: Scene) -> None:
        """Once their status has ended, or the next Defend or Ward that is typed in would start out spent."""
        actor = scene.actor
        if actor.character.play.extra_blocks is not None and not self.conditions(scene).having("block_points_bonus"):
            actor.write(("play", "extra_blocks"), None)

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
        """One that belongs to an attack comes only from using it."""
        statuses = self.rules.catalog.statuses
        options = [option for option in super().status_options(character) if not statuses[option.key].of_an_attack]
        for option in options:
            option.group = "Bad statuses" if statuses[option.key].bad else "Buffs and other effects"
        return options

    def condition(self, thing: Belonging) -> Sequence[Stat]:
        upgrades = thing.entry.upgrades if isinstance(thing.entry, CrystallixGear) and thing.kind == "weapon" else None
        stats = (Stat(f"{key.title()} upgrades", signed=True).add("Fitted", count) for key, count in upgrades or ())
        return [stat for stat in stats if stat.value]

    def free_roll(self, text: str) -> Action | None:
        return accuracy_roll(text)

    def conditions(self, scene: Scene) -> Conditions:
        return Conditions.of(scene.actor.statuses, self.rules.catalog)

    def _ends_with_battle(self, active: ActiveStatus) -> bool:
        status = self.rules.catalog.statuses.get(active.status)
        return status is not None and not status.outlasts_battle
