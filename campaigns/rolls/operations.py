"""Every roll and action at a campaign's table."""

from dataclasses import asdict
from datetime import UTC, datetime
from uuid import UUID

from django.db.models import Q, QuerySet

from campaigns.access import Access
from campaigns.queries import MemberQuery
from campaigns.shapes import View
from campaigns.webhooks import causes
from questhall.databases.compiled_queries import ID, MOMENT
from questhall.http.paging import Listing
from questhall.live.publishing import publish
from rules.play.actors import Report
from rules.play.notation import roll_freely
from sheets.models import LoggedRoll
from sheets.play.operations import server_dice
from sheets.play.shapes import FreeRoll


class TableRoll(FreeRoll):
    gm_only: bool = False
    """Only GMs and you see it."""


class RollView(View):
    name: str
    author: str | None
    character: UUID | None
    gm_only: bool
    undone: bool
    created_at: datetime
    report: Report


def list_rolls(access: Access) -> Listing[RollView]:
    """List the campaign's rolls and actions, newest first."""
    return listing(access, visible_rolls(access))


def roll_at_table(access: Access, asked: TableRoll) -> RollView:
    """Roll any dice into the log."""
    campaign, user, report = access.campaign, access.user, roll_freely(asked.roll, server_dice(asked.dice))
    logged = campaign.rolls.create(author=user, name=user.username, gm_only=asked.gm_only, report=asdict(report))
    causes.rolled(logged)
    publish("roll", campaign.pk, campaign.version, campaign.pk, secret=asked.gm_only)
    return roll_view(access, logged)


def visible_rolls(access: Access) -> QuerySet[LoggedRoll]:
    return _seen_by(access, access.campaign.rolls.all())


def latest_in_encounter(access: Access, encounter: UUID, count: int, before: datetime | None = None) -> list[RollView]:
    """Give the latest rolls of one of the campaign's encounters, newest first."""
    rolls = _latest.all(access, count, id=encounter, moment=before or datetime.max.replace(tzinfo=UTC))
    return [roll_view(access, each) for each in rolls]


@MemberQuery
def _latest(access: Access, count: int) -> QuerySet[LoggedRoll]:
    # It goes by the steps alone. Told of the campaign too, SQLite tries each of its rolls against every step.
    rolls = _seen_by(access, LoggedRoll.objects.filter(steps__encounter=ID, created_at__lt=MOMENT))
    fields = (*(field.name for field in LoggedRoll._meta.fields), "author__username", "revision__undone")
    return rolls.only(*fields).order_by("-steps__number", "-id")[:count]


def _seen_by(access: Access, rolls: QuerySet[LoggedRoll]) -> QuerySet[LoggedRoll]:
    rolls = rolls.select_related("author", "revision")
    return rolls if access.is_gm else rolls.filter(Q(gm_only=False) | Q(author=access.user, character=None))


def listing(access: Access, rolls: QuerySet[LoggedRoll]) -> Listing[RollView]:
    return Listing(rolls, "-id", lambda page: [roll_view(access, logged) for logged in page])


def roll_view(access: Access, logged: LoggedRoll, *, in_full: bool = True) -> RollView:
    author = logged.author_username
    report = (access.is_gm and in_full and logged.gm_report) or logged.report
    return RollView.model_validate(
        vars(logged) | {"author": author, "character": logged.character_id, "undone": logged.undone, "report": report}
    )
