"""Being moved about the rows, and out of the battle. Outside an encounter, each effect is only reported."""

from collections.abc import Mapping
from typing import Any

from rules.battle.battlefield import Battlefield
from rules.crystallix.combat.notes import notes_of
from rules.play.actors import Actor, Scene

# Ruling: rows.
ROWS = 4
CLOSE = 1
SIZES: Mapping[str | None, int] = {"small": 0, "medium": 1, None: 1, "large": 2, "huge": 3}
"""Each step is twice the size."""


def put(scene: Scene, actor: Actor[Any], row: int, how: str) -> None:
    if scene.battlefield and scene.battlefield.place(actor.id, row):
        scene.say(f"{actor.character.name} {how} row {row}.")


# Ruling: knock-back.
def knock_back(scene: Scene, victim: Actor[Any] | None, how: str = "is knocked back to") -> None:
    """Send someone to the back row on their side of the scene's actor, or across if that is still close range."""
    field = scene.battlefield
    if not (field and victim):
        scene.say("It sends them out to long range.")
        return
    row = ROWS if field.away(victim.id, scene.actor.id) > 0 else 1
    put(scene, victim, row if abs(row - field.position(scene.actor.id)) > CLOSE else ROWS + 1 - row, how)


def close_in(scene: Scene, target: Actor[Any] | None) -> None:
    """Carry the scene's actor to close range of a target."""
    field, actor = scene.battlefield, scene.actor
    if not (field and target):
        scene.say("It carries you to your target.")
    elif field.pull(actor.id, target.id, ROWS, gap=CLOSE):
        scene.say(f"It carries {actor.character.name} to row {field.position(actor.id)}.")


# Book: Alsan Magic.
def swap(scene: Scene, other: Actor[Any] | None) -> None:
    field = scene.battlefield
    if not (field and other):
        scene.say("You change places.")
        return
    here, there = field.position(scene.actor.id), field.position(other.id)
    put(scene, scene.actor, there, "appears in")
    put(scene, other, here, "appears in")


# Book: Alsan Magic.
# Ruling: spells-that-move.
def rejoin(scene: Scene, traveller: Actor[Any] | None, *, last_place: bool) -> None:
    field = scene.battlefield
    if not (field and traveller):
        scene.say("It warps them back.")
        return
    row = notes_of(traveller).last_row if last_place else None
    put(scene, traveller, row or _with_their_side(field, traveller.id), "is warped to")


def leave(scene: Scene, actor: Actor[Any] | None, how: str) -> None:
    scene.say(f"{actor.character.name if actor else 'The target'} {how}.")
    if scene.battlefield and actor:
        scene.battlefield.flee(actor.id)


def _with_their_side(field: Battlefield, unit_id: str) -> int:
    """Find the row that has most of their allies. With none, it is their side's back row."""
    rows = [field.position(ally) for ally in field.allies(unit_id)]
    return max(rows, key=rows.count, default=ROWS if field.unit(unit_id).side == "foes" else 1)
