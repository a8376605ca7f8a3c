"""What a defender can do about an attack or a spell."""

from typing import Any

from rules.play.actions import Answers
from rules.play.actors import Actor, Scene
from rules.saluna.combat.damage import hurt
from rules.saluna.combat.fighter import Fighter, is_down
from rules.saluna.combat.statuses import give_status
from rules.saluna.house_rules import SalunaRules
from rules.saluna.sheet.gear import SHIELD_BASH
from rules.saluna.sheet.pools import EVASION
from rules.wording import number

DEFENCE = "defence"
"""The key of the defender's choice among an action's answers."""
ACCEPT, PARRY, EVADE = "accept", "parry", "evade"

COUNTER_ATTACK = "counter-attack"


# Book: Parry.
def parry_answers(defender: Fighter) -> Answers:
    dice, bonus = defender.pool("power", "defense_bonus")
    return {"parry_dice": dice, "parry_bonus": bonus}


# Book: Eidran Elf Bonuses.
def evade(scene: Scene, defender: Actor[Any], rules: SalunaRules) -> None:
    defender.change(EVASION, -1)
    give_status(scene, defender, rules.catalog.conditions["off-balance"], 1, rules)


def can_bash(defender: Fighter) -> bool:
    return defender.knows(SHIELD_BASH) and defender.abilities.loadout.has_shield


# Book: Shield Bash.
def shield_bash(scene: Scene, attacker: Actor[Any] | None, won_by: int, rules: SalunaRules) -> None:
    scene.say(f"Shield Bash deals {number(won_by)} to the attacker, and shoves them back a space.")
    hurt(scene, attacker, won_by, rules)


# Book: Counter Attack.
def may_counter(defender: Actor[Any] | None, rules: SalunaRules) -> bool:
    return defender is not None and not is_down(defender) and Fighter(defender, rules).knows(COUNTER_ATTACK)


def offer_counter(scene: Scene, defender: Actor[Any] | None, rules: SalunaRules) -> None:
    """Outside an encounter, nothing says how far apart the two are."""
    if defender and may_counter(defender, rules):
        scene.say(f"{defender.character.name} may Counter Attack, if in melee range.")
