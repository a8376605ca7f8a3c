"""Reads any number of characters for an export, one at a time and in a fixed number of queries."""

from collections.abc import Iterator
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import F, OuterRef, QuerySet, Subquery

from questhall.accounts.models import User
from questhall.databases.aggregates import ObjectOf
from rules.registry import games
from sheets.characters.loading import OpenCharacter
from sheets.files.exporting import CharacterExport, export_with
from sheets.models import Character, GearItem, LedgerEntry
from sheets.roles import Role

ORDER = ("created_at", "id")
ROWS_AT_ONCE = 50


class WholeCharacter(NamedTuple):
    opened: OpenCharacter
    ledger: list[LedgerEntry]
    export: CharacterExport


class RowsByCharacter:
    """One query's rows, handed out to each character in the order of `whole_characters`. Use `snapshot()`."""

    def __init__(self, rows: QuerySet[Any], characters: QuerySet[Character], ordering: str) -> None:
        by_character = (f"character__{name}" for name in ORDER)
        self.rows = rows.filter(character__in=characters).order_by(*by_character, ordering).iterator(ROWS_AT_ONCE)
        self.next = next(self.rows, None)

    def of(self, character_id: UUID) -> Iterator[Any]:
        while self.next is not None and self.next.character_id == character_id:
            row, self.next = self.next, next(self.rows, None)
            yield row


def whole_characters(user: User, role: Role, characters: QuerySet[Character]) -> Iterator[WholeCharacter]:
    items = GearItem.objects.filter(character=OuterRef("pk")).values("character")
    gear = Subquery(items.annotate(whole=ObjectOf("key", "entry")).values("whole"))
    rows = characters.select_related("owner", "table").annotate(all_gear=gear, image=F("portrait__image"))
    ledgers = RowsByCharacter(LedgerEntry.objects.select_related("author"), characters, "id")
    for row in rows.order_by(*ORDER).iterator(ROWS_AT_ONCE):
        document = {"name": row.name, "build": row.build, "gear": row.all_gear or {}, "play": row.play}
        content, ledger = games()[row.system].parse(document), list(ledgers.of(row.pk))
        opened = OpenCharacter(row, user, role, row.table, row.status, content, sum(line.amount for line in ledger))
        yield WholeCharacter(opened, ledger, export_with(opened, ledger, bytes(row.image) if row.image else None))
