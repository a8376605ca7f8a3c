"""What a Soluna player chooses. The pages on races are lost, so their numbers are typed in, and earned."""

from typing import Annotated

from rules.character import Build, Character
from rules.fields import Key, Keyed, Mark, Model, Name, Number, Numbered, Ordered, Text


class Origin(Model):
    """Health and the base of each perimeter at level 1."""

    health: Number = 10
    strength: Number = 1
    toughness: Number = 1
    mind: Number = 1
    dexterity: Number = 1


class Advance(Model):
    health: Annotated[Number | None, Mark.EARNED] = None
    """The roll of the health die."""
    perimeter: Key | None = None
    """Only at every 4th level."""


class Modifier(Ordered):
    source: Name = ""
    target: Key | None = None
    """A perimeter or a skill."""
    base: Number = 0
    """Dice."""
    bonus: Number = 0


class Ability(Ordered):
    name: Name = ""
    description: Text = ""
    exp: Number = 0
    """Towards mastery."""


class SolunaBuild(Build):
    exp: Annotated[Number, Mark.EARNED] = 0
    race: Annotated[Name, Mark.EARNED] = ""
    alignment: Annotated[Key | None, Mark.EARNED] = None
    origin: Annotated[Origin, Mark.EARNED] = Origin()
    health_die: Annotated[Number | None, Mark.EARNED] = None
    """Its sides, which bound the health rolls."""
    advances: Numbered[Advance] = {}
    """By level."""
    skills: Keyed[Number] = {}
    """The points spent."""
    modifiers: Annotated[Keyed[Modifier], Mark.EARNED] = {}
    abilities: Annotated[Keyed[Ability], Mark.EARNED] = {}


class SolunaCharacter(Character):
    build: SolunaBuild = SolunaBuild()
