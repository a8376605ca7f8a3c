"""Game sessions, which a GM starts and ends. Any number run at once, each with its own characters."""

from datetime import datetime
from typing import Annotated
from uuid import UUID

from django.db.models import Max
from django.urls import reverse
from django.utils import timezone
from pydantic import Field

from campaigns.access import Access
from campaigns.awards.operations import NewAward, create_award, has_something_to_give
from campaigns.awards.rewards import Reward
from campaigns.expeditions import (
    encounters_by_combatant,
    mission_named,
    require_free,
    running_sessions,
    sessions_by_character,
)
from campaigns.home.party import pass_time
from campaigns.missions.rosters import confirmed
from campaigns.models import GameSession
from campaigns.saving import check_room, save, save_campaign
from campaigns.sessions.gains import strike
from campaigns.sessions.journal import JournalFields, create_journal_entry
from campaigns.shapes import Ids, View
from questhall.http.errors import Conflict
from questhall.http.paging import Listing
from rules.collation import sort_key
from rules.fields import MAX_ENTRIES, Model, Name, Text
from rules.validation import Malformed
from sheets.characters.shapes import Id
from sheets.characters.tables import lock_all, lock_chosen, party_at
from sheets.news import announce


class Attendance(Model):
    attending: Ids | None = None
    """By default, the whole party or, for a mission's session, its confirmed roster."""


class NewSession(Attendance):
    mission: Id | None = None


class SessionEnd(Reward):
    """How a game session ends. The reward goes to each character who came."""

    strike: Annotated[list[Name], Field(max_length=MAX_ENTRIES)] = []
    """The ids of the gains that you don't confirm."""
    journal: Text = ""
    shared: bool = True
    """Whether players can read the journal entry."""


class SessionView(View):
    id: UUID
    version: int
    number: int
    mission: UUID | None
    started_at: datetime
    ended_at: datetime | None
    attendance: dict[UUID, str]
    """Names, by character."""


def list_sessions(access: Access) -> Listing[SessionView]:
    """List the game sessions, newest first."""
    return Listing(access.campaign.gamesessions.all(), "-number", lambda rows: [session_view(each) for each in rows])


def start_session(access: Access, asked: NewSession) -> SessionView:
    """Start a game session.

    For those who came, it refreshes whatever the rules give each session. It is 409 if one is at another.
    """
    campaign, mission = access.campaign, mission_named(access, asked.mission)
    if asked.mission and (mission is None or mission.is_secret or mission.is_over):
        raise Malformed({"mission": "This campaign has no such mission that is open or under way."})
    if mission and running_sessions(campaign).filter(mission=mission).exists():
        raise Conflict(f"Mission {mission} has a game session running already.", field="mission")
    check_room(running_sessions(campaign), "game sessions running")
    number = (campaign.gamesessions.aggregate(highest=Max("number"))["highest"] or 0) + 1
    session = GameSession(campaign=campaign, number=number, mission=mission)
    _admit(access, session, asked)
    _set_running(access, session, running=True)
    return session_view(session)


def add_latecomers(access: Access, session: GameSession, asked: Attendance) -> SessionView:
    """Add characters to a running game session."""
    _check_running(session)
    _admit(access, session, asked)
    save(session)
    return session_view(session)


def end_session(access: Access, session: GameSession, asked: SessionEnd) -> SessionView:
    """End a game session: confirm or strike out its gains, give an award, and write the journal."""
    _check_running(session)
    fights = encounters_by_combatant(access.campaign)
    if fight := next((fights[key] for key in session.attendance if key in fights), None):
        raise Conflict(f"End the encounter “{fight}” first.")
    strike(access, asked.strike, session)
    came = list(party_at(access.campaign.pk).filter(pk__in=session.attendance).values_list("pk", flat=True))
    if has_something_to_give(access, asked):
        if not came:
            raise Malformed({"": "Nobody is at this game session to get the award. Add who came, or clear the award."})
        reward = {name: getattr(asked, name) for name in Reward.model_fields}
        create_award(access, NewAward(characters=came, reason=str(session), **reward))
    if asked.journal.strip():
        create_journal_entry(access, JournalFields(title=str(session), text=asked.journal, shared=asked.shared))
    session.ended_at = timezone.now()
    _set_running(access, session, running=False)
    return session_view(session)


def _admit(access: Access, session: GameSession, asked: Attendance) -> None:
    if asked.attending is None and session.mission:
        characters = lock_chosen(access.user, access.campaign.pk, confirmed(access, session.mission), "attending")
    elif asked.attending is None:
        characters = lock_all(access.user, party_at(access.campaign.pk))
    else:
        characters = lock_chosen(access.user, access.campaign.pk, asked.attending, "attending")
    new = [opened for opened in characters if str(opened.row.pk) not in session.attendance]
    require_free(sessions_by_character(access.campaign), new)
    session.attendance |= {str(opened.row.pk): opened.row.name for opened in pass_time(new, "session")}


def _set_running(access: Access, session: GameSession, *, running: bool) -> None:
    campaign = access.campaign
    announce(campaign.pk, f"{session} {'began' if running else 'ended'}.", reverse("sessions", args=[campaign.pk]))
    save(session)
    campaign.in_session = running_sessions(campaign).exists()
    save_campaign(campaign)


def _check_running(session: GameSession) -> None:
    if session.ended_at:
        raise Conflict("That game session has ended.")


def session_view(session: GameSession) -> SessionView:
    attendance = dict(sorted(session.attendance.items(), key=lambda entry: (sort_key(entry[1]), entry[0])))
    return SessionView.model_validate(
        vars(session) | {"started_at": session.created_at, "attendance": attendance, "mission": session.mission_id}
    )
