"""How a mission ends: completed and paid, failed, or voided and open again."""

from collections.abc import Collection
from uuid import UUID

from django.utils import timezone

from campaigns.access import Access
from campaigns.awards.operations import AwardView, award_view, give_award
from campaigns.awards.reversals import take_award_back
from campaigns.awards.rewards import Payment
from campaigns.clans.members import current_members
from campaigns.expeditions import encounters_by_combatant, sessions_by_character
from campaigns.home.party import pass_time
from campaigns.missions.operations import MissionView, announce_mission, read_mission
from campaigns.missions.plans import plan_of
from campaigns.missions.rosters import list_signups
from campaigns.models import Clan, ClanEntry, Mission, Signup
from campaigns.saving import save
from campaigns.shapes import Ids
from questhall.http.errors import Conflict
from rules.fields import Model
from rules.validation import Malformed
from rules.wording import listed
from sheets.characters.loading import OpenCharacter
from sheets.characters.tables import lock_all, lock_chosen, party_at
from sheets.models import MAX_SUMMARY


class Completion(Model):
    attended: Ids | None = None
    """By default, every confirmed character."""


class Failure(Completion):
    rival_won: bool = False
    """Whether the clan that contests it takes the reward."""


class Outcome(MissionView):
    award: AwardView | None
    """What was paid, or taken back."""


def complete_mission(access: Access, mission: Mission, asked: Completion) -> Outcome:
    """Pay those who came, once, and reset their uses for each mission.

    After a void, whatever someone kept of the first payment counts towards this one.
    """
    came = _end(access, mission, Mission.Status.COMPLETED, asked.attended)
    reward = plan_of(mission).reward
    payments, voided = [Payment(opened, reward) for opened in came], list(mission.awards.order_by("created_at"))
    award = give_award(access, payments, f"Mission {mission}", mission, replacing=voided) if came else None
    _record(mission, _clans_of(access, came), won=True)
    _record(mission, [mission.rival] if mission.rival else [], won=False)
    announce_mission(mission, "was completed.")
    save(mission)
    return Outcome(**dict(read_mission(access, mission)), award=award_view(award) if award else None)


def fail_mission(access: Access, mission: Mission, asked: Failure) -> Outcome:
    """End a mission unpaid, perhaps with a rival taking its reward."""
    if asked.rival_won and mission.rival is None:
        raise Malformed({"rival_won": "No rival contests this mission."})
    _record(mission, _clans_of(access, _end(access, mission, Mission.Status.FAILED, asked.attended)), won=False)
    news = "failed."
    if asked.rival_won and mission.rival:
        mission.rival_won = True
        reward = read_mission(access, mission).reward_in_words
        _record(mission, [mission.rival], won=True, amount=plan_of(mission).reward.money, spoils=listed(reward))
        news = news if mission.rival.is_secret else f"was lost to {mission.rival}."
    announce_mission(mission, news)
    save(mission)
    return Outcome(**dict(read_mission(access, mission)), award=None)


def void_mission(access: Access, mission: Mission) -> Outcome:
    """Take back a mission's outcome and reward, and open it again.

    The award's `flags` say who had spent it already.
    """
    if not mission.is_over:
        raise Conflict("This mission hasn't ended, so there is nothing to void.")
    if award := mission.awards.filter(reversed_at=None).first():
        take_award_back(access, award)
    for entry in mission.clan_entries.filter(won__isnull=False).select_related("clan"):
        ClanEntry.objects.create(clan=entry.clan, amount=-entry.amount, reason=f"Voided: {entry.reason}"[:MAX_SUMMARY])
        save(entry.clan)
    mission.clan_entries.update(won=None)
    mission.signups.update(attended=None)
    mission.status, mission.rival_won = Mission.Status.OPEN, False
    announce_mission(mission, "was voided, and is open again.")
    save(mission)
    return Outcome(**dict(read_mission(access, mission)), award=award_view(award) if award else None)


def _end(
    access: Access, mission: Mission, status: Mission.Status, attended: Collection[UUID] | None
) -> list[OpenCharacter]:
    """End a mission, record who came, and return those characters."""
    if mission.is_over:
        raise Conflict(f"This mission has {'been completed' if mission.status == 'completed' else 'failed'} already.")
    if mission.is_secret:
        raise Conflict("This mission is a draft. Open it first.")
    confirmed = {place.character for place in list_signups(access, mission) if place.status == "confirmed"}
    expected = lock_all(access.user, party_at(access.campaign.pk).filter(pk__in=confirmed - {None}))
    came = expected if attended is None else lock_chosen(access.user, access.campaign.pk, attended, "attended")
    came_ids = {opened.row.pk for opened in came}
    rows = {opened.row.pk: opened.row for opened in (*expected, *came)}.values()
    roster = [
        Signup(
            mission=mission,
            character=row,
            attended=row.pk in came_ids,
            ended_at=timezone.now(),
            character_name=row.name,
            player_name=row.owner.shown_name,
        )
        for row in rows
    ]
    Signup.objects.bulk_create(
        roster,
        update_conflicts=True,
        unique_fields=["mission", "character"],
        update_fields=["attended", "ended_at", "character_name", "player_name"],
    )
    mission.status = status
    return _pass_time_for(access, mission, came)


def _pass_time_for(access: Access, mission: Mission, came: list[OpenCharacter]) -> list[OpenCharacter]:
    """Leave out those in another mission's fight or game session, which it would cut short."""
    busy = encounters_by_combatant(access.campaign), sessions_by_character(access.campaign)
    away = {key for rows in busy for key, row in rows.items() if row.mission_id not in (None, mission.pk)}
    free = [opened for opened in came if str(opened.row.pk) not in away]
    rested = {opened.row.pk: opened for opened in pass_time(free, "mission")}
    return [rested.get(opened.row.pk, opened) for opened in came]


def _clans_of(access: Access, characters: list[OpenCharacter]) -> list[Clan]:
    members = current_members(access).filter(accepted=True, character__in=[opened.row for opened in characters])
    return list(access.campaign.clans.filter(pk__in=members.values("clan")))


def _record(mission: Mission, clans: list[Clan], *, won: bool, amount: int = 0, spoils: str = "") -> None:
    reason = f"{'Won' if won else 'Lost'} mission {mission}" + (f", and took {spoils}" if spoils else "")
    for clan in clans:
        clan.entries.create(mission=mission, won=won, amount=amount, reason=reason[:MAX_SUMMARY])
        save(clan)
