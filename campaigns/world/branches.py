"""Revealing, hiding, deleting or bringing back a page along with those under it."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db.models import QuerySet

from campaigns.access import Access
from campaigns.bin.operations import in_bin, put_in_bin, take_from_bin
from campaigns.links.naming import batches
from campaigns.models import BinItem, Page
from campaigns.queries import MemberQuery
from campaigns.world.audiences import ShownTo, Stored, as_stored, tell, tell_of_many
from campaigns.world.operations import read_page
from campaigns.world.reading import TEXTS, visible_pages
from campaigns.world.shapes import PageView
from campaigns.world.storing import store_audience, tell_readers_inboxes
from questhall.databases.compiled_queries import IDS
from questhall.http.errors import Conflict
from rules.fields import Model

MOST_AT_ONCE = 1000
_UNDER = MemberQuery(
    lambda access: visible_pages(access).filter(parent__in=IDS).values_list("pk", "shown_to", "author")
)


class BranchAudience(Model):
    shown_to: ShownTo


def show_branch(access: Access, page: Page, asked: BranchAudience) -> PageView:
    """Give a page and all under it the same readers, who are told once. Pages that players began are left alone."""
    audience = as_stored(access, asked.shown_to)
    others = [key for key, shown_to in gms_pages_under(access, page).items() if shown_to != audience]
    store_audience(access, page, _fetched(access, others), audience)
    return read_page(access, page)


def delete_branch(access: Access, page: Page) -> None:
    """Put a page in the bin with all under it, to come back together. Pages that players began are left alone."""
    under = list(_fetched(access, list(gms_pages_under(access, page))).defer(*TEXTS))
    for each in (page, *under):
        put_in_bin(each, by=str(access.user.pk))
        each.save(update_fields=["binned_at"])
    BinItem.objects.filter(pk__in=[each.pk for each in under]).update(holder=page.pk)
    audiences = [each.shown_to for each in (page, *under)]
    tell_of_many(access.campaign.pk, *audiences)
    tell_readers_inboxes(access, *audiences)


@contextmanager
def coming_back(access: Access, top: Page) -> Iterator[None]:
    """Store a page that is being taken from the bin, and bring back those that went there with it."""
    yield
    top.save(update_fields=["binned_at", "parent"])
    tell(top, top.shown_to)
    items = in_bin(access).filter(holder=top.pk).in_bulk()
    under = list(Page.with_binned.filter(pk__in=items).defer(*TEXTS))
    for page in under:
        take_from_bin(page, items[page.pk])
        page.save(update_fields=["binned_at"])
    if under:
        tell_of_many(access.campaign.pk, *(page.shown_to for page in under))
    if revealed := [page.shown_to for page in (top, *under) if page.reveals]:
        tell_readers_inboxes(access, *revealed)


def gms_pages_under(access: Access, page: Page) -> dict[UUID, Stored]:
    """Map each page under this one, at any depth, to its audience. A player chooses the readers of their own."""
    players = access.player_names
    return {key: shown_to for key, shown_to, author in pages_under(access, page) if author not in players}


def pages_under(access: Access, page: Page) -> Iterator[tuple[UUID, Stored, UUID | None]]:
    """Yield the id, the audience and the author of each page that this member sees under one, at any depth."""
    parents = [page.pk]
    while level := [row for some in batches(parents) for row in _UNDER.all(access, ids=some) if row[0] != page.pk]:
        yield from level
        parents = [key for key, _, _ in level]


def _fetched(access: Access, keys: list[UUID]) -> QuerySet[Page]:
    if len(keys) > MOST_AT_ONCE:
        raise Conflict(f"That is over {MOST_AT_ONCE:,} pages. Take the folders under it one at a time.")
    return visible_pages(access).filter(pk__in=keys)
