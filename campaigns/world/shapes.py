"""What a page's requests and replies hold."""

from datetime import datetime
from typing import Annotated, Literal
from uuid import UUID

from pydantic import AfterValidator, Field, StringConstraints

from campaigns.links.sight import Target
from campaigns.shapes import Title, View
from campaigns.world.audiences import ShownTo
from campaigns.world.tags import tidied
from questhall.http.typed_values import Phrase
from rules.fields import TEXT_PATTERN, Model
from sheets.characters.shapes import Id

LONGEST_TEXT = 100_000
"""For what players can read, and again for the secret passages. One limit on both would tell a player of the second."""
MOST_PAGES, MOST_TAGS = 10_000, 50

Kind = Literal["place", "person", "faction", "item", "lore", "handout", "folder"]


Words = Annotated[list[Phrase], Field(max_length=MOST_TAGS), AfterValidator(tidied)]
PageText = Annotated[
    str,
    StringConstraints(max_length=2 * LONGEST_TEXT, pattern=TEXT_PATTERN),
    AfterValidator(lambda text: text.replace("\r\n", "\n").replace("\r", "\n")),
]


class PageFields(Model):
    title: Title
    text: PageText = ""
    """Markdown. A `> [!secret]` callout and a `%%comment%%` are for GMs, and are left out for others."""
    shown_to: ShownTo | None = None
    """By default, a GM's page is for GMs and a player's is for all."""
    kind: Kind = "lore"
    """A folder only holds other pages."""
    parent: Id | None = None
    tags: Words = []
    aliases: Words = []
    """Other names by which a link can reach it."""


class PageChanges(PageFields):
    base_text: PageText | None = None
    """The text that `text` was typed over. For the text, it is used in place of `base_version`."""


class PageSummary(View):
    id: UUID
    title: str
    kind: Kind
    parent: UUID | None
    """Absent if the page is at the top of the tree, as you see it."""
    tags: list[str]
    text_tags: list[str]
    """Those typed in its text as `#tag`, outside secret passages. They count as `tags` do."""
    shown_to: Literal["gms", "all"] | list[UUID]


class PageView(PageSummary):
    version: int
    """It counts only the changes that you can see."""
    text: str
    aliases: list[str]
    author: str | None
    yours: bool
    """Whether you may delete it, and choose whom it is shown to."""
    updated_at: datetime
    links: list[Target]
    backlinks: list[Target]
