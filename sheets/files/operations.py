"""Characters and ledgers as files, out and in."""

from collections.abc import Iterator
from contextlib import nullcontext
from typing import Literal
from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import BaseModel, RootModel
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from questhall.accounts.backends import signed_in
from questhall.http.bodies import raw_body, read_json
from questhall.http.downloads import CSV, JSON, TEXT, AlwaysJson, CsvDownload, Download, JsonDownload
from questhall.http.heavy_work import heavy_if_large, heavy_work
from questhall.http.idempotency import once
from questhall.http.openapi import IDEMPOTENCY_KEY, replies
from questhall.http.throttles import CalculationThrottle
from rules.documents import Document
from rules.fields import Model
from rules.sheet import Sheet
from rules.text.sheets import write_text
from sheets.builder.forms import read_typed
from sheets.characters import shapes
from sheets.characters.loading import open_character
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


class ExportView(APIView):
    content_negotiation_class = AlwaysJson

    @extend_schema(
        summary="Export a character, as JSON or as plain text",
        parameters=[OpenApiParameter("form", str, enum=["json", "text"])],
        responses=replies({(200, JSON): CharacterExport, (200, TEXT): OpenApiTypes.STR}),
    )
    def get(self, request: Request, character_id: UUID) -> HttpResponse:
        opened = open_character(signed_in(request), character_id)
        if read_typed(ExportQuery, request.query_params.dict()).form == "text":
            return Download(opened.row.name, write_text(opened.game, opened.seen, opened.ruleset, opened.money))
        return JsonDownload(opened.row.name, export_character(opened))


class LedgerCsvView(APIView):
    content_negotiation_class = AlwaysJson

    @extend_schema(summary="Export the ledger as CSV", responses=replies({(200, CSV): OpenApiTypes.STR}))
    def get(self, request: Request, character_id: UUID) -> HttpResponse:
        row = open_character(signed_in(request), character_id).row
        with heavy_work() if row.ledger.count() > LONG_LEDGER else nullcontext():
            return CsvDownload(f"{row.name} ledger", LEDGER_COLUMNS, _ledger_lines(row))


class ImportView(APIView):
    throttle_classes = (CalculationThrottle,)

    @extend_schema(
        summary="Import an export, or a sheet in plain text",
        parameters=[CAMPAIGN, IDEMPOTENCY_KEY],
        request=CharacterFile,
        responses=replies({201: ImportedCharacter}),
    )
    def post(self, request: Request) -> Response:
        read, table = _read(request)

        def save() -> Document:
            opened = save_import(signed_in(request), read, table.pk if table else None)
            return shapes.full(opened) | {"warnings": read.warnings}

        return Response(once(request, save), status=201)


class ImportPreviewView(APIView):
    writes = False
    throttle_classes = (CalculationThrottle,)

    @extend_schema(
        summary="See what an import would give, and store nothing",
        parameters=[CAMPAIGN],
        request=CharacterFile,
        responses=replies({200: ImportPreview}),
    )
    def post(self, request: Request) -> Response:
        read, _ = _read(request)
        found = {name: getattr(read, name) for name in ("money", "understood", "warnings")}
        return Response({"system": read.game.key, **read.character.document(), "sheet": read.sheet.document(), **found})


def _read(request: Request) -> tuple[Import, Table | None]:
    table = table_named(signed_in(request), request.query_params.get("campaign"))
    with heavy_if_large(raw_body(request)):
        return read_import(read_json(request, RootModel[Document]).root, table), table


def _ledger_lines(row: Character) -> Iterator[tuple[str | int, ...]]:
    balance = 0
    for entry in row.ledger.select_related("author").order_by("id").iterator():
        balance += entry.amount
        yield f"{entry.created_at:%Y-%m-%d %H:%M:%S}", entry.reason, entry.author_name or "", entry.amount, balance
