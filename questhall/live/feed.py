"""The `changes/` feed: for each user, the latest news of each character that they can see, or once could."""

from collections.abc import Collection, Mapping
from functools import partial
from uuid import UUID

from django.db import connection
from django.db.models import UUIDField

from questhall.live.models import FeedEntry


def show(number: int, readers: Collection[UUID], versions: Mapping[UUID, int]) -> None:
    """Put characters in users' feeds under the `number` of an event in this transaction, so they commit in order."""
    stored = partial(UUIDField().get_db_prep_value, connection=connection)
    rows = [(stored(reader), stored(key), version, number) for reader in readers for key, version in versions.items()]
    with connection.cursor() as cursor:
        # Every edit writes a row for each member, and `bulk_create` takes far longer over each than the database does.
        cursor.executemany(
            "INSERT INTO live_feedentry (user_id, object_id, version, number, deleted) VALUES (%s, %s, %s, %s, FALSE) "
            "ON CONFLICT (object_id, user_id) "
            "DO UPDATE SET version = excluded.version, number = excluded.number, deleted = FALSE",
            rows,
        )


def hide_from_all_but(number: int, readers: Collection[UUID], object_id: UUID, version: int) -> None:
    entries = FeedEntry.objects.filter(object_id=object_id, deleted=False).exclude(user__in=readers)
    entries.update(deleted=True, version=version, number=number)


def hide_from(number: int, reader: UUID, object_ids: Collection[UUID]) -> None:
    FeedEntry.objects.filter(user=reader, object_id__in=object_ids, deleted=False).update(deleted=True, number=number)


def ever_existed(object_id: UUID) -> bool:
    return FeedEntry.objects.filter(object_id=object_id).exists()
