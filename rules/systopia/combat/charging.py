"""Charge: the TP that it takes, and how it runs across turns.

Book: Benefits.
Ruling: charging.
"""

from typing import Any

from rules.documents import value_at
from rules.play.actors import Actor, Scene
from rules.systopia.character import Charge
from rules.systopia.combat.fighter import Fighter, note
from rules.systopia.combat.moves import Move
from rules.wording import number

UNCHARGED, PAUSE = "1", "pause"
CHARGES = {UNCHARGED: 1, "2": 2, "3": 4}
"""Damage multipliers, by the multiple of the TP paid."""


def charge_on(user: Fighter, move: Move) -> Charge | None:
    charge = user.notes.charge
    return charge if charge and charge.attack == move.id else None


def tp_due(user: Fighter, move: Move, level: str) -> int:
    """Give the TP that is still to pay for a move at this level of charge."""
    # An unfinished build can list an attack at no TP, which would never end a turn.
    listed = max(move.numbers["tp"], 1)
    due = move.numbers.get("tp_paid", listed)
    if level == UNCHARGED:
        return due
    due += listed * (2 if level == "3" else 1)
    if charge := charge_on(user, move):
        due += (listed + 1) // 2 if charge.was_paused and level != PAUSE else 0
        due -= charge.paid
    return max(due, 0)


def only_charges(user: Fighter, move: Move, level: str) -> bool:
    """Tell whether using a move now would put TP into its charge, without firing it."""
    return level == PAUSE or (level != UNCHARGED and tp_due(user, move, level) > user.pool("tp"))


def put_into_charge(scene: Scene, user: Fighter, move: Move, level: str, tp: int) -> str:
    """Record TP that has been paid towards a charge, and say how it stands."""
    before, left = charge_on(user, move), tp_due(user, move, level) - tp
    pauses = level == PAUSE and not left
    charge = {"attack": move.id, "level": level, "paid": tp + (before.paid if before else 0)}
    note(scene.actor, charge=charge | {"was_paused": pauses or (before and before.was_paused) or None})
    if left:
        return f"Charging, with {number(left)} TP to go"
    return "Paused at ×2" if pauses else "Charged, and ready to fire"


def keep_charging(scene: Scene, user: Fighter) -> int:
    """Take what a charge is still owed out of a new turn's TP, and give how much that was."""
    charge = user.notes.charge
    move = user.traits.moves.get(charge.attack) if charge else None
    if charge is None or move is None or user.refusal():
        return 0
    tp = -scene.actor.change("tp", -tp_due(user, move, charge.level))
    if tp:
        scene.say(f"{move.title}. {put_into_charge(scene, user, move, charge.level, tp)}.", numbers_of=[scene.actor])
    return tp


def is_paused(charge: Charge) -> bool:
    return charge.level == PAUSE and bool(charge.was_paused)


def lose_charge(scene: Scene, bearer: Actor[Any]) -> None:
    """End a charge that isn't paused, as a hit or another attack does."""
    charge = bearer.character.play.notes.charge
    if charge is None or is_paused(charge):
        return
    # This action may have fired it, or lost it, already.
    if "charge" not in (value_at(bearer.patch(), ("play", "turn")) or {}):
        note(bearer, charge=None)
        scene.say(f"{bearer.character.name}'s charge is lost.")
