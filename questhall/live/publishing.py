from uuid import UUID

from django.db import connection

from questhall.live.models import Counter, Event

CHANNEL = "questhall_events"
ACCESS = "access"


def publish(event_type: str, object_id: UUID, version: int, table_id: UUID | None, *, secret: bool = False) -> int:
    """Gives the event's number. Call it once every other lock is held: the counter stays locked until the commit."""
    number = _next_number()
    Event.objects.create(
        number=number, type=event_type, object_id=object_id, version=version, table_id=table_id, secret=secret
    )
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"NOTIFY {CHANNEL}")
    return number


def recheck_access(object_id: UUID) -> int:
    """Ends the streams of this user, character or table. Whoever may still read reconnects, and misses nothing."""
    return publish(ACCESS, object_id, 0, None)


def _next_number() -> int:
    with connection.cursor() as cursor:
        # One statement, where the ORM would take three on every write.
        cursor.execute(
            "INSERT INTO live_counter (id, value) VALUES (1, 1) "
            "ON CONFLICT (id) DO UPDATE SET value = live_counter.value + 1 RETURNING value"
        )
        number: int = cursor.fetchone()[0]
    return number


def latest_number() -> int:
    return Counter.objects.values_list("value", flat=True).first() or 0
