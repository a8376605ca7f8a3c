"""Pages as one member sees them."""

from collections.abc import Collection, Sequence
from uuid import UUID

from django.db.models import Q, QuerySet

from campaigns.access import Access
from campaigns.links.following import backlinks_to, links_from
from campaigns.links.naming import DEEPEST
from campaigns.links.sight import visible_rows
from campaigns.models import Page
from campaigns.queries import MemberQuery
from campaigns.world.audiences import shown
from campaigns.world.shapes import PageSummary, PageView
from campaigns.world.storing import version_seen
from questhall.databases.compiled_queries import IDS, Parameter

SUMMARY = ("id", "campaign", "title", "sort_name", "kind", "parent", "tags", "text_tags", "shown_to")
TEXTS = ("text", "players_text", "properties")
_BY_ID = MemberQuery(lambda access: visible_pages(access).only(*SUMMARY).filter(pk__in=IDS))
_PARENT_TITLES = MemberQuery(
    lambda access: Page.objects.filter(shown(access, "parent__"), pk__in=IDS, parent__isnull=False).values_list(
        "pk", "parent__title"
    )
)


def visible_pages(access: Access) -> QuerySet[Page]:
    return visible_rows(access, "page")


def children_of(access: Access, parent: UUID | Parameter | None) -> QuerySet[Page]:
    """Find the pages under one. To a player, a page whose parent is hidden is at the top."""
    pages = visible_pages(access)
    if parent or access.is_gm:
        return pages.filter(Q(parent=parent))
    return pages.filter(Q(parent=None) | ~shown(access, "parent__"))


def ancestors_of(access: Access, page: Page) -> list[Page]:
    """List the pages above one, from the top, as far up as this member can see."""
    above: list[Page] = []
    while page.parent_id and len(above) < DEEPEST:
        parent = _BY_ID.first(access, ids=[page.parent_id])
        if parent is None:
            break
        above.insert(0, page := parent)
    return above


def text_seen(access: Access, page: Page) -> str:
    return page.text if access.is_gm else page.players_text


def summaries(access: Access, pages: Sequence[Page]) -> list[PageSummary]:
    parents = seen_parents(access, pages)
    return [PageSummary.model_validate(vars(page) | {"parent": parents.get(page.parent_id)}) for page in pages]


def page_views(access: Access, pages: Sequence[Page], *, with_links: bool = True) -> list[PageView]:
    """A web page follows the links as it draws them, so it needs no list."""
    keys, parents = [page.pk for page in pages], seen_parents(access, pages)
    links, backlinks = (links_from(access, keys), backlinks_to(access, keys)) if with_links else ({}, {})
    return [
        PageView.model_validate(
            vars(page)
            | {
                "version": version_seen(access, page),
                "text": text_seen(access, page),
                "parent": parents.get(page.parent_id),
                "author": page.author_username,
                "yours": is_theirs(access, page),
                "updated_at": page.updated_at if access.is_gm else page.players_updated_at,
                "links": links.get(page.pk, []),
                "backlinks": backlinks.get(page.pk, []),
            }
        )
        for page in pages
    ]


def is_theirs(access: Access, page: Page) -> bool:
    return access.is_gm or page.author_id == access.user.pk


def parent_titles(access: Access, keys: Collection[UUID]) -> dict[UUID, str]:
    """Tell pages that share a name apart, by the pages that this member sees them under."""
    return dict(_PARENT_TITLES.all(access, ids=keys))


def seen_parents(access: Access, pages: Sequence[Page]) -> dict[UUID | None, UUID]:
    parents = {page.parent_id for page in pages if page.parent_id}
    if parents and not access.is_gm:
        parents = {page.pk for page in _BY_ID.all(access, ids=parents)}
    return {key: key for key in parents}
