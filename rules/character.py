"""The document that every game stores: a name, a build, gear and play."""

from typing import Annotated

from pydantic import StringConstraints

from rules.fields import Amount, Key, Keyed, Mark, Model, Name, Number, Ordered, Text


class Story(Model):
    """Written in Markdown."""

    concept: Name = ""
    appearance: Text = ""
    background: Text = ""
    notes: Text = ""
    private_notes: Annotated[Text, Mark.PRIVATE] = ""


class Build(Model):
    """The player's choices. Every field has a default, so that `{}` is a blank character."""

    story: Story = Story()


class GearEntry(Ordered):
    """Either an `item` from the catalog, or custom gear with its own `kind` and `bonuses`."""

    item: Annotated[Key | None, Mark.EARNED] = None
    name: Name = ""
    kind: Annotated[Key | None, Mark.EARNED] = None
    bonuses: Annotated[Keyed[Number], Mark.EARNED] = {}
    description: Annotated[Text, Mark.EARNED] = ""
    quantity: Annotated[Amount, Mark.EARNED] = 1
    equipped: bool = False


class Play(Model):
    """What changes during a game session."""


CharacterName = Annotated[Name, StringConstraints(strip_whitespace=True, min_length=1)]


class Character(Model):
    """A game narrows `build` and `play`, and `gear` if its entries have options."""

    name: CharacterName = "Unnamed"
    build: Build = Build()
    gear: Keyed[GearEntry] = {}
    play: Play = Play()
