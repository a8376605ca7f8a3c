"""Who is in a clan, who has asked to join it, and who leads it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple
from uuid import UUID

from django.db.models import F, Q, QuerySet, UUIDField
from django.db.models.functions import Coalesce

from campaigns.access import Access
from campaigns.missions.rosters import STILL_HERE
from campaigns.models import Clan, ClanInvitation, ClanMember
from campaigns.queries import MemberQuery
from campaigns.shapes import View
from questhall.databases.compiled_queries import IDS, CompiledQuery
from rules.collation import sort_key

Rank = Literal["officer", "member", "recruit"]
RANKS = {rank: place for place, rank in enumerate(ClanMember.Rank.values)}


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
    ids, seen = [clan.pk for clan in clans], defaultdict[UUID, list[Any]](list)
    for member in _members.all(access, ids=ids):
        seen[member.clan].append(member)
    found = {}
    for clan in clans:
        members = seen[clan.pk]
        leader, found[clan.pk] = _leader(clan, members), Membership([], [], [])
        for member in sorted(members, key=lambda each: (each is not leader, RANKS[each.rank], sort_key(each.name))):
            listed = found[clan.pk].members if member.accepted else found[clan.pk].applicants
            listed.append(_view(member, leader=member is leader))
    for clan_id, key, name, owner in _invited.all(ids=ids):
        yours = owner == access.user.pk
        found[clan_id].invited.append(ClanMemberView(id=key, name=name, is_npc=False, leader=False, yours=yours))
    return found


def enlisted(access: Access) -> set[UUID]:
    """Find the characters and NPCs that are in a clan, as far as this user can see."""
    return set(_enlisted.all(access))


def open_invitations() -> QuerySet[ClanInvitation]:
    here = ClanInvitation.objects.filter(STILL_HERE, character__table=F("clan__campaign"), clan__binned_at=None)
    return here.select_related("character").defer("character__build", "character__play")


def _seen(access: Access) -> QuerySet[Any]:
    rows = current_members(access).annotate(who=Coalesce("npc", "character", output_field=UUIDField()))
    return rows if access.is_gm else rows.filter(Q(npc=None) | Q(npc__revealed=True), clan__revealed=True)


@MemberQuery
def _enlisted(access: Access) -> QuerySet[Any, UUID]:
    return _seen(access).filter(accepted=True).values_list("who", flat=True)


@MemberQuery
def _members(access: Access) -> QuerySet[Any, Any]:
    more = {
        "name": Coalesce("character__name", "npc__character__name", "npc__name"),
        "is_npc": Q(npc__isnull=False),
        "hidden": Q(npc__revealed=False),
        "approved": Q(character__approved_at__isnull=False),
        "yours": Q(character__owner=access.user),
    }
    rows: QuerySet[Any] = _seen(access).filter(clan__in=IDS).annotate(**more)
    return rows.values_list("id", "clan", "who", "leader", "accepted", "rank", "title", *more, named=True)


@CompiledQuery
def _invited() -> QuerySet[ClanInvitation, Any]:
    rows = open_invitations().filter(clan__in=IDS).order_by("id")
    return rows.values_list("clan", "character", "character__name", "character__owner")


def _leader(clan: Clan, members: Sequence[Any]) -> Any:
    """Find the named leader or, once they have gone, the approved character who has been a member longest.

    It is derived because a character can go in many ways. A hidden NPC never leads a player clan, as its players
    would see that nobody did.
    """
    eligible = [member for member in members if member.accepted and (clan.rival or not member.hidden)]
    return max(eligible, key=lambda each: (each.leader, bool(each.approved), not each.is_npc, -each.id), default=None)


def _view(member: Any, *, leader: bool) -> ClanMemberView:
    same = {"name": member.name, "is_npc": member.is_npc, "rank": member.rank, "title": member.title}
    return ClanMemberView(id=member.who, leader=leader, yours=bool(member.yours), **same)
