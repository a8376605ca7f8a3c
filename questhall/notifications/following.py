"""Follows the site's events, and queues a look at each inbox that they may have changed.

An event is written with its cause and numbered in commit order, so a write pays nothing for notifications, and a
cursor that moves in the transaction that queues the looks can't miss one.
"""

from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from questhall.jobs.models import Job
from questhall.live.audience import Audience, Notice
from questhall.live.models import Event
from questhall.live.publishing import ACCESS, latest_number
from questhall.notifications.models import Cursor, Device, Mailbox, Recipient
from questhall.notifications.recipients import LOOK, look_now
from sheets.characters.readers import inbox_scope
from sheets.models import Seat

MOST_EVENTS = 2000


def follow_events() -> None:
    cursor, latest = Cursor.objects.values_list("number", flat=True).first() or 0, latest_number()
    if cursor == latest or not _reachable().exists():
        return
    users = _concerned(cursor, latest)
    with transaction.atomic():
        Cursor.objects.get_or_create(pk=1)
        # Of several servers, only the one that finds the cursor where it read it goes on.
        if Cursor.objects.filter(number=cursor).update(number=latest) and users:
            # A look that hasn't been taken yet will see all that these events tell of.
            queued = Job.objects.filter(name=LOOK, attempts=0).values_list("arguments", flat=True)
            for user_id in sorted(users - {UUID(arguments["user_id"]) for arguments in queued}):
                look_now(user_id)


def _reachable() -> QuerySet[Recipient]:
    mailboxes = Mailbox.objects.filter(recipient=OuterRef("pk"), confirmed_at__isnull=False)
    return Recipient.objects.filter(Exists(Device.objects.filter(recipient=OuterRef("pk"))) | Exists(mailboxes))


def _concerned(cursor: int, latest: int) -> set[UUID]:
    events = Event.objects.filter(number__gt=cursor, number__lte=latest)
    notices = [Notice.of(event) for event in events[:MOST_EVENTS]]
    if len(notices) != latest - cursor:
        # There are too many to read, or some were pruned, or a restore has moved the counter.
        return set(_reachable().values_list("pk", flat=True))
    seats = Seat.objects.filter(table__in={each.table_id for each in notices if each.table_id})
    seated = _reachable().filter(pk__in=seats.values("user")).values_list("pk", flat=True)
    # They have joined a table, or changed roles.
    reseated = _reachable().filter(pk__in=[each.object_id for each in notices if each.type == ACCESS])
    return {user_id for user_id in seated if _hears(user_id, notices)} | set(reseated.values_list("pk", flat=True))


def _hears(user_id: UUID, notices: list[Notice]) -> bool:
    """Tell whether a page that showed only this user's inbox would be told to fetch it again."""
    return any(map(Audience(user_id, None, None, False, inbox_scope(user_id)).frames_for, notices))
