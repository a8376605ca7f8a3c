"""Soluna at the table."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from rules.catalog import Item
from rules.gear import Belonging, belongings
from rules.options import Choice, Option
from rules.play.actions import Action
from rules.play.actors import Actor, Combatant, Scene
from rules.play.playbook import Playbook
from rules.sheet import Period, Sheet, Stat
from rules.soluna.actions.abilities import ability_actions
from rules.soluna.actions.aid import Treat
from rules.soluna.actions.attacks import attack_actions
from rules.soluna.actions.checks import check_actions
from rules.soluna.actions.crafting import project_actions
from rules.soluna.actions.grapples import Escape, Grapple, grapple_actions
from rules.soluna.actions.hardness import hardness_actions
from rules.soluna.actions.items import item_actions
from rules.soluna.actions.judgements import augment_actions
from rules.soluna.actions.levels import level_up_actions
from rules.soluna.actions.maneuvers import Disarm, Tackle, Trip
from rules.soluna.actions.movement import Dive, Flee, Land, Travel
from rules.soluna.actions.statuses import ShakeOff, status_actions
from rules.soluna.actions.stealth import Bluff, Hide, Notice, Steal
from rules.soluna.actions.tasks import TryTask
from rules.soluna.actions.turns import TurnAction
from rules.soluna.actions.weapons import QuickHands, weapon_actions
from rules.soluna.catalog.types import Effect, Status
from rules.soluna.character import SolunaCharacter
from rules.soluna.combat.effects import hurt
from rules.soluna.combat.fighter import Fighter
from rules.soluna.combat.grapples import captive_of, settle_grapples
from rules.soluna.combat.rounds import apply_ongoing_effects, end_battle, hold_breath, rest
from rules.soluna.combat.statuses import end_status
from rules.soluna.house_rules import SolunaRules
from rules.soluna.sheet.hardness import hardness_of
from rules.soluna.sheet.stats import healing_of
from rules.soluna.sheet.statuses import DYING

TASK_ACTIONS: Mapping[Effect | None, type[TryTask]] = {
    None: TryTask,
    "trip": Trip,
    "disarm": Disarm,
    "grapple": Grapple,
    "escape": Escape,
    "tackle": Tackle,
    "treat": Treat,
    "bluff": Bluff,
    "hide": Hide,
    "notice": Notice,
    "steal": Steal,
    "travel": Travel,
    "land": Land,
    "dive": Dive,
    "quick-hands": QuickHands,
}


class SolunaPlaybook(Playbook[SolunaCharacter, SolunaRules]):
    health = "health"
    periods = ("round", "battle", "rest")
    currency = "${}"

    def actions(self, combatant: Combatant[SolunaCharacter]) -> Iterator[Action]:
        character, sheet, rules = combatant.character, combatant.sheet, self.rules
        gear, fighter = belongings(character.gear, rules.items), Fighter.of(combatant, rules)
        yield from check_actions(sheet, rules)
        yield from grapple_actions(combatant, fighter)
        yield from attack_actions(combatant, fighter)
        yield from (TASK_ACTIONS[task.effect](combatant, fighter, task) for task in rules.catalog.tasks.values())
        yield from ability_actions(character.build, sheet, rules)
        yield from item_actions(combatant, fighter)
        yield from augment_actions(fighter)
        yield from weapon_actions(gear, fighter)
        yield from hardness_actions(gear, fighter)
        yield from status_actions(combatant, fighter)
        yield Flee(fighter)
        yield from project_actions(character, sheet, rules)
        yield from level_up_actions(character.build, sheet, rules.catalog)

    def obstacle(self, combatant: Combatant[SolunaCharacter], action: Action) -> str:
        if down := super().obstacle(combatant, action):
            return down
        fighter = Fighter.of(combatant, self.rules)
        if (name := fighter.forbidden("actions")) and not isinstance(action, ShakeOff):
            return f"{name}: you can't act."
        if not isinstance(action, TurnAction) or action.takes == "free":
            return ""
        if (name := fighter.forbidden("main_actions")) and not action.gets_free:
            return f"{name}: you must get free first."
        if action.moves and (name := fighter.forbidden("moving")):
            return f"{name}: you can't move."
        is_busy = self.rules.house.enforces_turns and captive_of(combatant) and not action.while_grappling
        return "Let go of the one you hold first." if is_busy else ""

    def hurt(self, scene: Scene, victim: Actor[SolunaCharacter], damage: int) -> None:
        hurt(scene, victim, damage, "direct", self.rules)

    def afterwards(self, scene: Scene, costs: Mapping[str, int]) -> None:
        # Health that is typed in ends Dying, as any other healing does.
        if scene.actor.pools[self.health] > scene.actor.sheet.pools[self.health].current:
            end_status(scene, scene.actor, self.rules, DYING)
        settle_grapples(scene, self.rules)

    def pass_time(self, scene: Scene, period: Period) -> None:
        battlefield = scene.battlefield
        if period != "round":
            end_battle(scene, self.rules)
        elif battlefield:
            # Ruling: breath-in-a-fight.
            took_main_action = not battlefield.unit(scene.actor.id).acts.get("main")
            hold_breath(scene, self.rules, took_main_action=took_main_action)
        else:
            # With no turns to go by, both ends of one come together.
            apply_ongoing_effects(scene, self.rules)
            hold_breath(scene, self.rules, took_main_action=False)
        if period == "rest":
            rest(scene, self.rules)
        super().pass_time(scene, period)

    @property
    def statuses(self) -> Mapping[str, Status]:
        return self.rules.catalog.statuses

    def status_has_levels(self, key: str) -> bool:
        return key in self.statuses and self.statuses[key].has_levels

    def status_numbers(self, key: str) -> Sequence[tuple[str, str, int]]:
        return (
            [("challenge", "Number to beat", 0)] if key in self.statuses and self.statuses[key].keeps_challenge else []
        )

    def status_options(self, character: SolunaCharacter) -> list[Option]:
        return [each for each in super().status_options(character) if not self.statuses[each.key].by_the_rules]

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
