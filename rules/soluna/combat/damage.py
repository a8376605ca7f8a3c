"""Losing and regaining health."""

from typing import Any, Literal

from rules.play.actors import Actor, Scene
from rules.soluna.combat.fighter import Fighter
from rules.soluna.combat.statuses import end_status, end_with, give_status, status_of, whose
from rules.soluna.house_rules import SolunaRules
from rules.soluna.sheet.statuses import DYING

DamageKind = Literal["physical", "elemental", "direct"]
"""No armor negates direct damage, such as poison or what a GM types."""
NEGATED_BY = {"physical": "damage_negated", "elemental": "elemental_negated"}


# Ruling: negating-damage.
def negated(victim: Fighter, kind: DamageKind) -> int:
    return max(victim.modifiers.value(NEGATED_BY[kind]), 0) if kind in NEGATED_BY else 0


# Ruling: health-stops-at-0.
def lose_health(scene: Scene, victim: Actor[Any], damage: int, kind: DamageKind, rules: SolunaRules) -> int:
    """Deal damage less what armor negates, and return what got through."""
    stopped = min(negated(Fighter.of(victim, rules), kind), damage)
    if stopped:
        scene.say(f"{whose(scene, victim)}Armor negates {stopped}.", numbers_of=[victim, scene.actor])
    damage -= stopped
    if damage > victim.pools["health"] and not status_of(victim, DYING):
        give_status(victim, DYING)
        line = f"{whose(scene, victim)}That is past 0 health: dying, until first aid or healing."
        scene.say(line, numbers_of=[] if victim is scene.actor else [scene.actor])
    if damage:
        victim.change("health", -damage)
        end_with(scene, victim, "damage", rules)
    return damage


def heal(scene: Scene, patient: Actor[Any], healing: int, rules: SolunaRules) -> None:
    if patient.change("health", healing) > 0:
        end_status(scene, patient, rules, DYING)
