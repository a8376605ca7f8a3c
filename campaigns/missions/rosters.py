"""Signing up for a mission, and its waitlist."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal
from uuid import UUID

from django.db.models import F, Q

from campaigns.access import Access
from campaigns.home.party import lock_own
from campaigns.models import Mission, Signup
from campaigns.saving import save
from campaigns.shapes import View
from questhall.http.errors import Conflict, NotFound
from rules.fields import Model
from sheets.characters.shapes import Id

# A character that has left its campaign, or been in the bin, has lost its place even if it is back.
STILL_HERE = Q(character__binned_at=None, created_at__gte=F("character__seated_at"))


class NewSignup(Model):
    character: Id


class Place(View):
    character: UUID | None
    """Absent once the character has left the campaign."""
    name: str
    player: str
    yours: bool
    approved: bool
    status: Literal["confirmed", "waitlisted", "attended", "absent"]


def list_signups(access: Access, mission: Mission) -> list[Place]:
    """List a mission's roster, in the order of signing up."""
    return rosters_of(access, [mission])[mission.pk]


def sign_up(access: Access, mission: Mission, asked: NewSignup) -> Place:
    """Sign a character up.

    When the mission is full, it goes on the waitlist, and moves up by itself.
    """
    row = lock_own(access, asked.character).row
    _check_roster_is_open(access, mission)
    if any(place.character == row.pk for place in list_signups(access, mission)):
        raise Conflict(f"{row.name} has signed up already.", field="character")
    mission.signups.filter(character=row).delete()
    mission.signups.create(character=row)
    save(mission)
    return list_signups(access, mission)[-1]


def withdraw(access: Access, mission: Mission, character: UUID) -> None:
    """Take a character off a roster."""
    if not any(place.character == character for place in list_signups(access, mission)):
        raise NotFound("That character hasn't signed up.")
    lock_own(access, character)
    _check_roster_is_open(access, mission)
    mission.signups.filter(character=character).delete()
    save(mission)


def rosters_of(access: Access, missions: Sequence[Mission]) -> defaultdict[UUID, list[Place]]:
    by_id, rosters = {mission.pk: mission for mission in missions}, defaultdict[UUID, list[Place]](list)
    here = STILL_HERE & Q(character__table=access.campaign.pk)
    signups = Signup.objects.filter(here | Q(attended__isnull=False), mission__in=by_id).select_related(
        "character__owner"
    )
    for signup in signups.defer("character__build", "character__play").order_by("id"):
        mission, roster = by_id[signup.mission_id], rosters[signup.mission_id]
        row = signup.character if signup.character and signup.character.table_id == access.campaign.pk else None
        place = {
            "character": row and row.pk,
            "yours": bool(row and row.owner_id == access.user.pk),
            "approved": bool(row and row.approved_at),
        }
        if signup.attended is not None:
            status = "attended" if signup.attended else "absent"
            roster.append(
                Place.model_validate(
                    place | {"name": signup.character_name, "player": signup.player_name, "status": status}
                )
            )
        elif row and not mission.is_over:
            status = "confirmed" if len(roster) < mission.plan.get("capacity", len(roster) + 1) else "waitlisted"
            roster.append(
                Place.model_validate(place | {"name": row.name, "player": row.owner.shown_name, "status": status})
            )
    return rosters


def _check_roster_is_open(access: Access, mission: Mission) -> None:
    if mission.is_over:
        raise Conflict("This mission is over.")
    if mission.status == Mission.Status.DRAFT:
        raise Conflict("This mission is a draft. Open it for sign-ups first.")
    if mission.status == Mission.Status.UNDER_WAY and not access.is_gm:
        raise Conflict("This mission is under way, so only a GM changes its roster.")
