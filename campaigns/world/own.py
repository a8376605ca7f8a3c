"""A member's own pages and pictures, for taking their data away or deleting it."""

from base64 import b64encode
from collections.abc import Iterator

from django.db.models import Exists, OuterRef

from campaigns.access import Access
from campaigns.links.indexing import unindex
from campaigns.links.naming import batches
from campaigns.models import Page, PageRevision, Pin
from campaigns.world.audiences import tell
from campaigns.world.reading import text_seen, visible_pages
from rules.documents import Document

PAGES_AT_ONCE = 50


def own_pages(access: Access) -> Iterator[Document]:
    """List the pages that a member began, as they may see them now."""
    for page in visible_pages(access).filter(author=access.user).order_by("sort_name").iterator(PAGES_AT_ONCE):
        plain = {name: getattr(page, name) for name in ("title", "kind", "tags", "aliases", "created_at")}
        yield plain | {"text": text_seen(access, page)}


def own_pictures(access: Access) -> Iterator[Document]:
    pictures = access.campaign.pictures.filter(author=access.user).order_by("created_at", "path")
    for picture in pictures.iterator(1):
        yield {"name": str(picture), "image": b64encode(picture.image).decode(), "created_at": picture.created_at}


def erase_private_pages(access: Access) -> None:
    """Delete for good the pages that a member kept for themself, and that nobody else has written in."""
    by_others = PageRevision.objects.filter(page=OuterRef("pk")).exclude(author=access.user)
    own = Page.with_binned.filter(~Exists(by_others), campaign=access.campaign, author=access.user)
    private = [page for page in own.only("campaign", "shown_to") if page.shown_to == [str(access.user.pk)]]
    for pages in batches(private):
        keys = [page.pk for page in pages]
        tell(pages[0])
        unindex(keys)
        pins = Pin.with_binned.filter(page__in=keys).values_list("pk", flat=True)
        access.campaign.binitems.filter(pk__in=[*keys, *pins]).delete()
        Page.with_binned.filter(pk__in=keys).delete()
