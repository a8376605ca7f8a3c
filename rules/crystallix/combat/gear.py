"""Gear that is stolen, or given up, in a battle."""

from collections.abc import Iterable
from typing import Any

from rules.crystallix.character import CrystallixGear
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.combat.vehicles import HULLS
from rules.fields import MAX_ENTRIES
from rules.gear import Belonging
from rules.play.actors import Actor, Scene
from rules.play.trade import handed_over

ANYTHING = "anything"


def carried(owner: Fighter) -> Iterable[Belonging]:
    return (each for each in owner.gear.values() if each.entry.quantity and each.kind not in HULLS.values())


def permanent_gear(owner: Fighter) -> list[Belonging]:
    return [each for each in carried(owner) if each.kind not in ("item", "berry")]


def lose(actor: Actor[Any], belonging: Belonging) -> None:
    """Take one from a stack. The last of a weapon that an attack names stays at none left, so the build is legal."""
    left = actor.gear[belonging.id].quantity - 1
    if left or any(belonging.id in attack.weapons for attack in actor.character.build.attacks.values()):
        actor.change_gear(belonging.id, quantity=left)
    else:
        del actor.gear[belonging.id]


# Book: Magical Modules.
# Ruling: disarm-and-steal.
def steal(scene: Scene, owner: Fighter, victim: Actor[Any], kind: str) -> None:
    held = (each for each in carried(owner) if each.id in victim.gear and victim.gear[each.id].quantity)
    found = min(
        (each for each in held if kind in (ANYTHING, each.kind)), key=lambda each: not each.equipped, default=None
    )
    if found is None or victim is scene.actor or len(scene.actor.gear) >= MAX_ENTRIES:
        scene.say("There is nothing of that kind to steal.")
        return
    lose(victim, found)
    # A stat block's weapon carries the whole of an attack's numbers, and nobody with no Health is anything else.
    is_natural = found.kind == "weapon" and not owner.character.build.stats.health
    loot = CrystallixGear(name=found.name, kind="weapon") if is_natural else handed_over(found, 1)
    scene.actor.gain(loot, stacks=found.kind == "item")
    scene.say(f"{scene.actor.character.name} steals {found.name}.")
