"""Whom Berserk, Confuse and Charm make someone attack.

Book: Status Effects.
"""

from collections.abc import Sequence

from rules.battle.battle_rules import Redirection
from rules.battle.battlefield import Battlefield
from rules.play.rolling import Dice
from rules.saluna.combat.fighter import Fighter


# Ruling: compulsions.
def compelled_targets(user: Fighter, field: Battlefield) -> list[str] | None:
    """List the only ones whom a combatant may attack, or give None if they are free to choose."""
    compulsions = user.can.compulsions
    if not compulsions:
        return None
    if "nearest-unit" in compulsions:
        others = field.around(user.id)
    else:
        others = field.allies(user.id) if "charmer" in compulsions else field.foes(user.id)
    if compulsions.keys() == {"charmer"}:
        return others
    # Ruling: walls.
    others = [key for key in others if field.sees(user.id, key)] or others
    return [key for key in others if field.distance(user.id, key) == field.distance(user.id, others[0])]


def compulsion_obstacle(user: Fighter) -> str:
    compulsions = user.can.compulsions
    if name := compulsions.get("nearest-unit"):
        return f"{name}: you must attack whoever is nearest."
    if name := compulsions.get("charmer"):
        return f"{name}: you can only attack {'the nearest of ' if len(compulsions) > 1 else ''}your own side."
    return f"{compulsions['nearest-enemy']}: you must attack the nearest foe."


def confused(user: Fighter, targets: Sequence[str], field: Battlefield, dice: Dice) -> Redirection | None:
    """One who can't tell friend from foe doesn't get to choose between those who are equally near."""
    name = user.can.compulsions.get("nearest-unit")
    nearest = (compelled_targets(user, field) or []) if name else []
    if len(nearest) < 2 or targets[0] not in nearest:
        return None
    target = nearest[dice.total(1, len(nearest), "Which of the nearest") - 1]
    return Redirection([target], f"{name}: it goes for {field.unit(target).name}.")
