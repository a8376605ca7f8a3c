"""The chronicle. Nothing is stored for it: each line is worked out from what it is about."""

from collections import defaultdict
from datetime import UTC, datetime
from typing import Annotated, Any
from uuid import UUID

from django.db.models import Case, F, OuterRef, Q, QuerySet, Subquery, Value, When
from django.db.models.functions import Coalesce, Least
from django.http import HttpRequest
from pydantic import ConfigDict, Field
from rest_framework.utils.urls import replace_query_param

from campaigns.access import Access
from campaigns.chronicle import lines
from campaigns.chronicle.lines import ChronicleLine, LineType
from campaigns.links.sight import visible_rows
from campaigns.models import GameSession, Mission, Signup
from campaigns.queries import MemberQuery
from campaigns.shapes import View
from questhall.http.paging import PAGE_SIZE
from rules.fields import Model

# These sort what has no date: a mission under way comes first, and one that ended with no trace of when comes last.
FIRST, LAST = datetime(9000, 1, 1, tzinfo=UTC), datetime(1000, 1, 1, tzinfo=UTC)
DESCRIBE = {"mission": lines.of_missions, "game_session": lines.of_sessions, "journal_entry": lines.of_journal}
_FIRST_LINES = MemberQuery(lambda access, only, count: _lines(access, only)[:count])


class ChronicleQuery(Model):
    model_config = ConfigDict(extra="ignore")

    type: LineType | None = None
    """By default, all three."""
    page: Annotated[int, Field(ge=1, le=100_000)] = 1


class Chronicle(View):
    results: list[ChronicleLine]
    next: str | None


def read_chronicle(request: HttpRequest, access: Access, asked: ChronicleQuery) -> Chronicle:
    """List the missions, game sessions and journal entries that you may see, latest first.

    A mission that hasn't begun is there once it has a time.
    """
    found, has_more = chronicle_page(access, asked, PAGE_SIZE)
    following = replace_query_param(request.build_absolute_uri(), "page", asked.page + 1)
    return Chronicle(results=found, next=following if has_more else None)


def chronicle_page(access: Access, asked: ChronicleQuery, size: int) -> tuple[list[ChronicleLine], bool]:
    """Give a page of lines, and whether another follows."""
    start = (asked.page - 1) * size
    later = _lines(access, asked.type)[start : start + size + 1] if start else None
    rows = _FIRST_LINES.all(access, asked.type, size + 1) if later is None else list(later)
    times = defaultdict[str, dict[UUID, datetime | None]](dict)
    for kind, key, at, _ in rows[:size]:
        times[kind][key] = None if at in (FIRST, LAST) else at
    described = {line.id: line for kind, each in times.items() for line in DESCRIBE[kind](access, each)}
    # One may have been deleted between the queries.
    return [described[key] for _, key, _, _ in rows[:size] if key in described], len(rows) > size


def _lines(access: Access, only: LineType | None) -> QuerySet[Any, Any]:
    dated: dict[LineType, QuerySet[Any]] = {
        "mission": _dated_missions(access).annotate(order=F("number")),
        "game_session": access.campaign.gamesessions.annotate(at=F("created_at"), order=F("number")),
        "journal_entry": visible_rows(access, "journal_entry").annotate(at=F("created_at"), order=Value(0)),
    }
    first, *others = (
        rows.annotate(line_type=Value(kind)).values_list("line_type", "id", "at", "order")
        for kind, rows in dated.items()
        if only in (None, kind)
    )
    together: QuerySet[Any, Any] = first.union(*others, all=True)
    return together.order_by("-at", "-line_type", "-order", "id")


def _dated_missions(access: Access) -> QuerySet[Mission]:
    """Date a mission by the earliest of its time, its first game session and its end.

    When it was written is never used, as that would tell of its days as a draft.
    """
    sessions = GameSession.objects.filter(mission=OuterRef("pk")).order_by("created_at")
    ends = Signup.objects.filter(mission=OuterRef("pk"), attended__isnull=False).order_by("ended_at")
    began, ended = Subquery(sessions.values("created_at")[:1]), Subquery(ends.values("ended_at")[:1])
    # The databases disagree on the least of a list that has a null.
    earliest = Least(*(Coalesce(each, Value(FIRST)) for each in (F("starts_at"), began, ended)))
    is_planned = Q(status__in=(Mission.Status.DRAFT, Mission.Status.OPEN))
    at = Case(
        When(is_planned, then=F("starts_at")),
        When(~Q(status=Mission.Status.UNDER_WAY) & Q(earliest=FIRST), then=Value(LAST)),
        default=F("earliest"),
    )
    missions: QuerySet[Mission] = visible_rows(access, "mission").exclude(is_planned, starts_at=None)
    return missions.alias(earliest=earliest).annotate(at=at)
