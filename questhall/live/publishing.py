from collections.abc import Collection, Mapping
from datetime import datetime
from uuid import UUID

from django.db import connection

from questhall.databases.compiled_queries import CompiledQuery
from questhall.live.models import Counter, Event
from questhall.live.postponing import can_wait

CHANNEL = "questhall_events"
ACCESS, INBOX = "access", "inbox"
_COUNTER = CompiledQuery(lambda: Counter.objects.values_list("value", flat=True))


@can_wait
def publish(event_type: str, object_id: UUID, version: int, table_id: UUID | None, *, secret: bool = False) -> None:
    """Publish an event. Call it last: the counter stays locked until the commit."""
    publish_all(event_type, {object_id: version}, table_id, secret=secret)


def publish_all(event_type: str, versions: Mapping[UUID, int], table_id: UUID | None, *, secret: bool = False) -> int:
    """Publishes one event for each object, in the same few queries however many. Gives the last number."""
    events = [
        Event(type=event_type, object_id=object_id, version=version, table_id=table_id, secret=secret)
        for object_id, version in versions.items()
    ]
    return _store(events)


@can_wait
def publish_to(users: Collection[UUID], event_type: str, object_id: UUID, version: int, table_id: UUID) -> None:
    """Publish an event that only these members of the table hear."""
    if users:
        shared = {"type": event_type, "object_id": object_id, "version": version, "table_id": table_id}
        _store([Event(user_id=user, **shared) for user in sorted(users)])


def tell_inboxes(users: Collection[UUID], table_id: UUID) -> None:
    """Tell these members' pages that what needs them may have changed."""
    publish_to(users, INBOX, table_id, 0, table_id)


def _store(events: list[Event]) -> int:
    last = _count_on(len(events))
    for number, event in enumerate(events, last - len(events) + 1):
        event.number = number
    Event.objects.bulk_create(events)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"NOTIFY {CHANNEL}")
    return last


def recheck_access(object_id: UUID) -> int:
    """Ends the streams of this user, character or table. Whoever may still read reconnects, and misses nothing."""
    return publish_all(ACCESS, {object_id: 0}, None)


def _count_on(events: int) -> int:
    with connection.cursor() as cursor:
        # One statement, where the ORM would take three on every write.
        cursor.execute(
            "INSERT INTO live_counter (id, value) VALUES (1, %s) "
            "ON CONFLICT (id) DO UPDATE SET value = live_counter.value + excluded.value RETURNING value",
            [events],
        )
        number: int = cursor.fetchone()[0]
    return number


def latest_number() -> int:
    return max(_COUNTER.all(), default=0)


def last_restore() -> datetime | None:
    return Counter.objects.values_list("restored_at", flat=True).first()
