"""Soluna at the table."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from rules.catalog import Entry, Item
from rules.fields import in_order
from rules.gear import Belonging, belongings
from rules.options import Choice
from rules.play.actions import Action
from rules.play.actors import Actor, Combatant, Scene
from rules.play.playbook import Playbook
from rules.sheet import Period, Sheet, Stat
from rules.soluna.actions.abilities import ability_actions
from rules.soluna.actions.checks import check_actions
from rules.soluna.actions.crafting import project_actions
from rules.soluna.actions.hardness import hardness_actions
from rules.soluna.actions.items import healing_of, item_actions
from rules.soluna.actions.levels import level_up_actions
from rules.soluna.actions.task_actions import TryTask
from rules.soluna.catalog.types import SolunaRules
from rules.soluna.character import SolunaCharacter
from rules.soluna.sheet.hardness import hardness_of
from rules.soluna.sheet.statuses import DYING, IN_CARE, PERIMETER_DAMAGE
from rules.wording import number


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

    def hurt(self, scene: Scene, victim: Actor[SolunaCharacter], damage: int) -> None:
        if damage > victim.pools[self.health] and not victim.has_status(DYING):
            victim.add_status(DYING, None)
            scene.say("That is past 0 health: dying, until first aid or healing.")
        super().hurt(scene, victim, damage)

    def afterwards(self, scene: Scene, costs: Mapping[str, int]) -> None:
        for actor in filter(None, (scene.actor, scene.target)):
            if actor.pools[self.health] > actor.sheet.pools[self.health].current:
                self.announce_ended(scene, actor.end_statuses(lambda active: active.status == DYING))

    def pass_time(self, scene: Scene, period: Period) -> None:
        if period == "rest":
            self._rest(scene)
        super().pass_time(scene, period)

    def _rest(self, scene: Scene) -> None:
        actor = scene.actor
        if actor.has_status(DYING):
            scene.say("Rest heals nobody who is dying.")
            return
        cared_for = bool(actor.end_statuses(lambda active: active.status == IN_CARE))
        healing = actor.sheet["rest_healing"] * (2 if cared_for else 1)
        actor.change(self.health, healing)
        scene.say(f"8 hours{' in care' if cared_for else ''} heal up to {number(healing)}.")
        if cared_for:
            self._mend_a_perimeter(scene)

    def _mend_a_perimeter(self, scene: Scene) -> None:
        statuses = scene.actor.statuses
        if status_id := next((key for key, active in in_order(statuses) if active.status == PERIMETER_DAMAGE), None):
            damage = statuses.pop(status_id)
            if damage.levels > 1:
                statuses[status_id] = damage.model_copy(update={"levels": damage.levels - 1})
            scene.say("A point of perimeter damage mends.")

    @property
    def statuses(self) -> Mapping[str, Entry]:
        return self.rules.catalog.statuses

    def status_has_levels(self, key: str) -> bool:
        return key == PERIMETER_DAMAGE

    def status_choices(self, key: str) -> Sequence[Choice]:
        perimeters = self.rules.catalog.perimeters.values() if key == PERIMETER_DAMAGE else ()
        return [Choice(perimeter.key, perimeter.name) for perimeter in perimeters]

    def price(self, item: Item, sheet: Sheet) -> Stat:
        return Stat("Price").add("Suggested price", item.price or 0, "default")

    def condition(self, thing: Belonging) -> Sequence[Stat]:
        hardness = hardness_of(thing, self.rules.catalog)
        return [stat for stat in (hardness.stat() if hardness else None, healing_of(thing, self.rules)) if stat]

    def soundness(self, thing: Belonging) -> Fraction:
        hardness = hardness_of(thing, self.rules.catalog)
        return Fraction(hardness.left, hardness.whole.value) if hardness and hardness.lost else Fraction(1)
