"""A character's history: reading it, comparing versions, undoing and restoring."""

from dataclasses import asdict
from datetime import datetime
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import BaseModel, Field, RootModel
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from questhall.accounts.backends import signed_in
from questhall.http.downloads import JSON
from questhall.http.openapi import CURSOR, list_of, replies
from questhall.http.paging import paged
from rules.documents import Document, dotted
from rules.fields import Model
from sheets.api.sheet_view import SheetView, documented_write
from sheets.builder.forms import read_typed
from sheets.characters.editing import require_editor
from sheets.characters.loading import open_character
from sheets.characters.shapes import FullCharacter, Version
from sheets.characters.storing import Receipt
from sheets.history.restoring import RestorePreview, preview_restore, restore_version
from sheets.history.revisions import changes_of, seen_changes
from sheets.history.timeline import Burst, Comparison, compare, timeline
from sheets.history.undoable import NextUndo, next_undo
from sheets.history.undoing import undo
from sheets.models import Revision


class RestoreRequest(Model):
    version: Version
    keep_story: bool = False
    """Leave the Story and notes as they are now."""


class UndoRequest(Model):
    version: Version | None = None
    """One of your own revisions. By default, your latest that still stands."""
    pass_over: bool = False
    """If it can't be undone, answer 200 with the reason in `report`, and default to earlier ones from then on."""


class TimelineQuery(Model):
    until: Version | None = None


class ComparisonQuery(Model):
    old: Version
    new: Version | None = None


class FieldChange(BaseModel):
    path: str
    before: Any
    after: Any


class CharacterRevision(BaseModel):
    version: int
    kind: str
    summary: str
    author: str | None
    created_at: datetime
    changes: list[FieldChange]
    money: int = Field(description="What it put in the ledger.")
    undone: bool


class TimelineEntry(RootModel[Burst]):
    pass


class VersionComparison(RootModel[Comparison]):
    pass


class UndoPreview(BaseModel):
    next: NextUndo | None


class VersionPreview(RootModel[RestorePreview]):
    pass


class RevisionsView(APIView):
    @extend_schema(
        summary="List a character's revisions, newest first",
        parameters=[CURSOR],
        responses=replies({200: list_of(CharacterRevision)}),
    )
    def get(self, request: Request, character_id: UUID) -> Response:
        opened = open_character(signed_in(request), character_id)

        def show(revision: Revision) -> Document:
            changes = seen_changes(opened, changes_of(revision))
            return {
                **{name: getattr(revision, name) for name in ("version", "kind", "summary", "money", "undone")},
                "author": revision.author_username,
                "created_at": revision.created_at,
                "changes": [change._asdict() | {"path": dotted(change.path)} for change in changes],
            }

        return paged(request, opened.row.revisions.select_related("author").defer("snapshot"), "-version", show)


class TimelineView(APIView):
    @extend_schema(
        summary="Read the history in words, with bursts of edits grouped",
        parameters=[OpenApiParameter("until", int, description="The latest version to include.")],
        responses=replies({200: list_of(TimelineEntry)}),
    )
    def get(self, request: Request, character_id: UUID) -> Response:
        opened = open_character(signed_in(request), character_id)
        bursts = timeline(opened, read_typed(TimelineQuery, request.query_params.dict()).until)
        older = bursts[-1].first - 1 if bursts else 0
        next_url = replace_query_param(request.build_absolute_uri(), "until", older) if older else None
        return Response({"results": [asdict(burst) for burst in bursts], "next": next_url})


class ComparisonView(APIView):
    @extend_schema(
        summary="Compare two versions",
        parameters=[
            OpenApiParameter("old", int, required=True),
            OpenApiParameter("new", int, description="By default, the present one."),
        ],
        responses=replies({200: VersionComparison}),
    )
    def get(self, request: Request, character_id: UUID) -> Response:
        opened = open_character(signed_in(request), character_id)
        asked = read_typed(ComparisonQuery, request.query_params.dict())
        return Response(asdict(compare(opened, asked.old, asked.new or opened.row.version)))


class UndoView(SheetView):
    @extend_schema(
        summary="See what an undo with `pass_over` would take back", responses=replies({(200, JSON): UndoPreview})
    )
    def get(self, request: Request, character_id: UUID) -> Response:
        waiting = next_undo(require_editor(open_character(self.user, character_id)))
        return Response({"next": asdict(waiting) if waiting else None})

    @documented_write("Undo an edit, action, purchase, sale, gift or portrait", UndoRequest, shape=FullCharacter)
    def post(self, request: Request, character_id: UUID) -> HttpResponse:
        def write() -> Receipt:
            asked = self.read(UndoRequest)
            return undo(self.user, character_id, asked.version, pass_over=asked.pass_over)

        return self.write(character_id, write)


class RestoreView(SheetView):
    @extend_schema(
        summary="See what restoring a version would change, and what would stay",
        parameters=[OpenApiParameter("version", int, required=True), OpenApiParameter("keep_story", bool)],
        responses=replies({(200, JSON): VersionPreview}),
    )
    def get(self, request: Request, character_id: UUID) -> Response:
        opened = require_editor(open_character(self.user, character_id))
        asked = read_typed(RestoreRequest, request.query_params.dict())
        return Response(asdict(preview_restore(opened, asked.version, keep_story=asked.keep_story)))

    @documented_write("Bring back an earlier version's choices, as a new revision", RestoreRequest, shape=FullCharacter)
    def post(self, request: Request, character_id: UUID) -> HttpResponse:
        def write() -> Receipt:
            asked = self.read(RestoreRequest)
            return restore_version(self.user, character_id, asked.version, keep_story=asked.keep_story)

        return self.write(character_id, write)
