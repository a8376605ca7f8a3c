"""Who is in an area, and which squares it covers. Walls stop each, and the hidden and the fled are left out."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.battle.battlefield import Battlefield
from rules.space.areas import burst, cone


class Spread(NamedTuple):
    """An action takes effect by this, and the board shows the same one beforehand."""

    caught: Sequence[str]
    squares: Callable[[], Sequence[int]]
    """Only a page needs them, so a simulated fight doesn't work them out."""


def only(field: Battlefield, caught: Sequence[str]) -> Spread:
    """Pick some combatants out, with nothing between them."""
    return Spread(caught, lambda: [field.position(key) for key in caught])


def burst_around(field: Battlefield, centre: str, radius: int, caught: Sequence[str]) -> Spread:
    return Spread(caught, lambda: burst(field.grid, field.position(centre), radius))


# Ruling: whole-side.
def side_of(field: Battlefield, user: str, member: str, reach: int, *, fallen: bool = False) -> Spread:
    """Take one combatant's side within the user's reach: those who stand or, with `fallen`, those who don't."""
    near = (user, *field.around(user, reach, fallen=fallen))
    caught = [key for key in near if field.are_allies(key, member) and field.is_standing(key) != fallen]
    return burst_around(field, user, reach, caught)


# Ruling: bombs.
def burst_at(field: Battlefield, user: str, centre: str, radius: int) -> Spread:
    return burst_around(field, centre, radius, [key for key in field.around(centre, radius) if key != user])


# Ruling: breath.
def cone_towards(field: Battlefield, user: str, target: str, length: int) -> Spread:
    """The cone leaves out the user's own space, unless its target is there too."""
    here, there = field.position(user), field.position(target)
    if there == here:
        return only(field, field.foes(user, 0))
    squares = cone(field.grid, here, there, length)
    return Spread([key for key in field.around(user, length) if field.position(key) in squares], lambda: squares)
