"""The world's own web pages: its tree, one page, and that page's history."""

from collections import defaultdict
from collections.abc import Iterator
from uuid import UUID

from django.db.models import QuerySet

from campaigns.access import Access
from campaigns.bin.unbinning import deleted_pages
from campaigns.links.following import follow, latest_backlinks
from campaigns.models import Page
from campaigns.pages import Context, PageQuery, frame, numbered, paged
from campaigns.queries import MemberQuery
from campaigns.world.backlinks import linked_from, placed
from campaigns.world.branches import gms_pages_under
from campaigns.world.history import list_page_history, read_page_version
from campaigns.world.merging import hunks
from campaigns.world.operations import PageFilter, filtered
from campaigns.world.reading import SUMMARY, ancestors_of, children_of, page_views, visible_pages
from campaigns.world.revealing import list_passages
from campaigns.world.shapes import Kind
from campaigns.world.tags import tidied
from campaigns.world_maps.reading import pinned_on
from questhall.databases.compiled_queries import ID
from rules.fields import Name
from sheets.characters.shapes import Id, Version

WHOLE_TREE = 300
"""A larger world shows one level at a time."""
PAGES_A_PAGE = 100
FIRST_BACKLINKS = 20
_FIRST_CHILDREN = MemberQuery(
    lambda access: children_of(access, ID).only(*SUMMARY).order_by("sort_name")[: PAGES_A_PAGE + 1]
)


class WorldQuery(PageQuery):
    kind: Kind | None = None
    tag: Name = ""
    new: Name = ""
    """The title of a page that a link wanted."""
    removed: Id | None = None
    """The page that has just gone in the bin."""


class HistoryQuery(PageQuery):
    version: Version | None = None


def world(access: Access, query: WorldQuery) -> Context:
    context = _frame(access) | {"query": query, "deleted": [] if access.is_gm else deleted_pages(access)}
    pages = list(visible_pages(access).only(*SUMMARY).order_by("sort_name")[: WHOLE_TREE + 1])
    context |= {
        "has_pages": bool(pages),
        "removed": query.removed and deleted_pages(access).filter(pk=query.removed).first(),
        # Going back from the new page's editor comes here again.
        "made": follow(access, [(None, query.new)]).get((None, query.new)) if query.new else None,
        "tags": sorted(tidied([tag for page in pages for tag in page.tags + page.text_tags]), key=str.casefold),
    }
    if query.kind or query.tag or len(pages) > WHOLE_TREE:
        asked = PageFilter(kind=query.kind, tag=query.tag)
        rows = filtered(access, asked) if query.kind or query.tag else children_of(access, None)
        return context | _listed(rows, query) | {"under": {}}
    seen, under = {page.pk for page in pages}, defaultdict[UUID | None, list[Page]](list)
    for page in pages:
        under[page.parent_id if page.parent_id in seen else None].append(page)
    return context | {"rows": under[None], "under": under, "page": None}


def one_page(access: Access, page: Page, query: PageQuery) -> Context:
    """If `open` is "backlinks", it lists them all."""
    (view,) = page_views(access, [page], with_links=False)
    shown: Context = {"shown": view, "above": ancestors_of(access, page), "more_backlinks": False}
    if query.open == "backlinks":
        shown["backlinks"] = linked_from(access, page.pk)
    else:
        latest, shown["more_backlinks"] = latest_backlinks(access, page.pk, FIRST_BACKLINKS)
        shown["backlinks"] = placed(access, latest)
    shown["pinned_on"] = pinned_on(access, page.pk)
    shown["branch"] = list(gms_pages_under(access, page).values()) if access.is_gm else []
    passages = list_passages(access, page) if access.is_gm else []
    children = _FIRST_CHILDREN.all(access, id=page.pk)
    is_short = len(children) <= PAGES_A_PAGE
    under = numbered(children, query, PAGES_A_PAGE) if is_short else _listed(children_of(access, page.pk), query)
    return _frame(access) | shown | under | {"passages": passages}


def page_history(access: Access, page: Page, query: HistoryQuery) -> Context:
    (shown,), listed = page_views(access, [page], with_links=False), paged(list_page_history(access, page), query)
    earlier = read_page_version(access, page, query.version) if query.version else None
    changes = list(_changed_lines(shown.text, earlier.text)) if earlier else []
    return _frame(access) | listed | {"shown": shown, "earlier": earlier, "changes": changes}


def _frame(access: Access) -> Context:
    return frame(access) | {"players": access.player_names}


def _listed(pages: QuerySet[Page], query: PageQuery) -> Context:
    return numbered(pages.only(*SUMMARY).order_by("sort_name"), query, PAGES_A_PAGE)


def _changed_lines(now: str, then: str) -> Iterator[tuple[str, str]]:
    """Yield each line that restoring would take out or put in."""
    lines = now.split("\n")
    for start, end, added in hunks(lines, then.split("\n")):
        yield from (("del", line) for line in lines[start:end] if line.strip())
        yield from (("ins", line) for line in added if line.strip())
