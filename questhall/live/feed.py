"""The `changes/` feed: for each user, the latest news of each character that they can see, or once could."""

from collections.abc import Collection, Mapping
from uuid import UUID

from questhall.live.models import FeedEntry


def show(number: int, readers: Collection[UUID], versions: Mapping[UUID, int]) -> None:
    """Put characters in users' feeds under the `number` of an event in this transaction, so they commit in order."""
    FeedEntry.objects.bulk_create(
        [
            FeedEntry(user_id=reader, object_id=object_id, version=version, number=number)
            for reader in readers
            for object_id, version in versions.items()
        ],
        update_conflicts=True,
        unique_fields=["user", "object_id"],
        update_fields=["version", "number", "deleted"],
    )


def hide_from_all_but(number: int, readers: Collection[UUID], object_id: UUID, version: int) -> None:
    entries = FeedEntry.objects.filter(object_id=object_id, deleted=False).exclude(user__in=readers)
    entries.update(deleted=True, version=version, number=number)


def hide_from(number: int, reader: UUID, object_ids: Collection[UUID]) -> None:
    FeedEntry.objects.filter(user=reader, object_id__in=object_ids, deleted=False).update(deleted=True, number=number)


def ever_existed(object_id: UUID) -> bool:
    return FeedEntry.objects.filter(object_id=object_id).exists()
