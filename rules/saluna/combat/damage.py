"""Losing and regaining Health, and gaining and losing statuses."""

from collections.abc import Callable, Iterable
from typing import Any

from rules.arithmetic import round_up
from rules.play.actors import Actor, Scene
from rules.saluna.catalog.effects import Status
from rules.saluna.catalog.types import SalunaCatalog, SalunaRules
from rules.saluna.sheet.pools import BLOODLETTING, HEALTH
from rules.saluna.sheet.statuses import in_force
from rules.wording import counted, number


def statuses_on(actor: Actor[Any] | None, catalog: SalunaCatalog) -> list[Status]:
    return [state.status for state in in_force(actor.statuses.values(), catalog)] if actor else []


def is_down(actor: Actor[Any]) -> bool:
    return actor.pools[HEALTH] <= 0


def lift(scene: Scene, actor: Actor[Any], catalog: SalunaCatalog, ends: Callable[[Status], bool]) -> None:
    if actor.statuses:
        known = catalog.states()
        for active in actor.end_statuses(lambda active: active.status in known and ends(known[active.status])):
            scene.say(f"{known[active.status].name} ends.")


def hurt(scene: Scene, victim: Actor[Any], damage: int, catalog: SalunaCatalog) -> int:
    """Gives the damage that was dealt."""
    if damage <= 0:
        return 0
    for status in statuses_on(victim, catalog):
        if status.blocks == "damage":
            scene.say(f"{status.name} stops the damage.")
            return 0
    if victim.change(HEALTH, -damage):
        lift(scene, victim, catalog, lambda status: status.ends_when_hurt)
        if BLOODLETTING in victim.pools:
            victim.change(BLOODLETTING, 1)
        if is_down(victim):
            fell(scene, victim, catalog)
    return damage


def fell(scene: Scene, victim: Actor[Any], catalog: SalunaCatalog) -> None:
    victim.set(HEALTH, 0)
    for status in statuses_on(victim, catalog):
        if status.revives_with:
            victim.set(HEALTH, round_up(status.revives_with * victim.sheet[HEALTH]))
            rises = f"{victim.character.name} falls, and rises"
            scene.say(
                f"{rises} with {number(victim.pools[HEALTH])} Health.", numbers_of=[victim], otherwise=f"{rises}."
            )
            lift(scene, victim, catalog, lambda each: each.fells or each.revives_with is not None)
            return
    scene.say(f"{victim.character.name} is down.")


def hurt_with_element(
    scene: Scene, victim: Actor[Any] | None, damage: int, element: str | None, catalog: SalunaCatalog
) -> int:
    """Gives the damage dealt. With no victim at the table, that is all of it."""
    for status in statuses_on(victim, catalog) if element else ():
        if element in status.immune_to or status.blocks == "elemental":
            scene.say(f"{status.name} stops the damage.")
            return 0
        if victim and element in status.absorbs:
            turns, gained = f"{status.name} turns it into", victim.change(HEALTH, damage)
            scene.say(f"{turns} {number(gained)} Health.", numbers_of=[victim], otherwise=f"{turns} Health.")
            return 0
        if element in status.doubles:
            scene.say(f"{status.name} doubles the damage.")
            damage *= 2
    return hurt(scene, victim, damage, catalog) if victim else damage


def damage_factor(statuses: Iterable[Status], element: str | None) -> int:
    """What `hurt_with_element` would multiply damage by, for the odds."""
    factor = 1
    for status in statuses:
        warded = element and (element in (*status.immune_to, *status.absorbs) or status.blocks == "elemental")
        factor *= 0 if warded or status.blocks == "damage" else 2 if element in status.doubles else 1
    return factor


def is_weak(victim: Actor[Any] | None, element: str | None, catalog: SalunaCatalog) -> bool:
    return element is not None and any(element in status.weak_to for status in statuses_on(victim, catalog))


def usual_turns(status: Status, rules: SalunaRules) -> int | None:
    return rules.house.status_turns if status.lasts == "turns" else None


def inflict(
    scene: Scene, victim: Actor[Any] | None, status: Status, turns: int | None, rules: SalunaRules, levels: int = 1
) -> bool:
    """Whether it took hold."""
    catalog = rules.catalog
    if status.key in catalog.statuses and any(each.wards_statuses for each in statuses_on(victim, catalog)):
        scene.say(f"The Vaccine keeps {status.name} off.")
        return False
    if victim and any(each.status == status.key and each.rounds is None for each in victim.statuses.values()):
        # Renewing it mustn't put a time on one that had none, such as an NPC's constant Berserk.
        turns = None
    scene.say(status.name + (f" for {counted(turns, 'turn')}." if turns else " takes hold."))
    if victim:
        victim.add_status(status.key, turns, 1 if status.grows else min(levels, status.most_levels))
        if status.fells:
            fell(scene, victim, catalog)
    return True
