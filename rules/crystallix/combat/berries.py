"""A held berry, which works by itself for an action and no AGI. Book: Items."""

from collections.abc import Mapping
from typing import Any

from rules.crystallix.catalog.formulas import character_terms
from rules.crystallix.catalog.types import Berry
from rules.crystallix.combat.fighter import Fighter, remembered
from rules.crystallix.combat.notes import note
from rules.crystallix.combat.statuses import apply_cure, curable
from rules.crystallix.house_rules import CrystallixRules
from rules.crystallix.sheet.statuses import Statuses
from rules.gear import Belonging
from rules.play.actors import Actor, Scene
from rules.sheet import Stat
from rules.wording import number


@remembered
def held_berry(holder: Fighter) -> tuple[Belonging, Berry] | None:
    in_hand = (each for each in holder.gear.values() if each.equipped and each != holder.modifiers.dropped)
    return next(((each, each.item) for each in in_hand if isinstance(each.item, Berry)), None)


# Ruling: held-berries.
def trigger_berry(scene: Scene, holder: Actor[Any], rules: CrystallixRules, *, hit_a_weakness: bool = False) -> None:
    """Set off a held berry that is due. With no action left, it waits for the next round."""
    fighter = Fighter(holder.combatant, rules)
    held = held_berry(fighter)
    if not held or holder.pools["hp"] <= 0 or holder.pools["actions"] <= 0 or fighter.stopped_by:
        return
    entry, berry = holder.gear.get(held[0].id), held[1]
    is_due = hit_a_weakness if berry.trigger == "weakness" else _is_due(berry, holder, rules)
    if entry and entry.equipped and entry.quantity and is_due:
        holder.change("actions", -1)
        consume_berry(scene, holder, *held, rules)


# Ruling: held-berries.
def restore_turn(actor: Actor[Any], numbers: Mapping[str, Stat]) -> bool:
    """Give back AGI and actions. Return whether these numbers restore any at all."""
    restored = {pool: numbers[key].value for pool in ("agi", "actions") if (key := f"{pool}_restored") in numbers}
    for pool, amount in restored.items():
        actor.change(pool, max(min(amount, actor.sheet[pool] - actor.pools[pool]), 0))
    if restored:
        note(actor, refreshed=True)
    return bool(restored)


def _is_due(berry: Berry, holder: Actor[Any], rules: CrystallixRules) -> bool:
    if berry.trigger == "below-half-hp":
        return 2 * holder.pools["hp"] < holder.sheet["hp"]
    cure = berry.held.cures if berry.trigger == "status" else None
    return bool(cure and curable(cure, Statuses.of(holder.statuses, rules.catalog)))


def consume_berry(scene: Scene, holder: Actor[Any], belonging: Belonging, berry: Berry, rules: CrystallixRules) -> None:
    # The rest of a stack doesn't take its place, as a berry is chosen between battles.
    holder.change_gear(belonging.id, equipped=False)
    holder.use_up(belonging)
    numbers = berry.held.work_out(character_terms(holder.sheet.stats))
    whose = "Your" if holder is scene.actor and not scene.battlefield else f"{holder.character.name}'s"
    scene.say(f"{whose} {belonging.name} goes off.")
    if "healing" in numbers:
        scene.say(f"It restores {number(holder.change('hp', numbers['healing'].value))} HP.", numbers_of=[holder])
    if not (berry.held.cures and apply_cure(scene, holder, berry.held.cures, rules.catalog)):
        restore_turn(holder, numbers)
