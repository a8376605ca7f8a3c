"""Losing and regaining health."""

from typing import Any

from rules.gear import Belonging
from rules.play.actors import Actor, Scene
from rules.sheet import Stat
from rules.soluna.house_rules import SolunaRules
from rules.soluna.sheet.hardness import entry_of
from rules.soluna.sheet.statuses import DYING

HEALING_ITEM = "healing-item"


# Ruling: health-stops-at-0.
def hurt(scene: Scene, victim: Actor[Any], damage: int) -> None:
    if damage > victim.pools["health"] and not victim.has_status(DYING):
        victim.add_status(DYING, None)
        scene.say("That is past 0 health: dying, until first aid or healing.")
    victim.change("health", -damage)


def healing_of(belonging: Belonging, rules: SolunaRules) -> Stat | None:
    """Work out what one use restores."""
    heals, healing = entry_of(belonging).heals, Stat("Heals")
    if heals is not None:
        healing.add(belonging.name, heals)
    elif belonging.entry.item == HEALING_ITEM:
        healing.add("Any healing item", rules.house.item_healing, "default")
    return healing if healing.value else None
