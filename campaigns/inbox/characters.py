"""Sheets that wait for a GM's review, or for their player."""

from collections.abc import Iterator

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.urls import reverse

from campaigns.home.party import UNREVIEWED_EDITS
from campaigns.inbox.entries import Inbox, InboxEntry
from questhall.http.markdown import plain_text
from rules.wording import listed
from sheets.characters.tables import open_all
from sheets.models import Character, Revision
from sheets.roles import Role

LONGEST_COMMENT = 120
MOST_EVALUATED = 12


def awaiting_review(characters: QuerySet[Character]) -> QuerySet[Character]:
    """Keep the ready sheets that are unapproved, or edited since, the longest waiting first."""
    ready = characters.filter(status="ready", is_npc=False, binned_at=None).alias(edited=UNREVIEWED_EDITS)
    return ready.filter(Q(approved_at=None) | Q(edited=True)).order_by("updated_at", "pk")


def review_link(row: Character) -> str:
    return reverse("sheet", args=[row.pk]) + "?tab=review"


def reviews(inbox: Inbox) -> Iterator[InboxEntry]:
    for row in awaiting_review(Character.objects.filter(table__in=inbox.run)).defer("build", "play"):
        assert row.table_id
        text = f"Review the changes to {row}" if row.approved_at else f"{row} is ready for review"
        about = row.pk, row.approved_version, row.sent_back_version
        yield inbox.entry("review", about, row.table_id, text, review_link(row), row.updated_at)


def sent_back(inbox: Inbox) -> Iterator[InboxEntry]:
    for row in _own(inbox).filter(status="draft").exclude(review_comment="").defer("build", "play"):
        assert row.table_id
        text = f"{row} was sent back: {plain_text(row.review_comment[: 4 * LONGEST_COMMENT])[:LONGEST_COMMENT]}"
        yield inbox.entry(
            "sent_back", (row.pk, row.sent_back_version), row.table_id, text, review_link(row), row.updated_at
        )


def points_to_spend(inbox: Inbox) -> Iterator[InboxEntry]:
    """List the characters that have had an award, and have points left. More points make a new entry."""
    awards = Revision.objects.filter(character=OuterRef("pk"), kind=Revision.Kind.AWARD).order_by("-version")
    awarded = _own(inbox).annotate(awarded_at=Subquery(awards.values("created_at")[:1])).exclude(awarded_at=None)
    for opened in open_all(inbox.user, Role.PLAYER, awarded.order_by("-awarded_at")[:MOST_EVALUATED]):
        row, budgets = opened.row, [opened.sheet.budgets.get(key) for key in opened.game.main_budgets]
        assert row.table_id
        if left := opened.game.unspent(opened.sheet):
            about, text = (row.pk, [each and each.total for each in budgets]), f"{row} has {listed(left)} to spend"
            link = reverse("sheet", args=[row.pk]) + ("?tab=suggest" if opened.game.roles else "")
            yield inbox.entry("spend", about, row.table_id, text, link, vars(row)["awarded_at"])


def _own(inbox: Inbox) -> QuerySet[Character]:
    return Character.objects.filter(owner=inbox.user, table__in=inbox.seats, is_npc=False, binned_at=None)
