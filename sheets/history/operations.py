"""The API's operations that read a character's history."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.http import HttpRequest
from drf_spectacular.utils import OpenApiParameter
from pydantic import BaseModel, Field, RootModel
from rest_framework.utils.urls import replace_query_param

from questhall.http.openapi import documented, list_of
from questhall.http.paging import Listing
from rules.documents import Document, dotted
from rules.fields import Model
from sheets.characters.loading import OpenCharacter
from sheets.characters.shapes import Version
from sheets.history.revisions import changes_of, seen_changes
from sheets.history.timeline import Burst, Comparison, compare, timeline
from sheets.models import Revision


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


def list_revisions(opened: OpenCharacter) -> Listing[CharacterRevision]:
    """List a character's revisions, newest first."""

    def show(revisions: Sequence[Revision]) -> list[CharacterRevision]:
        return [_revision_view(opened, revision) for revision in revisions]

    return Listing(opened.row.revisions.select_related("author").defer("snapshot"), "-version", show)


@documented(
    parameters=[OpenApiParameter("until", int, description="The latest version to include.")],
    responses={200: list_of(TimelineEntry)},
)
def read_timeline(request: HttpRequest, opened: OpenCharacter, query: TimelineQuery) -> Document:
    """Read the history in words, with bursts of edits grouped."""
    bursts = timeline(opened, query.until)
    older = bursts[-1].first - 1 if bursts else 0
    next_url = replace_query_param(request.build_absolute_uri(), "until", older) if older else None
    return {"results": bursts, "next": next_url}


@documented(
    parameters=[
        OpenApiParameter("old", int, required=True),
        OpenApiParameter("new", int, description="By default, the present one."),
    ]
)
def compare_versions(opened: OpenCharacter, query: ComparisonQuery) -> VersionComparison:
    """Compare two versions."""
    return VersionComparison(compare(opened, query.old, query.new or opened.row.version))


def _revision_view(opened: OpenCharacter, revision: Revision) -> CharacterRevision:
    changes = [
        FieldChange(path=dotted(change.path), before=change.before, after=change.after)
        for change in seen_changes(opened, changes_of(revision))
    ]
    same = {name: getattr(revision, name) for name in ("version", "kind", "summary", "money", "undone", "created_at")}
    return CharacterRevision(author=revision.author_username, changes=changes, **same)
