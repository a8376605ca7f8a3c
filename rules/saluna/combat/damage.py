"""Losing Health, and falling at 0."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from rules.arithmetic import round_up
from rules.play.actors import Actor, Scene
from rules.saluna.combat.fighter import Fighter, end_statuses, is_down
from rules.saluna.house_rules import SalunaRules
from rules.saluna.sheet.pools import BLOODLETTING, HEALTH
from rules.wording import listed, number


class Damage(NamedTuple):
    """What is left of some damage once the defender's modifiers have counted."""

    taken: int
    lines: list[str]
    absorbed: int = 0
    absorbed_by: str = ""


# Book: Status Effects.
def resist(defender: Fighter, damage: int, element: str | None = None) -> Damage:
    """Apply the element's modifiers in the order of their sources, and then those on all damage."""
    lines: list[str] = []
    for modifier, source in defender.modifiers_on("elemental_damage", element) if element else ():
        if modifier.operation == "forbid":
            return Damage(0, [*lines, f"{source.name} stops the damage."])
        before, damage = damage, modifier.changed(damage, source.copies)
        if damage < 0 and modifier.operation == "multiply":
            return Damage(0, lines, -damage, source.name)
        damage = max(damage, 0)
        if damage != before:
            change = "doubles the damage" if damage == 2 * before else f"makes the damage {number(damage)}"
            lines.append(f"{source.name} {change}.")
    if damage <= 0:
        return Damage(0, lines)
    if name := defender.forbidden_by("damage_taken"):
        return Damage(0, [*lines, f"{name} stops the damage."])
    taken = defender.modified("damage_taken", damage)
    if taken != damage:
        names = listed(list(dict.fromkeys(source.name for _, source in defender.modifiers_on("damage_taken"))))
        lines.append(f"With {names}, the damage is {number(taken)}.")
    return Damage(taken, lines)


def damage_taken_by(defender: Fighter | None, element: str | None = None) -> Callable[[int], int]:
    """Give what each amount of damage would really take, for the odds."""
    if defender and ("elemental_damage" in defender.modifiers or "damage_taken" in defender.modifiers):
        return cache(lambda damage: resist(defender, damage, element).taken if damage > 0 else 0)
    return lambda damage: damage


def hurt(scene: Scene, victim: Actor[Any] | None, damage: int, rules: SalunaRules, element: str | None = None) -> int:
    """Deal damage, and give how much got through. With no victim at the table, that is all of it."""
    if victim is None:
        return damage
    taken, lines, absorbed, absorbed_by = resist(Fighter.now(victim, rules), damage, element)
    for line in lines:
        scene.say(line)
    if absorbed and not is_down(victim):
        turns, gained = f"{absorbed_by} turns it into", victim.change(HEALTH, absorbed)
        scene.say(f"{turns} {number(gained)} Health.", numbers_of=[victim], otherwise=f"{turns} Health.")
    if taken and victim.change(HEALTH, -taken):
        end_statuses(scene, victim, rules.catalog, lambda status: status.ends_when_hurt)
        # Book: Bloodletting.
        if BLOODLETTING in victim.pools:
            victim.change(BLOODLETTING, 1)
        if is_down(victim):
            fell(scene, victim, rules)
    return taken


# Book: Umbrian.
def break_mask(scene: Scene, victim: Actor[Any], rules: SalunaRules) -> int:
    """Fell an Umbrian, and give the Health that they lose."""
    scene.say("The mask breaks.")
    health = victim.pools[HEALTH]
    victim.add_status("broken-mask", None)
    fell(scene, victim, rules)
    return health


# Book: Health.
# Ruling: fallen.
def fell(scene: Scene, victim: Actor[Any], rules: SalunaRules) -> None:
    victim.set(HEALTH, 0)
    fallen = Fighter.now(victim, rules)
    for status in fallen.statuses:
        if status.revives_with and not fallen.forbidden_by("revival"):
            victim.set(HEALTH, round_up(status.revives_with * victim.sheet[HEALTH]))
            rises = f"{victim.character.name} falls, and rises"
            scene.say(
                f"{rises} with {number(victim.pools[HEALTH])} Health.", numbers_of=[victim], otherwise=f"{rises}."
            )
            end_statuses(scene, victim, rules.catalog, lambda each: each.fells or each.revives_with is not None)
            return
    scene.say(f"{victim.character.name} is down.")
