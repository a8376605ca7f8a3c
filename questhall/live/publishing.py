from uuid import UUID

from questhall.live.models import Counter, Event


def publish(event_type: str, object_id: UUID, version: int, table_id: UUID | None, *, secret: bool = False) -> None:
    """Call it last in the write's transaction: the counter stays locked until the commit."""
    counter, _ = Counter.objects.select_for_update().get_or_create(pk=1)
    counter.value += 1
    counter.save()
    Event.objects.create(
        number=counter.value, type=event_type, object_id=object_id, version=version, table_id=table_id, secret=secret
    )
