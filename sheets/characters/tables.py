"""The characters at a table, as a group."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from uuid import UUID

from django.db.models import Q, QuerySet

from questhall.accounts.models import User
from questhall.databases.compiled_queries import Parameter
from questhall.http.errors import Conflict, NotFound
from rules.documents import differences
from rules.fields import MAX_ENTRIES
from rules.validation import Malformed
from sheets.characters.loading import OpenCharacter
from sheets.characters.storing import Record, store
from sheets.models import Character, Revision, Table
from sheets.roles import Role


def party_at(table_id: UUID | Parameter) -> QuerySet[Character]:
    return Character.objects.filter(Q(table_id=table_id), is_npc=False, binned_at=None).order_by("sort_name", "pk")


def open_all(user: User, role: Role, rows: QuerySet[Character]) -> list[OpenCharacter]:
    """Open any number of one table's characters in four queries at most. `role` is the user's at that table."""
    return open_rows(user, role, rows.select_related("owner", "table"))


def open_rows(user: User, role: Role, rows: Iterable[Character]) -> list[OpenCharacter]:
    """Do the same for rows that have been read, each with its table."""

    def role_for(row: Character) -> Role:
        return role if row.owner_id != user.pk or row.is_npc else Role.OWNER | role

    return OpenCharacter.all_of([(row, role_for(row)) for row in rows], user)


def lock_all(user: User, rows: QuerySet[Character]) -> list[OpenCharacter]:
    """Lock and open characters, for a GM who holds their table's lock."""
    list(rows.order_by("pk").select_for_update().values_list("pk"))
    return open_all(user, Role.GM, rows)


def lock_chosen(user: User, table_id: UUID, ids: Collection[UUID], field: str) -> list[OpenCharacter]:
    chosen = lock_all(user, party_at(table_id).filter(pk__in=ids))
    if set(ids) - {each.row.pk for each in chosen}:
        raise Malformed({field: "One of those characters has left the campaign or is in the bin. Choose again."})
    return chosen


def table_named(user: object, text: str | None) -> Table | None:
    """Find the user's table that an address's `campaign` names."""
    if not text:
        return None
    with suppress(ValueError):
        if isinstance(user, User) and (table := Table.objects.filter(pk=UUID(text), seats__user=user).first()):
            return table
    raise NotFound("You aren't in that campaign.")


def table_to_join(user: User, table_id: UUID | str, system: str) -> Table:
    table = Table.objects.select_for_update(of=["self"]).filter(pk=table_id, seats__user=user).first()
    if table is None:
        raise Malformed({"campaign": "You aren't in a campaign with that id."})
    if table.system != system:
        raise Malformed({"campaign": "That campaign plays another game."})
    if table.archived:
        raise Conflict("That campaign is archived.", field="campaign")
    if party_at(table.pk).count() >= MAX_ENTRIES:
        raise Conflict(f"A campaign can have {MAX_ENTRIES} characters at most.", field="campaign")
    return table


def release(opened: OpenCharacter, reason: str) -> OpenCharacter:
    """Takes a character from its table. Its owner keeps it, with all that it has earned."""
    after = replace(opened, table=None)
    return store(after, Record(Revision.Kind.OTHER, reason), list(differences(opened.state, after.state)))
