"""Sheets that wait for a GM's review, or for their player."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.db.models import OuterRef, Q, QuerySet, Subquery

from campaigns.home.glances import STAMP, glances
from campaigns.home.party import UNREVIEWED_EDITS
from campaigns.inbox.entries import Inbox, InboxEntry
from questhall.databases.compiled_queries import IDS, USER, CompiledQuery
from questhall.http.jinja import url
from questhall.http.markdown import plain_text
from rules.registry import games
from rules.wording import listed
from sheets.models import Character, Revision
from sheets.roles import Role

LONGEST_COMMENT = 120
MOST_EVALUATED = 12


def awaiting_review(characters: QuerySet[Character]) -> QuerySet[Character]:
    """Keep the ready sheets that are unapproved, or edited since, the longest waiting first."""
    ready = characters.filter(status="ready", is_npc=False, binned_at=None).alias(edited=UNREVIEWED_EDITS)
    return ready.filter(Q(approved_at=None) | Q(edited=True)).order_by("updated_at", "pk")


def review_link(character: UUID) -> str:
    return url("sheet", character) + "?tab=review"


def reviews(inbox: Inbox) -> Iterator[InboxEntry]:
    for key, table, name, approved, sent_back, updated_at in _awaiting.all(ids=inbox.run):
        text = f"{name} is ready for review" if approved is None else f"Review the changes to {name}"
        yield inbox.entry("review", (key, approved, sent_back), table, text, review_link(key), updated_at)


def sent_back(inbox: Inbox) -> Iterator[InboxEntry]:
    for row in _sent_back.all(user=inbox.user.pk, ids=inbox.seats):
        assert row.table_id
        text = f"{row} was sent back: {plain_text(row.review_comment[: 4 * LONGEST_COMMENT])[:LONGEST_COMMENT]}"
        yield inbox.entry(
            "sent_back", (row.pk, row.sent_back_version), row.table_id, text, review_link(row.pk), row.updated_at
        )


def points_to_spend(inbox: Inbox) -> Iterator[InboxEntry]:
    """List the characters that have had an award, and have points left. More points make a new entry."""
    rows = _awarded.all(user=inbox.user.pk, ids=inbox.seats)
    seen = glances(inbox.user, Role.PLAYER, [seat.table for seat in inbox.seats.values()], rows)
    for row in rows:
        if (glance := seen.get(row.pk)) and glance.unspent:
            about, text = (row.pk, glance.budgets), f"{row.name} has {listed(glance.unspent)} to spend"
            has_roles = games()[inbox.seats[row.table].table.system].roles
            link = url("sheet", row.pk) + ("?tab=suggest" if has_roles else "")
            yield inbox.entry("spend", about, row.table, text, link, row.awarded_at)


@CompiledQuery
def _awaiting() -> QuerySet[Character, Any]:
    rows = awaiting_review(Character.objects.filter(table__in=IDS))
    return rows.values_list("pk", "table", "name", "approved_version", "sent_back_version", "updated_at")


@CompiledQuery
def _sent_back() -> QuerySet[Character]:
    return _own().filter(status="draft").exclude(review_comment="").defer("build", "play")


@CompiledQuery
def _awarded() -> QuerySet[Character, Any]:
    awards = Revision.objects.filter(character=OuterRef("pk"), kind=Revision.Kind.AWARD).order_by("-version")
    awarded = _own().annotate(awarded_at=Subquery(awards.values("created_at")[:1])).exclude(awarded_at=None)
    return awarded.order_by("-awarded_at").values_list(*STAMP, "name", "awarded_at", named=True)[:MOST_EVALUATED]


def _own() -> QuerySet[Character]:
    return Character.objects.filter(owner=USER, table__in=IDS, is_npc=False, binned_at=None)
