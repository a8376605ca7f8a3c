"""Who is away with whom: a character is in one running game session, and one running encounter, at a time."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Max, QuerySet
from django.db.models.functions import Coalesce

from campaigns.access import Access
from campaigns.models import Campaign, Encounter, GameSession, Mission, Signup
from campaigns.queries import SOME_CAMPAIGN, STAND_INS
from questhall.databases.compiled_queries import ID, CompiledQuery
from questhall.http.errors import Conflict
from sheets.characters.loading import OpenCharacter
from sheets.models import Character, Seat

SESSIONS_LOOKED_AT = 200
_RUNNING = CompiledQuery(lambda: running_sessions(SOME_CAMPAIGN), STAND_INS)
_FIGHTS = CompiledQuery(lambda: running_encounters(SOME_CAMPAIGN), STAND_INS)
_OWNERS = CompiledQuery(lambda: Character.objects.filter(table=ID).values_list("pk", "owner"))
_ATTENDANCE = CompiledQuery(
    lambda: (
        GameSession.objects.filter(campaign=ID)
        .order_by("-number")
        .values_list("created_at", "attendance")[:SESSIONS_LOOKED_AT]
    )
)
_CAME = CompiledQuery(
    lambda: (
        Signup.objects.filter(mission__campaign=ID, attended=True, character__isnull=False)
        .values_list("character")
        .annotate(latest=Max(Coalesce("ended_at", "created_at")))
    )
)


def running_sessions(campaign: Campaign) -> QuerySet[GameSession]:
    return campaign.gamesessions.filter(ended_at=None).order_by("number")


def running_encounters(campaign: Campaign) -> QuerySet[Encounter]:
    return campaign.encounters.filter(status=Encounter.Status.RUNNING).defer("npcs").order_by("created_at")


def fights_under_way(campaign: Campaign) -> list[Encounter]:
    return _FIGHTS.all(campaign=campaign.pk)


def sessions_by_character(campaign: Campaign) -> dict[str, GameSession]:
    return {key: session for session in _RUNNING.all(campaign=campaign.pk) for key in session.attendance}


def encounters_by_combatant(campaign: Campaign) -> dict[str, Encounter]:
    return {key: row for row in fights_under_way(campaign) for key in row.state["units"]}


def require_free(
    busy: Mapping[str, GameSession | Encounter], characters: Iterable[OpenCharacter], *, but: object = None
) -> None:
    """Refuse if one of these characters is in a running game session or encounter, other than `but`."""
    for opened in characters:
        if (other := busy.get(str(opened.row.pk))) and other != but:
            what = str(other).lower() if isinstance(other, GameSession) else f"the encounter “{other}”"
            raise Conflict(f"{opened.row.name} is in {what}, which is still running.", character=str(opened.row.pk))


def gm_of(mission: Mission | None, gms: Iterable[UUID]) -> UUID | None:
    """Find the GM who runs a mission, if one is named and is still among the campaign's GMs."""
    return next((gm for gm in gms if mission and str(gm) == mission.plan.get("gm")), None)


def gm_ids(campaign_id: UUID) -> list[UUID]:
    return list(Seat.objects.filter(table=campaign_id, role=Seat.Role.GM).values_list("user", flat=True))


def mission_named(access: Access, mission_id: UUID | None) -> Mission | None:
    return access.campaign.missions.filter(pk__in=[mission_id]).first()


def last_played(campaign_id: UUID, *, by_player: bool = False) -> dict[UUID, datetime]:
    """Find when each character, or each player, last came to a mission or a game session."""
    at_sessions = {key: moment for moment, came in reversed(_ATTENDANCE.all(id=campaign_id)) for key in came}
    latest: dict[UUID, datetime] = dict(_CAME.all(id=campaign_id))
    for text, moment in at_sessions.items():
        key = UUID(text)
        latest[key] = max(moment, latest.get(key, moment))
    if not by_player:
        return latest
    owners = dict(_OWNERS.all(id=campaign_id))
    return {owners[key]: latest[key] for key in sorted(latest, key=latest.__getitem__) if key in owners}


def is_at_a_session(opened: OpenCharacter, **signal: Any) -> bool:
    sessions = GameSession.objects.filter(campaign=opened.row.table_id, ended_at=None)
    return sessions.filter(attendance__has_key=str(opened.row.pk)).exists()
