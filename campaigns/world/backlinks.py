"""What links to a page, or to anything else that a link can reach."""

from typing import Any
from uuid import UUID

from pydantic import ConfigDict

from campaigns.access import Access, enter
from campaigns.links.following import backlinks_to
from campaigns.links.sight import Target
from campaigns.world.reading import parent_titles
from rules.fields import Model
from sheets.characters.loading import OpenCharacter
from sheets.characters.shapes import Id


class BacklinkFilter(Model):
    model_config = ConfigDict(extra="ignore")

    target: Id | None = None
    """A page, a character, an NPC, a mission, a clan or a map."""


class Backlink(Target):
    within: str
    """For a page, the title of the one that it is under."""


def find_backlinks(access: Access, asked: BacklinkFilter) -> list[Backlink]:
    """List what links to something, by title."""
    return linked_from(access, asked.target) if asked.target else []


def linked_from(access: Access, target: UUID) -> list[Backlink]:
    return placed(access, backlinks_to(access, [target])[target])


def linked_to_sheet(opened: OpenCharacter, **signal: Any) -> list[Backlink]:
    """Answers a sheet's `backlinks_asked`."""
    return linked_from(enter(opened.user, opened.table.pk), opened.row.pk) if opened.table else []


def placed(access: Access, sources: list[Target]) -> list[Backlink]:
    parents = parent_titles(access, [each.id for each in sources if each.type == "page"])
    return [Backlink(**vars(each), within=parents.get(each.id, "")) for each in sources]
