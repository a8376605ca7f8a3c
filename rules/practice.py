"""What a game's `practice.toml` says about its practice fight."""

from typing import Annotated

from pydantic import Field

from rules.catalog import Record
from rules.documents import Document
from rules.fields import Key, Name, Text


class Practice(Record):
    foes: Annotated[dict[Key, Annotated[list[Key], Field(min_length=1)]], Field(min_length=1)]
    """Each sample character that can be played has its ready-made foes, the easiest first."""
    groups: list[Name]
    """Only the actions in these groups are offered."""
    prompts: list[Key] = []
    """Each choice of these prompts is offered as a way to take its action. The others get their usual answers."""
    foe_stats: list[Key] = []
    """These stats of the foe are shown, as the odds come from them."""
    house_rules: Document = {}
    tips: list[Text] = []
    """One is shown in each round, until they run out."""
