"""Who is in an area on the line. Each list leaves out the hidden and those who have fled."""

from rules.battle.battlefield import Battlefield


# Ruling: whole-side.
def side_of(field: Battlefield, user: str, member: str, reach: int | None, *, fallen: bool = False) -> list[str]:
    """List one combatant's side within the user's reach: those who stand or, with `fallen`, those who don't."""
    return [
        key
        for key in (user, *field.around(user, reach, fallen=fallen))
        if field.are_allies(key, member) and field.is_standing(key) != fallen
    ]


# Ruling: bombs.
def burst_at(field: Battlefield, user: str, centre: str, radius: int) -> list[str]:
    return [key for key in field.around(centre, radius) if key != user]


# Ruling: breath.
def cone_towards(field: Battlefield, user: str, target: str, length: int) -> list[str]:
    """The cone leaves out the user's own space, unless its target is there too."""
    here = field.position(user)
    if field.position(target) == here:
        return field.foes(user, 0)
    direction = field.away(target, user)
    return [key for key in field.around(user, length) if (field.position(key) - here) * direction > 0]


def facing(field: Battlefield, unit: str) -> int:
    """Give the direction, 1 or -1, of a combatant's nearest foe."""
    foes = field.foes(unit)
    return -field.away(unit, foes[0] if foes else unit)
