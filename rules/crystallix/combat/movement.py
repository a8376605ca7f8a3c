"""Being moved about the battle, and out of it. Outside an encounter, each effect is only reported."""

from collections.abc import Mapping
from math import dist
from typing import Any

from rules.battle.battlefield import Battlefield, Collision
from rules.crystallix.combat.damage import hurt
from rules.crystallix.combat.notes import notes_of
from rules.play.actors import Actor, Scene
from rules.space.areas import burst
from rules.space.squares import square_of

# Ruling: rows.
ROWS = 4
CLOSE = 1
# Ruling: rows-on-a-board.
STRIDE = 6
"""One utility action moves this far, which on the line is to any row."""
LONG_RANGE = ROWS - 1
"""On a board, being sent to the back row is going this many squares."""
WARP_SPREAD = 2
"""A warp lands at most this far from where it is aimed."""
# Ruling: walls-and-pits.
FALL = 4
"""A fall costs one part in this many of full HP."""
SQUARE = "square"
"""On a board, this answer takes the place of a row."""
NO_ROWS = "A board has no rows. Choose a square."
SIZES: Mapping[str | None, int] = {"small": 0, "medium": 1, None: 1, "large": 2, "huge": 3}
"""Each step is twice the size."""


def place_name(field: Battlefield, position: int) -> str:
    return f"row {position}" if field.grid.is_line else field.grid.name(position)


def put(scene: Scene, actor: Actor[Any], position: int, how: str) -> None:
    if scene.battlefield and scene.battlefield.place(actor.id, position):
        _say_where(scene, actor, how)


# Ruling: knock-back.
def knock_back(scene: Scene, victim: Actor[Any] | None, how: str = "is knocked back to") -> None:
    """Send someone to the back row on their side of the scene's actor, or across if that is still close range."""
    field = scene.battlefield
    if not (field and victim):
        scene.say("It sends them out to long range.")
        return
    if not field.grid.is_line:
        if field.push(victim.id, scene.actor.id, LONG_RANGE):
            _say_where(scene, victim, how)
        return
    row = ROWS if field.away(victim.id, scene.actor.id) > 0 else 1
    put(scene, victim, row if abs(row - field.position(scene.actor.id)) > CLOSE else ROWS + 1 - row, how)


# Ruling: walls-and-pits.
def collide(scene: Scene, collision: Collision) -> None:
    """Settle what ended the forced movement of the scene's actor."""
    assert scene.battlefield
    actor = scene.actor
    if collision.obstacle == "pit":
        scene.say(f"{actor.character.name} falls into a pit, which by default costs a quarter of full HP.")
        hurt(scene, actor, "The fall", max(actor.sheet["hp"] // FALL, 1), numbers_of=actor)
    else:
        scene.say(f"Stopped by {scene.battlefield.unit(collision.other).name if collision.other else 'a wall'}.")


# Book: Alsan Magic.
# Ruling: moving-on-a-board.
def fly(scene: Scene, traveller: Actor[Any] | None, to: int, *, is_willing: bool) -> None:
    """Fly someone to a position or, with 0, out to long range. On a board, only the unwilling are thrown blindly."""
    field = scene.battlefield
    if field and traveller and not to and is_willing and not field.grid.is_line:
        to = _out_of_reach(field, traveller.id)
    if field and traveller and to:
        put(scene, traveller, to, "is flown to")
    else:
        knock_back(scene, traveller, "is flown to")


def flight_obstacle(field: Battlefield, caster: str, traveller: str, to: int) -> str:
    """Say why a combatant can't be flown to a square. The reason is always the same, so it tells nothing of the fog."""
    has_room = to != field.position(caster) and field.with_room(caster, [to])
    return "" if has_room and field.grid.sees(field.position(traveller), to) else "Choose a free square in their sight."


def landing_beside(field: Battlefield, unit_id: str, target: str) -> int | None:
    """Find the nearest position in close range of a target that a combatant can leap straight to."""
    grid, here = field.grid, field.position(unit_id)
    beside = field.with_room(unit_id, burst(grid, field.position(target), CLOSE))
    return min((each for each in beside if grid.sees(here, each)), key=lambda each: _apart(here, each), default=None)


def close_in(scene: Scene, target: Actor[Any] | None) -> None:
    """Carry the scene's actor to close range of a target."""
    field, actor = scene.battlefield, scene.actor
    if not (field and target):
        scene.say("It carries you to your target.")
    elif field.distance(actor.id, target.id) > CLOSE and (landing := landing_beside(field, actor.id, target.id)):
        field.go_along(actor.id, [landing])
        scene.say(f"It carries {actor.character.name} to {place_name(field, landing)}.")


# Book: Alsan Magic.
def swap(scene: Scene, other: Actor[Any] | None) -> None:
    field = scene.battlefield
    if not (field and other):
        scene.say("You change places.")
        return
    here, there = field.position(scene.actor.id), field.position(other.id)
    if here != there:
        # They go first, or their square would have no room.
        field.go_along(other.id, [here])
        put(scene, scene.actor, there, "appears in")
        _say_where(scene, other, "appears in")


# Book: Alsan Magic.
# Ruling: spells-that-move.
def rejoin(scene: Scene, traveller: Actor[Any] | None, *, last_place: bool) -> None:
    field = scene.battlefield
    if not (field and traveller):
        scene.say("It warps them back.")
        return
    last = notes_of(traveller).last_row if last_place else None
    aim = field.grid.clamped(last) if last else _with_their_side(field, traveller.id)
    here, near = field.position(traveller.id), burst(field.grid, aim, WARP_SPREAD) if aim else []
    # The caster mustn't learn of the fog by where someone else lands.
    known = field.ground(scene.actor.id).known
    free = [each for each in field.with_room(traveller.id, near) if known is None or each in known]
    if aim and free:
        nearest = min(free, key=lambda each: (field.grid.distance(aim, each), _apart(here, each)))
        put(scene, traveller, nearest, "is warped to")
    else:
        scene.say(f"{traveller.character.name} has nowhere to be warped to.")


def leave(scene: Scene, actor: Actor[Any] | None, how: str) -> None:
    scene.say(f"{actor.character.name if actor else 'The target'} {how}.")
    if scene.battlefield and actor:
        scene.battlefield.flee(actor.id)


def _say_where(scene: Scene, actor: Actor[Any], how: str) -> None:
    assert scene.battlefield
    scene.say(f"{actor.character.name} {how} {place_name(scene.battlefield, scene.battlefield.position(actor.id))}.")


def _apart(first: int, second: int) -> float:
    """Measure with a ruler, which tells apart squares that are as many steps away."""
    return dist(square_of(first), square_of(second))


def _out_of_reach(field: Battlefield, unit_id: str) -> int:
    """Find the square within a short flight that is furthest from the nearest enemy."""
    here, foes = field.position(unit_id), [field.position(foe) for foe in field.foes(unit_id)]
    free = field.with_room(unit_id, burst(field.grid, here, LONG_RANGE)) if foes else []
    return max(free, key=lambda each: min(_apart(each, foe) for foe in foes), default=here)


# Ruling: moving-on-a-board.
def _with_their_side(field: Battlefield, unit_id: str) -> int | None:
    """Find where their allies stand thickest. With none, it is their side's back row, which a board lacks."""
    grid, places = field.grid, [field.position(ally) for ally in field.allies(unit_id)]
    if grid.is_line:
        return max(places, key=places.count, default=ROWS if field.unit(unit_id).side == "foes" else 1)
    return max(places, key=lambda one: sum(grid.distance(one, each) <= WARP_SPREAD for each in places), default=None)
