"""Finding a time for a mission: the players vote, a GM picks, and the roster follows."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Annotated
from uuid import UUID

from django.db.models import DateTimeField, QuerySet
from pydantic import Field

from campaigns.access import Access
from campaigns.home.party import lock_own
from campaigns.missions import rosters
from campaigns.missions.calendar import USUAL_LENGTH
from campaigns.missions.operations import MissionView, announce_mission, read_mission
from campaigns.missions.plans import MOST_TIMES, plan_of
from campaigns.models import Mission
from campaigns.queries import MemberQuery
from campaigns.saving import changing, save
from campaigns.shapes import View
from questhall.databases.compiled_queries import ID, MOMENT, Parameter
from questhall.http.errors import Conflict
from rules.fields import Key, Model
from rules.validation import Malformed
from sheets.characters.shapes import Id


class Vote(Model):
    character: Id
    """It is signed up, if it wasn't."""
    times: Annotated[list[Key], Field(max_length=MOST_TIMES)] = []
    """The keys of all the offered times that its player can make."""


class PickedTime(Model):
    time: Key


class Clash(View):
    """A player or a GM who is wanted for another mission within three hours of this time."""

    name: str
    yours: bool
    mission: UUID
    mission_name: str


class Voter(View):
    character: UUID
    name: str


class OfferedTimeView(View):
    key: str
    at: datetime
    picked: bool
    voters: list[Voter]
    clashes: list[Clash]


class TimesView(View):
    times: list[OfferedTimeView]
    """The earliest first."""
    clashes: list[Clash]
    """Those at the mission's present time."""


def read_times(access: Access, mission: Mission) -> TimesView:
    """See who can make each of a mission's offered times, and who would have a clash."""
    offered = sorted((each.at, key) for key, each in plan_of(mission, with_scenes=False).times.items() if each.at)
    moments = [] if mission.is_over else [at for at, _ in offered] + [each for each in [mission.starts_at] if each]
    others = _near(access, mission, moments)
    signups = rosters.ordered_signups([mission, *others])
    own = [signup for signup, _ in signups[mission.pk] if signup.character]

    def clashes(at: datetime | None, coming: Sequence[rosters.SignupRow]) -> list[Clash]:
        wanted = {str(each.owner) for each in coming if each.character} | {mission.plan.get("gm")}
        found = []
        for other in others:
            if at and other.starts_at and abs(other.starts_at - at) < USUAL_LENGTH:
                theirs = {str(each.owner) for each, status in signups[other.pk] if status == "confirmed"}
                busy = theirs | {other.plan.get("gm")}
                found += [
                    Clash(name=name, yours=user == access.user.pk, mission=other.pk, mission_name=str(other))
                    for user, name in access.member_names.items()
                    if str(user) in wanted & busy
                ]
        return found

    times = []
    for at, key in offered:
        voters = [each for each in own if rosters.as_vote(at) in (each.times or ())]
        names = [Voter(character=each.character, name=each.name) for each in voters if each.character]
        picked = at == mission.starts_at
        times.append(OfferedTimeView(key=key, at=at, picked=picked, voters=names, clashes=clashes(at, voters)))
    coming = [signup for signup, status in signups[mission.pk] if status == "confirmed"]
    return TimesView(times=times, clashes=clashes(mission.starts_at, coming))


def vote_on_times(access: Access, mission: Mission, asked: Vote) -> TimesView:
    """Say which of the offered times a character of yours can make. It replaces that character's earlier vote."""
    row = lock_own(access, asked.character).row
    rosters.check_roster_is_open(access, mission)
    votes = [rosters.as_vote(_offered(mission, key, "times")) for key in dict.fromkeys(asked.times)]
    if any(place.character == row.pk for place in rosters.list_signups(access, mission)):
        rosters.settle(mission)
        mission.signups.filter(character=row).update(times=votes)
        rosters.settle(mission)
    elif not votes:
        raise Malformed({"times": "Choose at least one time. To come whenever it is, sign up on the roster."})
    else:
        rosters.add_to_roster(mission, row.pk, votes)
    save(mission)
    return read_times(access, mission)


def pick_time(access: Access, mission: Mission, asked: PickedTime) -> MissionView:
    """Set a mission's time to one of those offered.

    Its places go first to those who voted for it, and then to those who didn't vote. The others wait.
    """
    if mission.is_over:
        raise Conflict("This mission is over.")
    at = _offered(mission, asked.time, "time")
    if at != mission.starts_at:
        with changing(mission):
            mission.starts_at = at
            mission.signups.update(holds_place=False)
            rosters.settle(mission)
        if not mission.is_secret:
            announce_mission(mission, "has its time.")
    return read_mission(access, mission)


def _offered(mission: Mission, key: str, field: str) -> datetime:
    offered = plan_of(mission).times.get(key)
    if offered is None or offered.at is None:
        raise Malformed({field: "That time isn't on offer any more."})
    return offered.at.astimezone(UTC)


def _near(access: Access, mission: Mission, moments: Sequence[datetime]) -> list[Mission]:
    if not moments:
        return []
    return _starting.all(access, id=mission.pk, moment=min(moments) - USUAL_LENGTH, until=max(moments) + USUAL_LENGTH)


@MemberQuery
def _starting(access: Access) -> QuerySet[Mission]:
    coming = access.campaign.missions.filter(status__in=(Mission.Status.OPEN, Mission.Status.UNDER_WAY))
    within = coming.filter(starts_at__gte=MOMENT, starts_at__lte=Parameter("until", DateTimeField()))
    return within.exclude(pk=ID).order_by("number")
