"""What a Saluna player chooses."""

from typing import Annotated, Literal

from rules.character import Build, Character, GearEntry
from rules.fields import Amount, Key, Keyed, Mark, Model, Name, Number, Numbered
from rules.saluna.effects import PerimeterKey

Breath = Literal["fire", "frost", "acid", "lightning"]


class Advance(Model):
    """What one level brought: a roll or a perimeter, whichever that level gives."""

    health: Annotated[Number | None, Mark.EARNED] = None
    perimeter: PerimeterKey | None = None


class Training(Model):
    exp: Annotated[Number, Mark.EARNED] = 0
    equipped: bool = True
    """False sets it aside. Ignored once it is mastered, and where gear teaches it."""
    craft: Name | None = None
    """For Craft."""
    element: Annotated[Key | None, Mark.EARNED] = None
    """For Steel Arts."""


class SalunaBuild(Build):
    exp: Annotated[Number, Mark.EARNED] = 0
    race: Key | None = None
    job: Key | None = None
    human_bonus: PerimeterKey | None = None
    breath: Breath | None = None
    advances: Numbered[Advance] = {}
    """By level."""
    abilities: Keyed[Training] = {}


class SalunaGearEntry(GearEntry):
    """Its options count only on a weapon."""

    concealed: bool = False
    two_handed: bool = False
    family: Annotated[Key | None, Mark.EARNED] = None
    """For a custom weapon, as is `no_shield`."""
    no_shield: Annotated[bool, Mark.EARNED] = False
    critical: Annotated[Amount | None, Mark.EARNED] = None
    """In place of the weapon's usual value, as is `range`."""
    range: Annotated[Amount | None, Mark.EARNED] = None


class SalunaCharacter(Character):
    build: SalunaBuild = SalunaBuild()
    gear: Keyed[SalunaGearEntry] = {}  # type: ignore[assignment]  # A frozen model may narrow a dict.
