"""Who is in a clan, who has asked to join it, and who leads it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple, cast
from uuid import UUID

from django.db.models import F, Q, QuerySet

from campaigns.access import Access
from campaigns.missions.rosters import STILL_HERE
from campaigns.models import Clan, ClanInvitation, ClanMember
from campaigns.shapes import View
from rules.collation import sort_key

Rank = Literal["officer", "member", "recruit"]


class ClanMemberView(View):
    id: UUID
    name: str
    is_npc: bool
    leader: bool
    yours: bool
    rank: Rank = "member"
    title: str = ""


class Membership(NamedTuple):
    members: list[ClanMemberView]
    applicants: list[ClanMemberView]
    invited: list[ClanMemberView]


def current_members(access: Access) -> QuerySet[ClanMember]:
    """Find clans' members, and those who have only asked to join, whose `accepted` is false."""
    here = Q(npc__isnull=False) | (STILL_HERE & Q(character__table=access.campaign.pk))
    return ClanMember.objects.filter(here, clan__campaign=access.campaign).order_by("id")


def memberships(access: Access, clans: Sequence[Clan]) -> dict[UUID, Membership]:
    """List each clan's members as this user sees them: the leader first, and the rest by rank and name."""
    rows = current_members(access).filter(clan__in=clans).select_related("character", "npc__character")
    heavy = ("character__build", "character__play", "npc__block", "npc__character__build", "npc__character__play")
    seen: defaultdict[UUID, list[ClanMember]] = defaultdict(list)
    for member in rows.defer(*heavy):
        if access.is_gm or not _is_hidden(member):
            seen[member.clan_id].append(member)
    found = {}
    for clan in clans:
        leader, found[clan.pk] = _leader(clan, seen[clan.pk]), Membership([], [], [])
        for member in sorted(
            seen[clan.pk],
            key=lambda member: (member is not leader, ClanMember.Rank.values.index(member.rank), sort_key(str(member))),
        ):
            listed = found[clan.pk].members if member.accepted else found[clan.pk].applicants
            listed.append(_view(access, member, leader=member is leader))
    for invitation in open_invitations().filter(clan__in=clans).order_by("id"):
        who = invitation.character
        invited = ClanMemberView(
            id=who.pk, name=who.name, is_npc=False, leader=False, yours=who.owner_id == access.user.pk
        )
        found[invitation.clan_id].invited.append(invited)
    return found


def open_invitations() -> QuerySet[ClanInvitation]:
    here = ClanInvitation.objects.filter(STILL_HERE, character__table=F("clan__campaign"), clan__binned_at=None)
    return here.select_related("character").defer("character__build", "character__play")


def _leader(clan: Clan, members: Sequence[ClanMember]) -> ClanMember | None:
    """Find the named leader or, once they have gone, the approved character who has been a member longest.

    It is derived because a character can go in many ways. A hidden NPC never leads a player clan, as its players
    would see that nobody did.
    """

    def claim(member: ClanMember) -> tuple[bool, bool, bool, int]:
        approved = member.character is not None and member.character.approved_at is not None
        return member.leader, approved, member.character is not None, -member.pk

    eligible = [member for member in members if member.accepted and (clan.rival or not _is_hidden(member))]
    return max(eligible, key=claim, default=None)


def _is_hidden(member: ClanMember) -> bool:
    return member.npc is not None and member.npc.is_secret


def _view(access: Access, member: ClanMember, *, leader: bool) -> ClanMemberView:
    who = member.npc or member.character
    assert who
    yours = member.character is not None and member.character.owner_id == access.user.pk
    return ClanMemberView(
        id=who.pk,
        name=str(who),
        is_npc=member.npc is not None,
        leader=leader,
        yours=yours,
        rank=cast(Rank, member.rank),
        title=member.title,
    )
