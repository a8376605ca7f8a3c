"""Looks at a user's inbox, and writes deliveries for what is new in it. Each is checked again as it is sent."""

from collections.abc import Collection
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Min
from django.utils import timezone

from campaigns.inbox.entries import InboxEntry
from campaigns.inbox.missions import SOON
from campaigns.models import Mission
from questhall.deliveries.sending import deliver
from questhall.jobs.models import Job
from questhall.jobs.running import enqueue
from questhall.notifications.models import Device, Mailbox, Recipient
from questhall.notifications.preferences import NotificationPreferences, kind_labels
from questhall.notifications.recipients import (
    EMAIL,
    LOOK_AGAIN,
    PUSH,
    choices_for,
    lock_recipient,
    look_now,
    mark_told,
    preferences_of,
    targets_of,
    unread_entries,
)
from rules.wording import counted

# For whatever comes with no event.
LOOK_EVERY = timedelta(hours=1)
# An entry that has gone can come back, as after an undo, and is then no news.
REMEMBERED = timedelta(days=30)
MOST_PUSHES_AT_ONCE = 3


def look(user_id: str) -> None:
    """Tell a user what is new, or hold it for later, and set the time of the next look. This is a job."""
    recipient = Recipient.objects.select_related("user").filter(pk=UUID(user_id)).first()
    if not (recipient and targets_of(recipient)):
        return
    # The slow part, so it is outside the lock. Whatever changes meanwhile brings another look.
    now = timezone.now()
    entries, next_look = unread_entries(recipient.user), _next_routine_look(recipient, now)
    with transaction.atomic():
        if not (recipient := lock_recipient(recipient.pk)):
            return
        preferences = preferences_of(recipient)
        for target in targets_of(recipient):
            if held_until := _tell(recipient, preferences, target, entries, now):
                next_look = min(next_look, held_until)
        recipient.told.filter(created_at__lt=now - REMEMBERED).exclude(entry__in=[each.id for each in entries]).delete()
        Job.objects.filter(name=LOOK_AGAIN, arguments__user_id=user_id, attempts=0, run_at__gt=next_look).delete()
        # An earlier time stands, as another server may have set it from a newer inbox.
        if not Job.objects.filter(name=LOOK_AGAIN, arguments__user_id=user_id, attempts=0).exists():
            enqueue(LOOK_AGAIN, next_look, user_id=user_id)


def _next_routine_look(recipient: Recipient, now: datetime) -> datetime:
    """A mission comes into inboxes by time alone, so look at that very moment."""
    coming = Mission.objects.filter(campaign__seats__user=recipient.pk, status=Mission.Status.OPEN)
    first: datetime | None = coming.filter(starts_at__gt=now + SOON).aggregate(first=Min("starts_at"))["first"]
    return min(first - SOON, now + LOOK_EVERY) if first else now + LOOK_EVERY


def _tell(
    recipient: Recipient,
    preferences: NotificationPreferences,
    target: Device | Mailbox,
    entries: list[InboxEntry],
    now: datetime,
) -> datetime | None:
    """Write one device's or mailbox's deliveries. If they must wait, write none and say until when."""
    told = set(recipient.told.filter(channel=target.channel).values_list("entry", flat=True))
    untold, wants = [each for each in entries if each.id not in told], choices_for(preferences, target).wants
    # So that choosing a kind later doesn't bring its backlog.
    mark_told(recipient, target.channel, [each for each in untold if not wants(each)])
    news, due = [each for each in untold if wants(each)], now
    if isinstance(target, Mailbox):
        since = target.gathering_since or now
        due = max(preferences.digest_due(since), now)
    due = preferences.quiet_until(due) or due
    is_held = bool(news) and due > now
    if isinstance(target, Mailbox):
        Mailbox.objects.filter(pk=target.pk).update(gathering_since=since if is_held else None)
    if is_held or not news:
        return due if is_held else None
    mark_told(recipient, target.channel, news)
    sender = PUSH if isinstance(target, Device) else EMAIL
    for group in [[each] for each in news] if sender == PUSH and len(news) <= MOST_PUSHES_AT_ONCE else [news]:
        contents = {"to": str(target.pk), "entries": [str(each.id) for each in group]}
        deliver(sender, target.channel, contents, user_id=recipient.pk, about=_label(group))
    return None


def _label(entries: list[InboxEntry]) -> str:
    """Name a delivery without the entry's text, which mustn't outlive what it quotes."""
    if len(entries) > 1:
        return things_need_you(entries)
    return f"{kind_labels()[entries[0].kind]}, in {entries[0].campaign_name}"


def things_need_you(entries: list[InboxEntry]) -> str:
    return f"{counted(len(entries), 'thing needs', 'things need')} you"


def still_to_tell(target: Device | Mailbox, ids: Collection[str]) -> tuple[list[InboxEntry], str]:
    """Check a delivery's entries as it is sent. Give those that are left, and the reason if none is.

    The others are forgotten, so that they are told after the quiet hours, or if an undo brings them back.
    """
    recipient = target.recipient
    preferences = preferences_of(recipient)
    left = [each for each in unread_entries(recipient.user) if str(each.id) in ids]
    reason = "It was dealt with or read first."
    if left:
        left, reason = list(filter(choices_for(preferences, target).wants, left)), "You switched this off."
    if left and preferences.quiet_until(timezone.now()):
        left, reason = [], "Held until your quiet hours end."
    if dropped := set(map(UUID, ids)) - {each.id for each in left}:
        with transaction.atomic():
            if lock_recipient(recipient.pk):
                recipient.told.filter(channel=target.channel, entry__in=dropped).delete()
                look_now(recipient.pk)
    return left, reason
