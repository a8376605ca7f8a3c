"""What a defender can do about an attack or a spell."""

from typing import Any

from rules.play.actors import Actor, Scene
from rules.saluna.catalog.effects import Effect
from rules.saluna.combat.damage import hurt
from rules.saluna.combat.fighter import Fighter
from rules.saluna.combat.mastery import lend
from rules.saluna.combat.statuses import give_status
from rules.saluna.house_rules import SalunaRules
from rules.saluna.sheet.gear import SHIELD_BASH
from rules.saluna.sheet.pools import EVASION
from rules.wording import number

DEFENCE = "defence"
"""The key of the defender's choice among an action's answers."""
ACCEPT, DEFEND, PARRY, COVER, EVADE, COUNTER = "accept", "defend", "parry", "cover", "evade", "counter"

COUNTER_ATTACK = "counter-attack"


# Book: Eidran Elf Bonuses.
def evade(scene: Scene, defender: Actor[Any], rules: SalunaRules) -> None:
    defender.change(EVASION, -1)
    give_status(scene, defender, rules.catalog.conditions["off-balance"], 1, rules)
    scene.conclude("Evaded", success=False, total=0)


def can_bash(defender: Fighter) -> bool:
    return defender.abilities.loadout.has_shield and defender.can_use(SHIELD_BASH)


# Book: Shield Bash.
def shield_bash(
    scene: Scene, defender: Actor[Any] | None, attacker: Actor[Any] | None, won_by: int, rules: SalunaRules
) -> bool:
    """Answer a blow that fell short, if the defender can, and say whether they did."""
    if not (defender and can_bash(Fighter.now(defender, rules))):
        return False
    scene.say(f"Shield Bash deals {number(won_by)} to the attacker, and shoves them back a space.")
    hurt(scene, attacker, won_by, rules)
    lend(scene, defender, rules.catalog.abilities[SHIELD_BASH], rules)
    return True


# Book: Counter Attack.
def may_counter(defender: Actor[Any], rules: SalunaRules) -> bool:
    """They must be able to act both before the hit, which may wake them, and after it, which may stop them."""
    return Fighter(defender.combatant, rules).can_use(COUNTER_ATTACK) and Fighter.now(defender, rules).can_act


def offer_counter(scene: Scene, defender: Actor[Any] | None, rules: SalunaRules) -> None:
    """Outside an encounter, nothing says how far apart the two are."""
    if defender and may_counter(defender, rules):
        scene.say(f"{defender.character.name} may Counter Attack, if in melee range.")


def usual_against_spell(defender: Fighter, effect: Effect) -> str:
    """Counter a spell, unless it would bounce back or can do no harm."""
    return ACCEPT if defender.reflects or defender.immune_by(effect.element) else COUNTER
