"""Losing and regaining HP."""

from fractions import Fraction
from typing import Any

from rules.arithmetic import percent_of, round_half_up
from rules.gear import Belonging, belongings
from rules.play.actors import Actor, Scene
from rules.systopia.catalog.types import Consumable
from rules.systopia.character import SystopiaCharacter
from rules.systopia.house_rules import SystopiaRules
from rules.wording import number


# Book: Status Effects and Elements.
def resisted(damage: int, resistance: int) -> int:
    """Scale damage by a resistance. The result is negative where the element heals."""
    if resistance > 100:
        return -round_half_up(percent_of(resistance - 100, damage))
    if resistance < -100:
        return round_half_up(damage * (3 + Fraction(-resistance - 100, 100)))
    return round_half_up(percent_of(100 - resistance, damage))


# Book: The Items.
def force_fields(character: SystopiaCharacter, rules: SystopiaRules) -> list[Belonging]:
    """List the Force Fields that are switched on."""
    equipped = {key: entry for key, entry in character.gear.items() if entry.equipped and entry.item}
    gear = belongings(equipped, rules.items).values()
    return [each for each in gear if isinstance(each.item, Consumable) and each.item.absorbs]


def soak(character: SystopiaCharacter, rules: SystopiaRules) -> int:
    """Add up the damage that a character's Force Fields can still take."""
    return sum(max((field.charges or 1) - field.entry.used, 1) for field in force_fields(character, rules))


def hurt(scene: Scene, victim: Actor[Any], damage: int, rules: SystopiaRules) -> None:
    """Take damage off any Force Fields, and then HP. Damage below 0 heals."""
    for field in force_fields(victim.character, rules):
        if damage > 0 and (entry := victim.gear.get(field.id)) and entry.equipped:
            left = max((field.charges or 1) - entry.used, 1)
            soaked = min(damage, left)
            damage -= soaked
            scene.say(f"{field.name} soaks up {number(soaked)}{', and breaks' if soaked == left else ''}.")
            victim.change_gear(field.id, equipped=soaked < left)
            victim.use_up(field, soaked)
    victim.change("hp", -damage)


def heal(scene: Scene, patient: Actor[Any] | None, amount: int) -> None:
    """Restore HP. With no patient at this table, only report the figure."""
    if patient and (absorption := patient.sheet.stats.get("healing_received")):
        scene.say(f"Absorption: {number(amount)} × {absorption.value}.", numbers_of=[patient])
        amount *= absorption.value
    if patient:
        patient.change("hp", amount)
    scene.conclude(f"Heals {number(amount)} HP", total=amount)
