"""Tells whoever can read a character that it changed, and whoever no longer can that it is gone."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from django.dispatch import Signal

from questhall.databases.compiled_queries import ID, USER, CompiledQuery
from questhall.live import feed
from questhall.live.audience import NO_INBOX, InboxScope
from questhall.live.postponing import can_wait
from questhall.live.publishing import publish_all, recheck_access
from sheets.models import Character, Seat

left_table = Signal()
"""Sent with `row` when a character leaves a table, or goes in the bin there."""

_SEATED = Seat.objects.filter(table=ID).values_list("user", flat=True)
_MEMBERS, _GMS = CompiledQuery(_SEATED.all), CompiledQuery(lambda: _SEATED.filter(role=Seat.Role.GM))


class Notice(NamedTuple):
    """A character that has just been stored, and where it stood before."""

    row: Character
    table_before: UUID | None = None
    was_npc: bool = False
    created: bool = False


@can_wait
def tell_readers(notices: Sequence[Notice]) -> None:
    """Characters that share their readers are told of together, so a whole party takes no more queries than one."""
    groups = defaultdict(list)
    for row, table_before, was_npc, created in notices:
        audience = row.table_id or row.owner_id, row.is_npc, bool(row.binned_at)
        groups[table_before, was_npc, created, audience].append(row)
    for (table_before, was_npc, created, _), rows in groups.items():
        first, versions = rows[0], {row.pk: row.version for row in rows}
        for table_id in {table_before, first.table_id} - {None} or {None}:
            number = publish_all("character", versions, table_id, secret=was_npc or first.is_npc)
        readers = _readers(first)
        feed.show(number, readers, versions)
        if first.binned_at or (table_before != first.table_id and not created):
            for row in rows:
                feed.hide_from_all_but(recheck_access(row.pk), readers, row.pk, row.version)
                if table_before:
                    left_table.send(Character, row=row)


def tell_of_new_seat(user_id: UUID, table_id: UUID) -> None:
    """Bring a user's feed up to date after they have joined a table, left it or changed roles."""
    number = recheck_access(user_id)
    role = Seat.objects.filter(table=table_id, user=user_id).values_list("role", flat=True).first()
    rows = Character.objects.filter(table=table_id, binned_at=None).values_list("pk", "version", "is_npc")
    seen = {key: version for key, version, is_npc in rows if role == Seat.Role.GM or (role and not is_npc)}
    feed.show(number, [user_id], seen)
    feed.hide_from(number, user_id, [key for key, _, _ in rows if key not in seen])


# After a restart, every open page asks these at once.
_SEATS = CompiledQuery(lambda: Seat.objects.filter(user=USER).values_list("table", "role"))
_AT_TABLES = CompiledQuery(
    lambda: Character.objects.filter(owner=USER, table__isnull=False).values_list("pk", flat=True)
)


def inbox_scope(user_id: UUID, *, wanted: bool = True) -> InboxScope:
    if not wanted:
        return NO_INBOX
    roles, own = dict(_SEATS.all(user=user_id)), _AT_TABLES.all(user=user_id)
    return InboxScope(frozenset(roles), frozenset(key for key in roles if roles[key] == Seat.Role.GM), frozenset(own))


def _readers(row: Character) -> set[UUID]:
    if row.binned_at:
        return set()
    if row.table_id is None:
        return {row.owner_id}
    return set((_GMS if row.is_npc else _MEMBERS).all(id=row.table_id))
