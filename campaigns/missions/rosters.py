"""Signing up for a mission, and its waitlist."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Literal
from uuid import UUID

from django.db.models import F, Q, QuerySet

from campaigns.access import Access
from campaigns.expeditions import last_played
from campaigns.home.party import lock_own
from campaigns.models import Mission, Signup
from campaigns.saving import save
from campaigns.shapes import View
from questhall.databases.compiled_queries import IDS, CompiledQuery
from questhall.http.errors import Conflict, NotFound
from rules.fields import Model
from sheets.characters.shapes import Id

# A character that has left its campaign, or been in the bin, has lost its place even if it is back.
STILL_HERE = Q(character__binned_at=None, created_at__gte=F("character__seated_at"))
NEVER = datetime.min.replace(tzinfo=UTC)

Status = Literal["confirmed", "waitlisted", "attended", "absent"]


class NewSignup(Model):
    character: Id


class Place(View):
    character: UUID | None
    """Absent once the character has left the campaign."""
    name: str
    player: str
    yours: bool
    approved: bool
    status: Status
    available: bool | None = None
    """Whether its player voted for the time that was picked. Absent if they didn't vote."""


def list_signups(access: Access, mission: Mission) -> list[Place]:
    """List a mission's roster: the confirmed, and then the waitlist in the order that it moves up."""
    return rosters_of(access, [mission])[mission.pk]


def sign_up(access: Access, mission: Mission, asked: NewSignup) -> Place:
    """Sign a character up.

    When the mission is full, it goes on the waitlist, and moves up by itself.
    """
    row = lock_own(access, asked.character).row
    check_roster_is_open(access, mission)
    if any(place.character == row.pk for place in list_signups(access, mission)):
        raise Conflict(f"{row.name} has signed up already.", field="character")
    add_to_roster(mission, row.pk)
    save(mission)
    return next(place for place in list_signups(access, mission) if place.character == row.pk)


def withdraw(access: Access, mission: Mission, character: UUID) -> None:
    """Take a character off a roster."""
    if not any(place.character == character for place in list_signups(access, mission)):
        raise NotFound("That character hasn't signed up.")
    lock_own(access, character)
    check_roster_is_open(access, mission)
    settle(mission)
    mission.signups.filter(character=character).delete()
    settle(mission)
    save(mission)


def add_to_roster(mission: Mission, character: UUID, times: list[str] | None = None) -> None:
    # First, as someone may have moved up since the last change, when a character left the campaign.
    settle(mission)
    mission.signups.filter(character=character).delete()
    mission.signups.create(character_id=character, times=times)
    settle(mission)


def settle(mission: Mission) -> None:
    """Note who holds a place now, and who waits."""
    roster = ordered_signups([mission])[mission.pk]
    mission.signups.filter(pk__in=[each.pk for each, status in roster if status == "confirmed"]).update(
        holds_place=True
    )
    waiting = [each.pk for each, status in roster if status == "waitlisted"]
    mission.signups.filter(pk__in=waiting).update(holds_place=False, waited=True)


def confirmed(access: Access, mission: Mission) -> list[UUID]:
    places = list_signups(access, mission)
    return [place.character for place in places if place.character and place.status == "confirmed"]


def rosters_of(access: Access, missions: Sequence[Mission]) -> defaultdict[UUID, list[Place]]:
    rosters, ordered = defaultdict[UUID, list[Place]](list), ordered_signups(missions)
    for mission in missions:
        rosters[mission.pk] = [_place(access, mission, signup, status) for signup, status in ordered[mission.pk]]
    return rosters


def ordered_signups(missions: Sequence[Mission]) -> defaultdict[UUID, list[tuple[Signup, Status]]]:
    """Work out each sign-up's status. The missions can be of any campaigns."""
    signups = defaultdict[UUID, list[Signup]](list)
    for signup in _signups.all(ids=[mission.pk for mission in missions]):
        signups[signup.mission_id].append(signup)
    rosters = defaultdict[UUID, list[tuple[Signup, Status]]](list)
    played: dict[UUID, Mapping[UUID, datetime]] = {}
    for mission in missions:
        its = signups[mission.pk]
        rosters[mission.pk] = [
            (each, "attended" if each.attended else "absent") for each in its if each.attended is not None
        ]
        if mission.is_over:
            continue
        by_priority = mission.plan.get("waitlist") == "least_recent" and not all(each.holds_place for each in its)
        if by_priority and mission.campaign_id not in played:
            played[mission.campaign_id] = last_played(mission.campaign_id, by_player=True)
        rosters[mission.pk] += _queued(mission, its, played[mission.campaign_id] if by_priority else {})
    return rosters


def can_come(mission: Mission, signup: Signup) -> bool | None:
    """Say whether a sign-up voted for the time that was picked, or None if that doesn't arise."""
    picked = as_vote(mission.starts_at) if mission.starts_at else ""
    offered = (
        as_vote(datetime.fromisoformat(each["at"])) for each in mission.plan.get("times", {}).values() if "at" in each
    )
    return picked in signup.times if signup.times is not None and picked in offered else None


def as_vote(moment: datetime) -> str:
    """A vote names the moment itself, so that it doesn't follow an offered time that a GM changes."""
    return moment.astimezone(UTC).isoformat()


def check_roster_is_open(access: Access, mission: Mission) -> None:
    if mission.is_over:
        raise Conflict("This mission is over.")
    if mission.status == Mission.Status.DRAFT:
        raise Conflict("This mission is a draft. Open it for sign-ups first.")
    if mission.status == Mission.Status.UNDER_WAY and not access.is_gm:
        raise Conflict("This mission is under way, so only a GM changes its roster.")


@CompiledQuery
def _signups() -> QuerySet[Signup]:
    here = STILL_HERE & Q(character__table=F("mission__campaign"))
    rows = Signup.objects.filter(here | Q(attended__isnull=False), mission__in=IDS).select_related("character__owner")
    own = (field.name for field in Signup._meta.fields if field.name != "ended_at")
    theirs = ("name", "table", "approved_at", "owner__username", "owner__guest_until")
    return rows.only(*own, *(f"character__{name}" for name in theirs)).order_by("id")


def _queued(mission: Mission, signups: list[Signup], played: Mapping[UUID, datetime]) -> list[tuple[Signup, Status]]:
    def order(signup: Signup) -> tuple[bool, bool, bool, datetime, int]:
        available, holds = can_come(mission, signup), signup.holds_place
        latest = NEVER if holds or not signup.character else played.get(signup.character.owner_id, NEVER)
        return available is False, not holds, not (holds or available), latest, signup.pk

    queue = sorted((each for each in signups if each.attended is None), key=order)
    places = mission.plan.get("capacity", len(queue))
    return [
        (each, "confirmed" if place < places and can_come(mission, each) is not False else "waitlisted")
        for place, each in enumerate(queue)
    ]


def _place(access: Access, mission: Mission, signup: Signup, status: Status) -> Place:
    row = signup.character if signup.character and signup.character.table_id == access.campaign.pk else None
    is_current = row and signup.attended is None
    return Place(
        character=row.pk if row else None,
        name=row.name if row and is_current else signup.character_name,
        player=row.owner.shown_name if row and is_current else signup.player_name,
        yours=bool(row and row.owner_id == access.user.pk),
        approved=bool(row and row.approved_at),
        status=status,
        available=can_come(mission, signup),
    )
