from django.utils import timezone

from campaigns.links.indexing import ROWS_AT_ONCE, index
from campaigns.links.texts import written
from campaigns.models import Page, PageRevision
from campaigns.world.storing import first_revision


def store_new(access, pages):
    """Stores many new pages of a GM's at once, parents first."""
    revisions = [first_revision(page, timezone.now()) for page in pages]
    Page.objects.bulk_create(pages, ROWS_AT_ONCE)
    PageRevision.objects.bulk_create(revisions, ROWS_AT_ONCE)
    index(access.campaign.pk, [written(page, by_gm=True) for page in pages])
