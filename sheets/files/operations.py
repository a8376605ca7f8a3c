"""Characters and ledgers as files, out and in."""

from collections.abc import Iterator
from contextlib import nullcontext
from typing import Literal
from uuid import UUID

from django.http import HttpRequest
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from pydantic import BaseModel, RootModel

from questhall.accounts.models import User
from questhall.http.bodies import raw_body, read_body
from questhall.http.downloads import JSON, TEXT, CsvDownload, Download, JsonDownload
from questhall.http.heavy_work import heavy_if_large, heavy_work
from questhall.http.idempotency import once
from questhall.http.openapi import SAFE_WRITE, documented
from rules.documents import Document
from rules.fields import Model
from rules.sheet import Sheet
from rules.text.sheets import write_text
from sheets.characters import shapes
from sheets.characters.loading import OpenCharacter
from sheets.characters.tables import table_named
from sheets.files.exporting import CharacterExport, export_character
from sheets.files.importing import Import, TextImport, read_import, save_import
from sheets.models import Character, Table

LEDGER_COLUMNS = ("When (UTC)", "Reason", "By", "Amount", "Balance")
LONG_LEDGER = 2000
CAMPAIGN = OpenApiParameter("campaign", UUID, description="Read it under this campaign's rules, and put it there.")


class ExportQuery(Model):
    form: Literal["json", "text"] = "json"


class CharacterFile(RootModel[CharacterExport | TextImport]):
    pass


class ImportedCharacter(shapes.FullCharacter):
    warnings: list[str]


class ImportPreview(BaseModel):
    system: str
    name: str
    money: int | None
    build: Document
    gear: Document
    play: Document
    sheet: Sheet
    understood: list[str]
    warnings: list[str]


@documented(
    parameters=[OpenApiParameter("form", str, enum=["json", "text"])],
    responses={(200, JSON): CharacterExport, (200, TEXT): OpenApiTypes.STR},
)
def download_character(opened: OpenCharacter, query: ExportQuery) -> Download:
    """Export a character, as JSON or as plain text."""
    if query.form == "text":
        return Download(opened.row.name, write_text(opened.game, opened.seen, opened.ruleset, opened.money))
    return JsonDownload(opened.row.name, export_character(opened))


def download_ledger(opened: OpenCharacter) -> CsvDownload:
    """Export the ledger as CSV."""
    row = opened.row
    with heavy_work() if row.ledger.count() > LONG_LEDGER else nullcontext():
        return CsvDownload(f"{row.name} ledger", LEDGER_COLUMNS, _ledger_lines(row))


@documented(parameters=[CAMPAIGN, *SAFE_WRITE], request=CharacterFile, responses={201: ImportedCharacter})
def import_character(request: HttpRequest, user: User, campaign: str = "") -> Document:
    """Import an export, or a sheet in plain text."""
    table = table_named(user, campaign)
    read = _read(request, table)
    return once(
        request, lambda: shapes.full(save_import(user, read, table.pk if table else None)) | {"warnings": read.warnings}
    )


@documented(parameters=[CAMPAIGN], request=CharacterFile, responses={200: ImportPreview})
def preview_import(request: HttpRequest, user: User, campaign: str = "") -> Document:
    """See what an import would give, and store nothing."""
    read = _read(request, table_named(user, campaign))
    found = {name: getattr(read, name) for name in ("money", "understood", "warnings")}
    return {"system": read.game.key, **read.character.document(), "sheet": read.sheet.document(), **found}


def _read(request: HttpRequest, table: Table | None) -> Import:
    with heavy_if_large(raw_body(request)):
        body = read_body(request)
        return read_import(body.json | dict(body.typed), table)


def _ledger_lines(row: Character) -> Iterator[tuple[str | int, ...]]:
    balance = 0
    for entry in row.ledger.select_related("author").order_by("id").iterator():
        balance += entry.amount
        yield f"{entry.created_at:%Y-%m-%d %H:%M:%S}", entry.reason, entry.author_name or "", entry.amount, balance
