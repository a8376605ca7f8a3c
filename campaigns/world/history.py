"""A page's earlier versions, as one member saw them."""

from collections.abc import Sequence
from datetime import datetime

from campaigns.access import Access
from campaigns.models import Page, PageRevision
from campaigns.shapes import View
from campaigns.world.audiences import visible
from campaigns.world.editing import as_seen, revision_at, write
from campaigns.world.operations import read_page
from campaigns.world.shapes import Kind, PageFields, PageView
from campaigns.world.storing import fields_of, version_seen
from questhall.http.errors import NotFound
from questhall.http.paging import Listing
from rules.fields import Model
from rules.validation import parse
from sheets.characters.shapes import Version

RESTORED = ("title", "text", "kind", "tags", "aliases")


class PageVersion(View):
    version: int
    author: str | None
    created_at: datetime


class EarlierPage(PageVersion):
    title: str
    text: str
    kind: Kind
    tags: list[str]
    aliases: list[str]


class PageRestore(Model):
    version: Version


def list_page_history(access: Access, page: Page) -> Listing[PageVersion]:
    """List a page's versions that you could see, newest first. Older ones are thinned to one in ten minutes."""

    def show(revisions: Sequence[PageRevision]) -> list[PageVersion]:
        return [PageVersion.model_validate(_about(access, each)) for each in revisions]

    return Listing(visible(access, page.revisions.select_related("author").defer("fields")), "-created_at", show)


def read_page_version(access: Access, page: Page, version: int) -> EarlierPage:
    """Read a page as it was at one of your versions of it."""
    revision = revision_at(access, page, version)
    if revision is None:
        raise NotFound(f"Version {version} isn't kept.")
    return EarlierPage.model_validate(as_seen(access, revision.fields) | _about(access, revision))


def restore_page(access: Access, page: Page, asked: PageRestore) -> PageView:
    """Bring back a version's words as a new version. Its audience and its place in the tree stay as they are."""
    earlier = read_page_version(access, page, asked.version).model_dump(include=set(RESTORED))
    write(access, page, parse(PageFields, as_seen(access, fields_of(page)) | earlier))
    return read_page(access, page)


def _about(access: Access, revision: PageRevision) -> dict[str, object]:
    when = revision.created_at
    return {"version": version_seen(access, revision), "author": revision.author_username, "created_at": when}
