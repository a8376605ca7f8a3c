"""A held berry, which works by itself for an action and no AGI."""

from collections.abc import Mapping
from typing import Any

from rules.crystallix.catalog.formulas import character_terms
from rules.crystallix.catalog.types import Berry, CrystallixRules
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.combat.statuses import apply_cure, curable
from rules.crystallix.conditions import Conditions
from rules.gear import Belonging, Belongings, belongings
from rules.play.actions import Action, Answers
from rules.play.actors import Actor, Scene
from rules.sheet import Stat
from rules.wording import number


def held_berry(gear: Belongings) -> tuple[Belonging, Berry] | None:
    return next(((each, each.item) for each in gear.values() if each.equipped and isinstance(each.item, Berry)), None)


def trigger_berry(scene: Scene, holder: Actor[Any], rules: CrystallixRules) -> None:
    """With no action left, it waits for the next round."""
    if holder.pools["hp"] <= 0 or holder.pools["actions"] <= 0:
        return
    held = held_berry(belongings({key: entry for key, entry in holder.gear.items() if entry.equipped}, rules.items))
    if held and _is_due(held[1], holder, rules):
        holder.change("actions", -1)
        _consume(scene, holder, *held, rules)


def restore_turn(actor: Actor[Any], numbers: Mapping[str, Stat]) -> bool:
    """Gives whether these numbers restore AGI and actions at all."""
    restored = {pool: numbers[key].value for pool in ("agi", "actions") if (key := f"{pool}_restored") in numbers}
    for pool, amount in restored.items():
        actor.change(pool, max(min(amount, actor.sheet[pool] - actor.pools[pool]), 0))
    return bool(restored)


class TriggerBerry(Action):
    """For what only the table can see, such as a weakness, or a status that was just typed in."""

    group, verb, rolls, stock = "Items", "Trigger", False, "Held"
    description = "Sets it off at its full, held strength."

    def __init__(self, user: Fighter, thing: Belonging, berry: Berry) -> None:
        self.user, self.thing, self.berry = user, thing, berry
        self.key, self.name = f"held.{thing.id}", thing.name
        self.stats = berry.held.work_out(user.terms)
        self.figures = list(self.stats.values())

    def costs(self, answers: Answers) -> Mapping[str, int]:
        # It couldn't otherwise help someone who is out of actions.
        return {} if self._refreshes else {"actions": 1}

    def obstacle(self, answers: Answers) -> str:
        berry, hp = self.berry, self.user.sheet.pools["hp"]
        if berry.trigger == "below-half-hp":
            return "" if 2 * hp.current < hp.maximum.value else "It goes off by itself when you fall below half HP."
        if berry.held.cures and not curable(berry.held.cures, self.user.conditions) and not self._refreshes:
            return "It goes off by itself when there is something to cure."
        return ""

    def perform(self, scene: Scene, answers: Answers) -> None:
        _consume(scene, scene.actor, self.thing, self.berry, self.user.rules)
        scene.conclude("Triggered")

    @property
    def _refreshes(self) -> bool:
        pools = self.user.sheet.pools
        return "agi_restored" in self.stats and not (pools["agi"].current and pools["actions"].current)


def _is_due(berry: Berry, holder: Actor[Any], rules: CrystallixRules) -> bool:
    if berry.trigger == "below-half-hp":
        return 2 * holder.pools["hp"] < holder.sheet["hp"]
    cure = berry.held.cures if berry.trigger == "status" else None
    return bool(cure and curable(cure, Conditions.of(holder.statuses, rules.catalog)))


def _consume(scene: Scene, holder: Actor[Any], thing: Belonging, berry: Berry, rules: CrystallixRules) -> None:
    # The rest of a stack doesn't take its place, as a berry is chosen between battles.
    holder.change_gear(thing.id, equipped=False)
    holder.use_up(thing)
    numbers = berry.held.work_out(character_terms(holder.sheet.stats))
    whose = "Your" if holder is scene.actor else f"{holder.character.name}'s" if len(scene.aimed) > 1 else "Their"
    scene.say(f"{whose} {thing.name} goes off.")
    if "healing" in numbers:
        scene.say(f"It restores {number(holder.change('hp', numbers['healing'].value))} HP.", numbers_of=[holder])
    if not (berry.held.cures and apply_cure(scene, holder, berry.held.cures, rules.catalog)):
        restore_turn(holder, numbers)
