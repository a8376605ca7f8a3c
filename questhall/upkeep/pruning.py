"""Deletes what has outlived its use. Feed entries stay, as they tell a client that has been away of deletions."""

import logging
import time
from datetime import datetime, timedelta
from typing import Any, NoReturn

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.access import lock_campaign
from campaigns.links.indexing import unindex
from campaigns.links.naming import batches
from campaigns.maps.pictures import unused_pictures
from campaigns.models import BinItem, Binnable, Invite, MapPicture, Npc, PartRevision, Picture
from campaigns.pictures import unused
from campaigns.search.upkeep import unindex_gone
from questhall.accounts.models import User
from questhall.deliveries.models import Delivery, Hold
from questhall.discord.models import LinkCode
from questhall.http.models import RememberedWrite
from questhall.live.models import Event
from questhall.locks import site_lock
from sheets.models import Character, FormerPortrait, Table

INTERVAL = 60 * 60
# Short transactions, so that no player waits on one. A character can bring thousands of rows with it.
ROWS_AT_ONCE, OWNERS_AT_ONCE = 500, 5

logger = logging.getLogger(__name__)


def prune() -> dict[str, int]:
    """Delete what has expired, and return how many there were of each kind."""
    now = timezone.now()
    too_old = now - settings.BIN_LIFETIME
    # No interaction is accepted that late.
    an_hour_ago = now - timedelta(hours=1)
    in_a_bestiary = Npc.objects.exclude(character=None).values("character")
    binned = Character.objects.filter(binned_at__lte=too_old).exclude(pk__in=in_a_bestiary)
    # Oldest first, as a stream that finds the event after its last one takes it that none is missing.
    events = Event.objects.filter(created_at__lte=now - settings.EVENT_LIFETIME).order_by("number")
    with site_lock("pruning"):
        return {
            "events": _delete(events),
            "idempotency keys": _delete(RememberedWrite.objects.filter(created_at__lte=now - settings.KEY_LIFETIME)),
            "answers to Discord": _delete(RememberedWrite.objects.filter(user=None, created_at__lte=an_hour_ago)),
            "Discord link codes": _delete(LinkCode.objects.filter(expires_at__lte=now)),
            "deliveries": _delete_finished_deliveries(now - settings.DELIVERY_LIFETIME),
            "binned characters": _delete(binned, OWNERS_AT_ONCE),
            "sessions": _delete(Session.objects.filter(expire_date__lte=now)),
            "guests": _delete(User.objects.filter(guest_until__lte=now), OWNERS_AT_ONCE),
            "invites": _delete(Invite.objects.filter(expires_at__lte=now)),
            "binned campaign parts": _empty_bins(too_old),
            "index entries": unindex_gone(),
            "campaign revisions": _delete(PartRevision.objects.filter(created_at__lte=too_old)),
            "former portraits": _delete(FormerPortrait.objects.filter(replaced_at__lte=too_old)),
            "map pictures": _delete_unused_pictures(),
            "pictures": _delete_unembedded_pictures(),
        }


def keep_pruning() -> NoReturn:
    while True:
        try:
            prune()
        except Exception as error:
            logger.warning("Pruning failed, and will be tried again in an hour: %r", error)
        finally:
            connection.close()
        time.sleep(INTERVAL)


def _delete_finished_deliveries(before: datetime) -> int:
    _delete(Hold.objects.filter(until__lte=before))
    return _delete(Delivery.objects.filter(finished_at__lte=before))


def _empty_bins(before: datetime) -> int:
    for model in Binnable.__subclasses__():
        _delete(model.with_binned.filter(binned_at__lte=before), OWNERS_AT_ONCE)
    return _delete(BinItem.objects.filter(created_at__lte=before))


def _delete_unused_pictures() -> int:
    count = 0
    for campaign_id in list(MapPicture.objects.values_list("campaign", flat=True).distinct()):
        if unused_pictures(campaign_id).exists():
            with transaction.atomic():
                # Locked and tested again, as one may just have been put on a board.
                lock_campaign(campaign_id)
                count += unused_pictures(campaign_id).delete()[0]
    return count


def _delete_unembedded_pictures() -> int:
    count = 0
    for campaign_id in list(Picture.objects.values_list("campaign", flat=True).distinct()):
        if unused.unused_pictures(campaign_id):
            with transaction.atomic():
                # Locked and tested again, as one may just have been put in a text.
                lock_campaign(campaign_id)
                for keys in batches(unused.unused_pictures(campaign_id)):
                    unindex(keys)
                    Picture.objects.filter(pk__in=keys).only("pk").delete()
                    count += len(keys)
    return count


def _delete(expired: QuerySet[Any], at_once: int = ROWS_AT_ONCE) -> int:
    count = 0
    while keys := list(expired.values_list("pk", flat=True)[:at_once]):
        batch = expired.filter(pk__in=keys)
        with transaction.atomic():
            if expired.model is Character or issubclass(expired.model, Binnable):
                # Tables first, as every writer locks them.
                tables = batch.values("table" if expired.model is Character else "campaign")
                list(Table.objects.filter(pk__in=tables).select_for_update().order_by("pk"))
            # Locked and tested again, as one may just have been taken out of the bin.
            still_expired = list(batch.select_for_update().order_by("pk").values_list("pk", flat=True))
            expired.model._base_manager.filter(pk__in=still_expired).delete()
        count += len(still_expired)
    return count
