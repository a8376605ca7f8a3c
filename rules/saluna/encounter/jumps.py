"""Where a Jump Strike can land."""

from rules.battle.battlefield import Battlefield
from rules.play.actions import Prompt
from rules.saluna.encounter.defences import ADJACENT
from rules.space.areas import burst, heading

LANDING = Prompt("landing", "Land at, if not the nearest space", 0, least=0, is_position=True)


# Book: Jump Strike.
# Ruling: jumps.
def landings(field: Battlefield, jumper: str, target: str, speed: int) -> list[int]:
    """List the spaces beside a target that a jump reaches, the nearest first."""
    grid, here, there = field.grid, field.position(jumper), field.position(target)
    known, taken = field.ground(jumper).known, set() if grid.is_line else {*field.bodies(), there}
    # A GM can send a jump beyond its reach.
    most = max(speed, grid.distance(here, there))

    def is_open(position: int) -> bool:
        is_free = grid.is_floor(position) and position not in taken and (known is None or position in known)
        return is_free and grid.distance(here, position) <= most and grid.sees(here, position)

    def nearness(position: int) -> int:
        across, down = heading(here, position)
        return across * across + down * down

    return sorted((each for each in burst(grid, there, ADJACENT) if each == here or is_open(each)), key=nearness)
