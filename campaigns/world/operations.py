"""The pages of a campaign's world."""

from typing import Annotated

from django.db.models import QuerySet
from pydantic import ConfigDict, Field

from campaigns.access import Access
from campaigns.bin.operations import put_in_bin
from campaigns.models import Page
from campaigns.saving import check_room
from campaigns.versions import VersionedPatch
from campaigns.world.audiences import tell
from campaigns.world.editing import patched, write
from campaigns.world.reading import SUMMARY, children_of, is_theirs, page_views, summaries, visible_pages
from campaigns.world.shapes import MOST_PAGES, Kind, PageChanges, PageFields, PageSummary, PageView
from campaigns.world.storing import tell_readers_inboxes
from questhall.http.errors import Forbidden
from questhall.http.paging import Listing
from rules.fields import Model, Name
from sheets.characters.shapes import Id


class PageFilter(Model):
    model_config = ConfigDict(extra="ignore")

    kind: Kind | None = None
    """Folders are listed only if this asks for them."""
    tag: Name = ""


class Branch(Model):
    model_config = ConfigDict(extra="ignore")

    parent: Annotated[Id | None, Field(description="By default, the top of the tree.")] = None


def list_pages(access: Access, asked: PageFilter) -> Listing[PageView]:
    """List the pages that you may see, by title."""
    pages = filtered(access, asked).select_related("author")
    return Listing(pages, "sort_name", lambda some: page_views(access, some))


def list_branch(access: Access, asked: Branch) -> Listing[PageSummary]:
    """List the pages and folders directly under one, by title."""
    is_seen = asked.parent is None or visible_pages(access).filter(pk=asked.parent).exists()
    pages = children_of(access, asked.parent) if is_seen else Page.objects.none()
    return Listing(pages.only(*SUMMARY), "sort_name", lambda some: summaries(access, some))


def create_page(access: Access, asked: PageFields) -> PageView:
    """Write a page."""
    # Each counts only what they can see, or the limit would count the secrets for them.
    check_room(visible_pages(access), "pages", MOST_PAGES)
    page = Page(campaign=access.campaign, author=access.user)
    write(access, page, asked)
    return read_page(access, page)


def read_page(access: Access, page: Page) -> PageView:
    """Read a page."""
    return page_views(access, [page])[0]


def change_page(access: Access, page: Page, patch: VersionedPatch[PageChanges]) -> PageView:
    """Change a page that you may see. Two people's edits to different lines of its text are merged."""
    write(access, page, patched(access, page, patch))
    return read_page(access, page)


def delete_page(access: Access, page: Page) -> None:
    """Put a page in the bin, as its author or a GM. The pages under it go to the top of the tree until it is back."""
    if not is_theirs(access, page):
        raise Forbidden("Only its author or a GM can delete a page.")
    put_in_bin(page, by=str(access.user.pk))
    page.save()
    tell(page, page.shown_to)
    if page.reveals:
        tell_readers_inboxes(access, page.shown_to)


def filtered(access: Access, asked: PageFilter) -> QuerySet[Page]:
    pages = visible_pages(access)
    pages = pages.filter(kind=asked.kind) if asked.kind else pages.exclude(kind=Page.Kind.FOLDER)
    if tag := asked.tag.casefold():
        tagged = pages.exclude(tags=[], text_tags=[]).values_list("pk", "tags", "text_tags")
        pages = pages.filter(pk__in=[key for key, tags, typed in tagged if tag in map(str.casefold, tags + typed)])
    return pages
