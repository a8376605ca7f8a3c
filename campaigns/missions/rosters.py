"""Signing up for a mission, and its waitlist."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple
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


class SignupRow(NamedTuple):
    """A sign-up's columns, and then its character's. A page may read hundreds, and models are slow to make."""

    pk: int
    mission: UUID
    character: UUID | None
    created_at: datetime
    times: list[str] | None
    holds_place: bool
    waited: bool
    attended: bool | None
    character_name: str
    player_name: str
    name: str
    table: UUID | None
    owner: UUID
    player: str
    approved: bool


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


def ordered_signups(missions: Sequence[Mission]) -> defaultdict[UUID, list[tuple[SignupRow, Status]]]:
    """Work out each sign-up's status. The missions can be of any campaigns."""
    signups = defaultdict[UUID, list[SignupRow]](list)
    for signup in map(SignupRow._make, _signups.all(ids=[mission.pk for mission in missions])):
        signups[signup.mission].append(signup)
    rosters = defaultdict[UUID, list[tuple[SignupRow, Status]]](list)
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


def can_come(mission: Mission, signup: SignupRow) -> bool | None:
    """Say whether a sign-up voted for the time that was picked, or None if that doesn't arise."""
    if signup.times is None:
        return None
    picked = as_vote(mission.starts_at) if mission.starts_at else ""
    offered = (
        as_vote(datetime.fromisoformat(each["at"])) for each in mission.plan.get("times", {}).values() if "at" in each
    )
    return picked in signup.times if picked in offered else None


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
def _signups() -> QuerySet[Signup, Any]:
    here = STILL_HERE & Q(character__table=F("mission__campaign"))
    rows = Signup.objects.filter(here | Q(attended__isnull=False), mission__in=IDS).order_by("id")
    theirs = (f"character__{name}" for name in ("name", "table", "owner", "owner__username"))
    own = SignupRow._fields[: SignupRow._fields.index("name")]
    return rows.annotate(approved=Q(character__approved_at__isnull=False)).values_list(*own, *theirs, "approved")


def _queued(
    mission: Mission, signups: list[SignupRow], played: Mapping[UUID, datetime]
) -> list[tuple[SignupRow, Status]]:
    def order(signup: SignupRow) -> tuple[bool, bool, bool, datetime, int]:
        available, holds = can_come(mission, signup), signup.holds_place
        latest = NEVER if holds or not signup.character else played.get(signup.owner, NEVER)
        return available is False, not holds, not (holds or available), latest, signup.pk

    queue = sorted((each for each in signups if each.attended is None), key=order)
    places = mission.plan.get("capacity", len(queue))
    return [
        (each, "confirmed" if place < places and can_come(mission, each) is not False else "waitlisted")
        for place, each in enumerate(queue)
    ]


def _place(access: Access, mission: Mission, signup: SignupRow, status: Status) -> Place:
    is_here = signup.table == mission.campaign_id
    is_current = is_here and signup.attended is None
    return Place(
        character=signup.character if is_here else None,
        name=signup.name if is_current else signup.character_name,
        player=signup.player if is_current else signup.player_name,
        yours=is_here and signup.owner == access.user.pk,
        approved=is_here and signup.approved,
        status=status,
        available=can_come(mission, signup),
    )
