"""Soluna at the table."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property

from rules.catalog import Item
from rules.gear import Belonging, belongings
from rules.modifiers import forbidden
from rules.options import Choice
from rules.play.actions import Action
from rules.play.actors import Actor, Combatant, Scene
from rules.play.playbook import Playbook
from rules.sheet import Period, Sheet, Stat
from rules.soluna.actions.abilities import ability_actions
from rules.soluna.actions.checks import check_actions
from rules.soluna.actions.crafting import project_actions
from rules.soluna.actions.hardness import hardness_actions
from rules.soluna.actions.items import item_actions
from rules.soluna.actions.levels import level_up_actions
from rules.soluna.actions.tasks import TryTask
from rules.soluna.catalog.types import BaseItem, Status
from rules.soluna.character import SolunaCharacter
from rules.soluna.combat.damage import healing_of, hurt
from rules.soluna.combat.statuses import rest
from rules.soluna.house_rules import SolunaRules
from rules.soluna.sheet.hardness import hardness_of, unbroken
from rules.soluna.sheet.statuses import DYING, modifiers_in_force


class SolunaPlaybook(Playbook[SolunaCharacter, SolunaRules]):
    health = "health"
    periods = ("round", "battle", "rest")
    currency = "${}"

    def actions(self, combatant: Combatant[SolunaCharacter]) -> Iterator[Action]:
        character, sheet, rules = combatant.character, combatant.sheet, self.rules
        gear = belongings(character.gear, rules.items)
        yield from check_actions(sheet, rules)
        yield from (TryTask(self, sheet, task) for task in rules.catalog.tasks.values())
        yield from ability_actions(character.build, sheet, rules)
        yield from item_actions(gear, sheet, rules)
        yield from hardness_actions(gear, sheet, rules)
        yield from project_actions(character, sheet, rules)
        yield from level_up_actions(character.build, sheet, rules.catalog)

    def obstacle(self, combatant: Combatant[SolunaCharacter], action: Action) -> str:
        if down := super().obstacle(combatant, action):
            return down
        character, catalog = combatant.character, self.rules.catalog
        if not self._can_forbid_actions:
            return ""
        actives = (active for active in character.play.statuses.values() if active.rounds != 0)
        working = unbroken(belongings(character.gear, self.rules.items), catalog)
        name = modifiers_in_force(actives, working, catalog).forbidden_by("actions")
        return f"{name}: you can't act." if name else ""

    @cached_property
    def _can_forbid_actions(self) -> bool:
        """The Play tab asks about every action, so the gear is looked through only if that could matter."""
        catalog = self.rules.catalog
        entries: list[Status | BaseItem] = [*catalog.statuses.values(), *catalog.base_items.values()]
        return any("actions" in forbidden(entry.modifiers) for entry in entries)

    def hurt(self, scene: Scene, victim: Actor[SolunaCharacter], damage: int) -> None:
        hurt(scene, victim, damage)

    def afterwards(self, scene: Scene, costs: Mapping[str, int]) -> None:
        for actor in filter(None, (scene.actor, scene.target)):
            if actor.pools[self.health] > actor.sheet.pools[self.health].current:
                self.announce_ended(scene, actor.end_statuses(lambda active: active.status == DYING))

    def pass_time(self, scene: Scene, period: Period) -> None:
        if period == "rest":
            rest(scene, self.rules)
        super().pass_time(scene, period)

    @property
    def statuses(self) -> Mapping[str, Status]:
        return self.rules.catalog.statuses

    def status_has_levels(self, key: str) -> bool:
        return key in self.statuses and self.statuses[key].has_levels

    def status_choices(self, key: str) -> Sequence[Choice]:
        if key not in self.statuses or not self.statuses[key].takes_a_perimeter:
            return []
        return [Choice(perimeter.key, perimeter.name) for perimeter in self.rules.catalog.perimeters.values()]

    def price(self, item: Item, sheet: Sheet) -> Stat:
        return Stat("Price").add("Suggested price", item.price or 0, "default")

    def condition(self, belonging: Belonging) -> Sequence[Stat]:
        hardness = hardness_of(belonging, self.rules.catalog)
        return [stat for stat in (hardness.stat() if hardness else None, healing_of(belonging, self.rules)) if stat]

    def soundness(self, belonging: Belonging) -> Fraction:
        hardness = hardness_of(belonging, self.rules.catalog)
        return Fraction(hardness.left, hardness.whole.value) if hardness and hardness.lost else Fraction(1)
