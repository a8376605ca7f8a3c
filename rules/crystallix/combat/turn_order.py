"""Moving up and down the turn order, for one turn. Ruling: places-in-the-order."""

from typing import Any

from rules.crystallix.combat.notes import note, notes_of
from rules.play.actors import Actor, Scene


def change_place(scene: Scene, actor: Actor[Any], places: int) -> None:
    """Move someone this many places earlier or, if it is negative, later. Those who take no turns aren't counted."""
    field = scene.battlefield
    if not field or not places:
        return
    order = sorted([actor.id, *field.around(actor.id)], key=lambda key: field.unit(key).rank)
    before = order.index(actor.id)
    after = min(max(before - places, 0), len(order) - 1)
    if after == before:
        return
    own, passed = field.unit(actor.id), field.unit(order[after])
    if notes_of(actor).initiative is None:
        note(actor, initiative=own.initiative, roll_off=own.roll_off)
    field.change_unit(actor.id, initiative=passed.initiative, roll_off=passed.roll_off + (1 if places > 0 else -1))
    scene.say(f"{actor.character.name} now goes {'before' if places > 0 else 'after'} {passed.name}.")


def restore_place(scene: Scene, actor: Actor[Any]) -> None:
    notes = notes_of(actor)
    if scene.battlefield and notes.initiative is not None:
        scene.battlefield.change_unit(actor.id, initiative=notes.initiative, roll_off=notes.roll_off or 0)
        note(actor, initiative=None, roll_off=None)
