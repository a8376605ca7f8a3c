"""The vehicle scale. In a battle, everyone's HP is on the scale of people on foot."""

from collections.abc import Mapping
from typing import Literal

from rules.character import GearEntry

VEHICLE_SCALE = 10
Size = Literal["small", "large"]
HULLS: Mapping[Size, str] = {"small": "small-vehicle", "large": "large-vehicle"}
"""The kinds of gear that mark a combatant as a vehicle."""
AS_CREATURES: Mapping[Size, str] = {"small": "large", "large": "huge"}


def vehicle_size(gear: Mapping[str, GearEntry]) -> Size | None:
    return next((size for size, kind in HULLS.items() for entry in gear.values() if entry.kind == kind), None)


# Book: Vehicles.
# Ruling: vehicles-in-a-battle.
def to_scale(damage: int, accuracy: int, size: Size | None, *, at_vehicle: bool) -> tuple[int, int]:
    """Scale the damage and accuracy of a weapon that is fired from a vehicle of this size, or from none."""
    if size and at_vehicle:
        return damage * VEHICLE_SCALE, accuracy
    return (damage * VEHICLE_SCALE, accuracy // VEHICLE_SCALE) if size == "large" else (damage, accuracy)
