"""What the chronicle says of each kind of thing."""

from collections.abc import Mapping
from datetime import datetime
from typing import Literal
from uuid import UUID

from campaigns.access import Access
from campaigns.links.cards import excerpt
from campaigns.links.sight import Target, link_of, targets
from campaigns.missions.operations import MISSIONS_BY_ID, mission_views
from campaigns.queries import MemberQuery
from campaigns.sessions.operations import session_view
from campaigns.shapes import View
from campaigns.visibility import visible_journal
from questhall.databases.compiled_queries import IDS
from questhall.http.jinja import url

LineType = Literal["mission", "game_session", "journal_entry"]
Times = Mapping[UUID, datetime | None]
_SESSIONS = MemberQuery(lambda access: access.campaign.gamesessions.filter(pk__in=IDS))
_JOURNAL = MemberQuery(lambda access: visible_journal(access).filter(pk__in=IDS).select_related("author"))


class Attendee(View):
    character: UUID | None
    name: str


class ChronicleLine(View):
    type: LineType
    id: UUID
    at: datetime | None
    """Absent for a mission that has begun or ended, if it has no time, game session or roster to date it by."""
    title: str
    link: str
    status: str = ""
    """A mission's, or `running` for a game session that hasn't ended."""
    number: int | None = None
    level: int | None = None
    excerpt: str = ""
    """Plain text."""
    party: list[Attendee] = []
    """Who went or, for a mission that isn't over, who has a place."""
    reward_in_words: list[str] = []
    lost_to: str = ""
    """The rival clan that took a mission's reward."""
    mission: Target | None = None
    """The one that a game session was for."""
    by: str = ""
    """A mission's GM, or a journal entry's author."""
    gm_only: bool = False


def of_missions(access: Access, times: Times) -> list[ChronicleLine]:
    return [
        ChronicleLine(
            type="mission",
            id=each.id,
            at=times[each.id],
            title=each.name,
            link=link_of(access, "mission", each.id),
            status=each.status,
            number=each.number,
            level=each.level,
            excerpt=excerpt(each.briefing),
            party=[Attendee.model_validate(one) for one in each.signups if one.status in ("confirmed", "attended")],
            reward_in_words=each.reward_in_words,
            lost_to=each.rival_name if each.rival_won else "",
            by=each.gm_name,
            gm_only=each.status == "draft",
        )
        for each in mission_views(access, MISSIONS_BY_ID.all(access, ids=times), with_scenes=False)
    ]


def of_sessions(access: Access, times: Times) -> list[ChronicleLine]:
    sessions = _SESSIONS.all(access, ids=times)
    missions = targets(access, [("mission", each.mission_id) for each in sessions if each.mission_id])
    return [
        ChronicleLine(
            type="game_session",
            id=each.pk,
            at=times[each.pk],
            title=str(each),
            link=url("sessions", access.campaign.pk),
            status="" if each.ended_at else "running",
            number=each.number,
            party=[Attendee(character=key, name=name) for key, name in session_view(each).attendance.items()],
            mission=missions.get(each.mission_id) if each.mission_id else None,
        )
        for each in sessions
    ]


def of_journal(access: Access, times: Times) -> list[ChronicleLine]:
    return [
        ChronicleLine(
            type="journal_entry",
            id=each.pk,
            at=times[each.pk],
            title=each.title,
            link=link_of(access, "journal_entry", each.pk),
            excerpt=excerpt(each.text),
            by=each.author_username or "",
            gm_only=each.is_secret,
        )
        for each in _JOURNAL.all(access, ids=times)
    ]
