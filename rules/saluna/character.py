"""What a Saluna player chooses."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from rules.character import Build, Character, GearEntry, Play
from rules.fields import MAX_COUNT, MAX_ENTRIES, Amount, Key, Keyed, Mark, Model, Name, Number, Numbered, Ordered
from rules.saluna.catalog.modifiers import PerimeterKey

Breath = Literal["fire", "frost", "acid", "lightning"]
OwnElement = Literal["absorbs", "ignores", "suffers"]


class Advance(Model):
    """What one level brought: a roll or a perimeter, whichever that level gives."""

    health: Annotated[Number | None, Mark.EARNED] = Field(None, title="Health roll")
    perimeter: PerimeterKey | None = None


class Training(Model):
    exp: Annotated[Number, Mark.EARNED] = 0
    equipped: bool = True
    """False sets it aside. Ignored once it is mastered, and where gear teaches it."""
    craft: Name | None = None
    """The craft that is chosen for the Craft ability."""
    element: Annotated[Key | None, Mark.EARNED] = None
    """The element that is chosen for Steel Arts."""


class SalunaBuild(Build):
    exp: Annotated[Number, Mark.EARNED] = 0
    race: Key | None = None
    job: Key | None = None
    human_bonus: PerimeterKey | None = Field(None, title="Human's +1")
    breath: Breath | None = None
    traits: Annotated[list[Key], Field(max_length=MAX_COUNT), Mark.EARNED] = []
    """Beyond its race's, as for a half-elf."""
    element: Annotated[Key | None, Mark.EARNED] = Field(None, title="Affinity")
    """A creature's own element, which makes it weak to the opposing one."""
    own_element: Annotated[OwnElement | None, Mark.EARNED] = Field(None, title="Hit by its own element")
    """Left out, it absorbs."""
    weak_to: Annotated[Key | None, Mark.EARNED] = None
    """A weakness beyond its element's."""
    advances: Numbered[Advance] = {}
    """By level."""
    abilities: Keyed[Training] = {}


class SalunaGearEntry(GearEntry):
    """The options count only on a weapon."""

    concealed: bool = False
    two_handed: bool = Field(False, title="In both hands")
    family: Annotated[Key | None, Mark.EARNED] = None
    """A custom weapon's family. `no_shield` is for custom weapons too."""
    no_shield: Annotated[bool, Mark.EARNED] = False
    critical: Annotated[Amount | None, Mark.EARNED] = None
    """This and `range` replace the weapon's usual values."""
    range: Annotated[Amount | None, Mark.EARNED] = None


class Casting(Model):
    """A Mind roll that waits for its spell."""

    total: Number = 0
    highest: Number = Field(0, title="Highest spell")
    """The total, or less during a Double Cast."""
    spells: Amount = Field(1, title="Spells left")
    has_six: bool | None = Field(None, title="With a 6")
    """A target's Luck has that die rolled again."""
    targets: Amount | None = Field(None, title="Targets for Mummer")


class Borrowed(Model):
    """What Monster Skill has borrowed since the last rest."""

    abilities: Annotated[list[Key], Field(max_length=MAX_ENTRIES)] = []
    spells: Annotated[list[Key], Field(max_length=MAX_ENTRIES)] = []


class Project(Ordered):
    """Something being made with Craft."""

    item: Key
    points: Amount = 0


class SalunaPlay(Play):
    health: Number | None = None
    casting: Annotated[Casting | None, Mark.EARNED] = Field(None, title="Mind roll")
    fresh: Annotated[list[Key], Field(max_length=MAX_ENTRIES, title="Statuses gained this turn"), Mark.EARNED] = []
    """Only release 0.1.0 wrote this: the ids of the statuses gained this turn. A status's `until` now says that."""
    sighted: Annotated[Keyed[Number] | None, Mark.EARNED] = Field(None, title="Positions for Sure Shot")
    """Where everyone stood when aim was last taken."""
    trained: Annotated[Key | None, Mark.EARNED] = Field(None, title="Creature trained")
    borrowed: Annotated[Borrowed | None, Mark.EARNED] = None
    projects: Annotated[Keyed[Project], Mark.EARNED] = {}
    crafted_today: Annotated[bool, Mark.EARNED] = False

    @field_validator("sighted", "borrowed")
    @classmethod
    def _empty_is_absent(cls, note: dict[str, int] | Borrowed | None) -> dict[str, int] | Borrowed | None:
        return None if note in ({}, Borrowed()) else note


class SalunaCharacter(Character):
    build: SalunaBuild = SalunaBuild()
    play: SalunaPlay = SalunaPlay()
    gear: Keyed[SalunaGearEntry] = {}  # type: ignore[assignment]  # A frozen model may narrow a dict.
