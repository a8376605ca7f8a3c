"""The clock that a GM moves: for one expedition, or for the party."""

from uuid import UUID

from django.db.models import QuerySet

from campaigns.access import Access
from campaigns.expeditions import encounters_by_combatant, mission_named, running_sessions, sessions_by_character
from campaigns.home.party import PartyMember, list_party, pass_time
from campaigns.missions.rosters import confirmed, ordered_signups
from campaigns.models import Mission
from campaigns.saving import save_campaign
from questhall.databases.compiled_queries import ID, CompiledQuery
from questhall.http.errors import Conflict
from rules.fields import Key, Model
from rules.play.playbook import PERIODS
from rules.validation import Malformed
from rules.wording import listed
from sheets.characters.shapes import Id
from sheets.characters.tables import lock_all, party_at
from sheets.models import Character

_UNDER_WAY = CompiledQuery(lambda: Mission.objects.filter(campaign=ID, status=Mission.Status.UNDER_WAY))


class Tick(Model):
    period: Key
    """Such as `round`, `battle` or `rest`."""
    mission: Id | None = None
    """It passes only for this mission's game session or, with none running, its roster less any at a session."""
    session: Id | None = None
    """It passes only for those at this running game session."""
    at_home: bool = False
    """It passes only for those who are at no game session, in no encounter, and on no mission under way."""


def move_clock(access: Access, asked: Tick) -> list[PartyMember]:
    """Let a round, a rest or the like pass.

    Unless you say for whom, it passes for those at the one running game session, or with none for the whole party.
    """
    if asked.period not in clock_periods(access):
        raise Malformed({"period": f"Must be {listed(list(clock_periods(access)), 'or')}."})
    characters, fights = lock_all(access.user, _affected(access, asked)), encounters_by_combatant(access.campaign)
    if fighter := next((each.row for each in characters if str(each.row.pk) in fights), None):
        raise Conflict(f"{fighter} is in “{fights[str(fighter.pk)]}”. The encounter keeps the time until it ends.")
    pass_time(characters, asked.period)
    save_campaign(access.campaign)
    return list_party(access)


def clock_periods(access: Access) -> dict[str, str]:
    """Name the periods that a GM can let pass. Game sessions and missions have routes of their own."""
    return {period: PERIODS[period] for period in access.playbook.periods if period not in ("session", "mission")}


def away(access: Access) -> set[str]:
    """Find the ids of all who are at a game session, in an encounter, or on a mission under way."""
    campaign = access.campaign
    rosters = ordered_signups(_UNDER_WAY.all(id=campaign.pk)).values()
    on_missions = {str(each.character) for roster in rosters for each, status in roster if status == "confirmed"}
    return on_missions | sessions_by_character(campaign).keys() | encounters_by_combatant(campaign).keys()


def _affected(access: Access, asked: Tick) -> QuerySet[Character]:
    party, sessions = party_at(access.campaign.pk), running_sessions(access.campaign)
    if asked.at_home:
        absent = away(access)
        return party.filter(pk__in=[key for key in party.values_list("pk", flat=True) if str(key) not in absent])
    if asked.session:
        if session := sessions.filter(pk=asked.session).first():
            return party.filter(pk__in=session.attendance)
        raise Malformed({"session": "No such game session is running."})
    if asked.mission:
        return party.filter(pk__in=_expedition(access, asked.mission))
    running = list(sessions[:2])
    if len(running) > 1:
        raise Conflict("Several game sessions are running. Say which `session` or `mission` the time passes for.")
    return party.filter(pk__in=running[0].attendance) if running else party


def _expedition(access: Access, mission_id: UUID) -> list[UUID]:
    mission = mission_named(access, mission_id)
    if mission is None or mission.is_over:
        raise Malformed({"mission": "This campaign has no such mission, or it is over."})
    session = running_sessions(access.campaign).filter(mission=mission).first()
    if session:
        return list(map(UUID, session.attendance))
    elsewhere = sessions_by_character(access.campaign)
    return [key for key in confirmed(access, mission) if str(key) not in elsewhere]
