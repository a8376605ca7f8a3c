"""The document that every game stores: a name, a build, gear and play."""

from typing import Annotated, Literal, TypeVar

from pydantic import Field, StringConstraints

from rules.fields import MAX_COUNT, Amount, Key, Keyed, Mark, Model, Name, Number, Ordered, Text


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
    """A gear entry is either an `item` from the catalog, or custom gear with its own `kind` and `bonuses`."""

    item: Annotated[Key | None, Mark.EARNED] = None
    name: Name = ""
    kind: Annotated[Key | None, Mark.EARNED] = None
    bonuses: Annotated[Keyed[Number], Mark.EARNED] = {}
    description: Annotated[Text, Mark.EARNED] = ""
    quantity: Annotated[Amount, Mark.EARNED] = 1
    equipped: bool = False
    charges: Annotated[Amount | None, Mark.EARNED] = None
    """How many uses or shots each item in the stack has, if that differs from the catalog's."""
    used: Annotated[Amount, Mark.EARNED] = 0
    """How many charges are gone from the item that is in use."""
    paid: Annotated[Amount | None, Mark.EARNED] = None
    """The price that was paid for each item, if it was bought."""


Edge = Literal["start", "end"]


class Until(Model):
    """In an encounter, a status loses a round at this point of this combatant's turn."""

    turn_of: Key
    edge: Edge = "end"
    under_way: bool | None = None
    """That turn had begun when the status arrived, so its end doesn't count."""


class ActiveStatus(Ordered):
    status: Key
    rounds: Amount | None = None
    """How many rounds are left. With none given, the status lasts until it is cured or removed."""
    levels: Annotated[int, Field(ge=1, le=MAX_COUNT)] = 1
    choice: Key | None = None
    """This is the stat or element that the status applies to, if it needs one."""
    until: Until | None = None
    """Without this, the rounds are counted by the game's usual rule, on the bearer's own turn."""


class Play(Model):
    """What changes during a game session. A game adds a field for each pool; one that is absent is at its start."""

    round: Amount = 1
    statuses: Keyed[ActiveStatus] = {}
    uses: Keyed[Number] = {}
    """This counts the uses that are left of each limited ability."""


CharacterName = Annotated[Name, StringConstraints(strip_whitespace=True, min_length=1)]


class Character(Model):
    """A stored character. A game's subclass narrows `build` and `play`, and `gear` if its entries have options."""

    name: CharacterName = "Unnamed"
    build: Build = Build()
    gear: Keyed[GearEntry] = {}
    play: Play = Play()


CharacterT = TypeVar("CharacterT", bound=Character)
