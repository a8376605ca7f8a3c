"""A user's inbox."""

from typing import get_args

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from campaigns.inbox import characters, fights, missions, people, webhooks, world
from campaigns.inbox.entries import Inbox, InboxEntry, Kind
from campaigns.models import ReadMark, Thread
from campaigns.shapes import Ids, View
from questhall.accounts.models import User
from questhall.databases.compiled_queries import IDS, USER, CompiledQuery
from questhall.live.audience import Audience
from questhall.live.publishing import tell_inboxes
from questhall.live.views import documented_stream, event_stream
from rules.fields import Model
from sheets.characters.readers import inbox_scope

SOURCES = (
    fights.fights,
    characters.reviews,
    characters.sent_back,
    characters.points_to_spend,
    missions.missions,
    missions.proposals,
    webhooks.dead_webhooks,
    people.posts,
    people.clans,
    world.reveals,
)
URGENCY = {kind: place for place, kind in enumerate(get_args(Kind))}
_READ = CompiledQuery(
    lambda: ReadMark.objects.filter(seat__user=USER, subject__in=IDS).values_list("subject", flat=True)
)


class Seen(Model):
    ids: Ids | None = None
    """By default, all."""


class InboxCount(View):
    count: int
    """The entries that wait on you, and the others that are unread."""


def list_inbox(user: User) -> list[InboxEntry]:
    """List what needs you, across your campaigns.

    What waits on you comes first, and goes once it is done. The unread follow, and then the read.
    """
    return _entries(Inbox(user))


def count_inbox(user: User) -> InboxCount:
    """Count what needs you."""
    return InboxCount(count=sum(map(needs_attention, list_inbox(user))))


def mark_inbox_read(user: User, asked: Seen) -> list[InboxEntry]:
    """Mark entries of your inbox as read, and list it again. An id that isn't in it any more is passed over."""
    inbox, now = Inbox(user), timezone.now()
    entries = _entries(inbox)
    chosen = [each for each in entries if not each.read and (asked.ids is None or each.id in asked.ids)]
    marks = (ReadMark(seat=inbox.seats[each.campaign], subject=each.id, until=now) for each in chosen)
    ReadMark.objects.bulk_create(marks, ignore_conflicts=True)
    for entry in chosen:
        entry.read = True
    if chosen:
        _forget_what_has_gone(inbox, entries)
        tell_inboxes([user.pk], chosen[0].campaign)
    return sorted(entries, key=_urgency)


@documented_stream
def listen_to_inbox(request: HttpRequest, user: User) -> HttpResponse:
    return event_stream(request, lambda: Audience(user.pk, None, None, False, inbox_scope(user.pk)))


def needs_attention(entry: InboxEntry) -> bool:
    return entry.waiting or not entry.read


def _forget_what_has_gone(inbox: Inbox, entries: list[InboxEntry]) -> None:
    """Delete the old marks of entries that have gone. Only here is it known which those are."""
    old = ReadMark.objects.filter(seat__in=inbox.seats.values(), until__lt=timezone.now() - people.KEPT)
    threads = Thread.objects.filter(campaign__in=inbox.seats).values("subject")
    old.exclude(subject__in=[each.id for each in entries]).exclude(subject__in=threads).delete()


def _entries(inbox: Inbox) -> list[InboxEntry]:
    entries = [entry for source in SOURCES for entry in source(inbox)] if inbox.seats else []
    read = set(_READ.all(user=inbox.user.pk, ids=[each.id for each in entries]))
    for entry in entries:
        entry.read |= entry.id in read
    return sorted(entries, key=_urgency)


def _urgency(entry: InboxEntry) -> tuple[bool, int, float, str]:
    age = entry.created_at.timestamp() * (1 if entry.waiting else -1)
    return not needs_attention(entry), URGENCY[entry.kind], age, entry.text
