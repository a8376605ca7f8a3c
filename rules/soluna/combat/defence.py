"""What someone rolls against an attack."""

from typing import Any, NamedTuple

from rules.dice_pools import DicePool
from rules.gear import equipped
from rules.play.actors import Combatant
from rules.soluna.combat.fighter import Fighter
from rules.soluna.combat.weapons import Weapon
from rules.soluna.house_rules import SolunaRules
from rules.soluna.sheet.stats import RICOCHETS

ENDURE, PARRY = "toughness", "parry"


class Defense(NamedTuple):
    roll: DicePool
    label: str
    parried_with: Weapon | None = None


# Ruling: coup-de-grace.
def is_coup_de_grace(defender: Combatant[Any], weapon: Weapon, rules: SolunaRules) -> bool:
    is_down = defender.sheet.pools["health"].current <= 0
    return weapon.is_melee and bool(is_down or Fighter.of(defender, rules).forbidden("defending"))


# Ruling: parries.
def parry_of(defender: Combatant[Any], against: Weapon, rules: SolunaRules) -> Defense | None:
    """Find the defender's best parry. Only a weapon with Ricochet can meet a bullet, and nothing meets an arrow."""
    fighter, ricochets = Fighter.of(defender, rules), defender.sheet.pools.get(RICOCHETS)
    if fighter.forbidden("parrying", "defending") or defender.sheet.pools["health"].current <= 0:
        return None
    blades = [each for each in fighter.weapons.values() if each.use == "melee"]
    if not against.is_melee:
        meets_it = against.fires_bullets and ricochets and ricochets.current
        blades = [each for each in blades if meets_it and each.modifiers.value("ricochets")]
    if not blades:
        return None
    blade = max(blades, key=lambda each: (each.modifiers.value("parry"), each.modifiers.value("riposte")))
    bonus = fighter.modifiers.value("defense", blade.modifiers.value("parry", blade.roll.bonus))
    return Defense(DicePool(blade.roll.base, bonus), "Parry", blade)


def defense_of(defender: Combatant[Any], usual: DicePool, against: Weapon, choice: str, rules: SolunaRules) -> Defense:
    """Work out the chosen defense. `usual` is the defender's Toughness dice and defense bonus."""
    if is_coup_de_grace(defender, against, rules):
        return Defense(DicePool(0), "No defense")
    if choice == PARRY and (parry := parry_of(defender, against, rules)):
        return parry
    fighter = Fighter.of(defender, rules)
    # Book: Climbing.
    ignored = {"shield"} if fighter.forbidden("shield") else set()
    if against.modifiers.forbidden_by("armor_bonus"):
        ignored = {"armor", "shield"}
    lost = sum(max(each.bonuses.get("toughness", 0), 0) for kind in ignored for each in equipped(fighter.gear, kind))
    return Defense(DicePool(usual.base, usual.bonus - lost), "Defense")


def unseen_penalty(attacker: Fighter, defender: Fighter) -> int:
    return 0 if attacker.forbidden("poor_light") else defender.modifiers.value("attacks_against")
