"""Losing and regaining HP."""

from typing import Any

from rules.play.actors import Actor, Scene
from rules.systopia.combat.costs import charge_overdrives
from rules.systopia.combat.fighter import Fighter, note
from rules.systopia.house_rules import SystopiaRules
from rules.wording import number

# Ruling: vengeful.
COMEBACK_PERCENT = 10


# Ruling: rounding.
def share(amount: int, percent: int) -> int:
    """Take a percentage of an amount, with a half going up. Every roll asks, so this makes no Fraction."""
    return (amount * percent + 50) // 100


# Book: Status Effects and Elements.
def resisted(damage: int, resistance: int) -> int:
    """Scale damage by a resistance. The result is negative where the element heals."""
    if resistance > 100:
        return -share(damage, resistance - 100)
    return share(damage, 200 - resistance if resistance < -100 else 100 - resistance)


def soak(fighter: Fighter) -> int:
    """Add up the damage that a character's Force Fields can still take."""
    return sum(max((field.charges or 1) - field.entry.used, 1) for field in fighter.traits.force_fields)


def hurt(scene: Scene, victim: Actor[Any], damage: int, rules: SystopiaRules, by: Actor[Any] | None = None) -> None:
    """Take damage off any Force Fields, and then HP. Damage below 0 heals."""
    if damage <= 0:
        regain(scene, victim, -damage)
        return
    by = None if by is victim else by
    if by:
        charge_overdrives(by, damage)
    # Book: The Items.
    for field in Fighter(victim, rules).traits.force_fields:
        if damage > 0 and (entry := victim.gear.get(field.id)) and entry.equipped:
            left = max((field.charges or 1) - entry.used, 1)
            soaked = min(damage, left)
            damage -= soaked
            scene.say(f"{field.name} soaks up {number(soaked)}{', and breaks' if soaked == left else ''}.")
            victim.change_gear(field.id, equipped=soaked < left)
            victim.use_up(field, soaked)
    if victim.change("hp", -damage) and by:
        remember_killer(victim, by.id)


# Book: Abilities.
def remember_killer(victim: Actor[Any], killer: str) -> None:
    if not victim.pools["hp"] and "vengeance_damage" in victim.sheet.stats:
        note(victim, killer=killer)


# Ruling: absorption.
def healing_received(patient: Actor[Any] | Fighter) -> int:
    absorption = patient.sheet.stats.get("healing_received")
    return absorption.value if absorption else 1


def regain(scene: Scene, patient: Actor[Any], amount: int) -> int:
    """Restore HP from any source but regeneration, and give the amount that was on offer."""
    if amount and (multiple := healing_received(patient)) != 1:
        scene.say(f"Absorption: {number(amount)} × {multiple}.", numbers_of=[patient])
        amount *= multiple
    if amount:
        patient.change("hp", amount)
    return amount


def heal(scene: Scene, patient: Actor[Any] | None, amount: int) -> None:
    """Restore HP, as the result of an action. With no patient at this table, only report the figure."""
    amount = regain(scene, patient, amount) if patient else amount
    scene.conclude(f"Heals {number(amount)} HP", total=amount)
