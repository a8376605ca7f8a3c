"""What a Soluna player chooses. The pages on races are lost, so their numbers are typed in, and earned."""

from typing import Annotated

from pydantic import AfterValidator, Field

from rules.character import ActiveStatus, Build, Character, GearEntry, Play
from rules.fields import MAX_COUNT, Amount, Key, Keyed, Mark, Model, Name, Number, Numbered, Ordered, Text

USUAL_TOOLS = "artisan"
USUAL_SIZE = "medium"

Copies = Annotated[int, Field(ge=0, le=MAX_COUNT)]


class Origin(Model):
    """Health and the base of each perimeter at level 1."""

    health: Number = Field(10, title="Starting health")
    strength: Number = Field(1, title="Starting Strength")
    toughness: Number = Field(1, title="Starting Toughness")
    mind: Number = Field(1, title="Starting Mind")
    dexterity: Number = Field(1, title="Starting Dexterity")


class Advance(Model):
    health: Annotated[Number | None, Mark.EARNED] = Field(None, title="Health roll")
    """The roll of the health die."""
    perimeter: Key | None = Field(None, title="Perimeter raised")
    """Only every 4th level raises one."""


class Modifier(Ordered):
    source: Name = Field("", title="From")
    target: Key | None = Field(None, title="Changes")
    """A perimeter or a skill."""
    base: Number = Field(0, title="Dice")
    bonus: Number = 0


class Ability(Ordered):
    name: Name = ""
    description: Text = ""
    exp: Number = Field(0, title="Mastery EXP")
    rolls: Key | None = None
    """The perimeter or skill whose check decides whether a use succeeds. Without one, the table decides."""


class SolunaBuild(Build):
    exp: Annotated[Number, Mark.EARNED] = 0
    race: Annotated[Name, Mark.EARNED] = ""
    alignment: Annotated[Key | None, Mark.EARNED] = None
    origin: Annotated[Origin, Mark.EARNED] = Origin()
    health_die: Annotated[Number | None, Mark.EARNED] = None
    """The die's sides, which bound the health rolls."""
    size: Annotated[Key | None, Mark.EARNED] = None
    """Without one, the character is Medium."""
    legs: Annotated[Copies | None, Mark.EARNED] = Field(None, title="Pairs of legs")
    """Without a number, there is one pair."""
    flies: Annotated[bool | None, Mark.EARNED] = None
    nanobots: Annotated[bool | None, Mark.EARNED] = None
    """Whether the character has them, as a nanobot item needs. Until this is said, such an item works."""
    advances: Numbered[Advance] = {}
    """By level."""
    skills: Keyed[Number] = {}
    """The points spent."""
    modifiers: Annotated[Keyed[Modifier], Mark.EARNED] = {}
    abilities: Annotated[Keyed[Ability], Mark.EARNED] = {}


class SolunaGear(GearEntry):
    size: Annotated[Key | None, Mark.EARNED] = None
    """This replaces the usual size for its kind."""
    hardness: Annotated[Amount | None, Mark.EARNED] = Field(None, title="Full hardness")
    """For a special item, this replaces its size's hardness."""
    challenge: Annotated[Amount | None, Mark.EARNED] = None
    """For a special item, this replaces its size's challenge to sunder or repair."""
    hardness_lost: Annotated[Amount, Mark.EARNED] = 0
    heals: Annotated[Amount | None, Mark.EARNED] = None
    """The health that one use restores."""
    augments: Annotated[Keyed[Copies] | None, Mark.EARNED, AfterValidator(lambda given: given or None)] = None
    """How many of each it has. A flat bonus of theirs counts unless `bonuses` has its own for that number."""
    range: Annotated[Amount | None, Mark.EARNED] = None
    """In feet. It replaces a ranged weapon's usual range, or gives a melee weapon reach."""
    elemental: Annotated[bool | None, Mark.EARNED] = None
    """Whether a weapon's damage is elemental."""
    inflicts: Annotated[Key | None, Mark.EARNED] = None
    """The status that its hit, blast or spell gives."""
    shots_fired: Annotated[Amount | None, Mark.EARNED] = None
    """Since it was last loaded."""
    dropped_at: Annotated[Amount | None, Mark.EARNED] = None
    """The space where it lies, until it is picked up or the battle ends."""


class Commission(Ordered):
    """A crafting project whose materials have been paid for."""

    item: Key
    augments: Keyed[Copies] = {}
    toughness: Copies = 0
    tools: Key = USUAL_TOOLS
    price: Amount | None = None
    """The finished item's price, if it isn't the default."""
    paid: Amount = 0
    days_done: Amount = 0
    days_added: Amount = 0
    """The days that extreme failures have added."""


class SolunaStatus(ActiveStatus):
    other: Key | None = None
    """In an encounter, the combatant at the other end: the captor, the captive or the onlooker."""
    challenge: Number | None = None
    """The number to beat, such as the grappler's last roll."""
    seconds: Amount | None = None
    """How much breath has been used."""
    option_taken: bool | None = None
    """Whether a grappler has moved or attacked their captive this turn."""


class SolunaPlay(Play):
    statuses: Keyed[SolunaStatus] = {}  # type: ignore[assignment]
    health: Number | None = None
    projects: Annotated[Keyed[Commission], Mark.EARNED] = {}


class SolunaCharacter(Character):
    build: SolunaBuild = SolunaBuild()
    gear: Keyed[SolunaGear] = {}  # type: ignore[assignment]
    play: SolunaPlay = SolunaPlay()
