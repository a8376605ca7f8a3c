"""Tells whoever can read a character that it changed, and whoever no longer can that it is gone."""

from uuid import UUID

from questhall.live import feed
from questhall.live.publishing import publish, recheck_access
from sheets.models import Character, Seat


def tell_readers(row: Character, table_before: UUID | None, *, was_npc: bool, created: bool = False) -> None:
    for table_id in {table_before, row.table_id} - {None} or {None}:
        number = publish("character", row.pk, row.version, table_id, secret=was_npc or row.is_npc)
    readers = _readers(row)
    feed.show(number, readers, {row.pk: row.version})
    if row.binned_at or (table_before != row.table_id and not created):
        feed.hide_from_all_but(recheck_access(row.pk), readers, row.pk, row.version)


def tell_of_new_seat(user_id: UUID, table_id: UUID) -> None:
    """After a user has joined a table, left it or changed roles."""
    number = recheck_access(user_id)
    role = Seat.objects.filter(table=table_id, user=user_id).values_list("role", flat=True).first()
    rows = Character.objects.filter(table=table_id, binned_at=None).values_list("pk", "version", "is_npc")
    seen = {key: version for key, version, is_npc in rows if role == Seat.Role.GM or (role and not is_npc)}
    feed.show(number, [user_id], seen)
    feed.hide_from(number, user_id, [key for key, _, _ in rows if key not in seen])


def _readers(row: Character) -> set[UUID]:
    if row.binned_at:
        return set()
    if row.table_id is None:
        return {row.owner_id}
    seats = Seat.objects.filter(table=row.table_id)
    return set((seats.filter(role=Seat.Role.GM) if row.is_npc else seats).values_list("user", flat=True))
