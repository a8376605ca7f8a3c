"""Player clans and their rivals."""

from collections import defaultdict
from collections.abc import Sequence
from uuid import UUID

from django.db.models import Count, Q, QuerySet, Sum
from django.urls import reverse

from campaigns.access import Access, Rank
from campaigns.models import Clan, ClanEntry, ClanMember
from campaigns.party import lock_own
from campaigns.rosters import STILL_HERE
from campaigns.saving import assign, changing, check_room, delete, fields_of, save
from campaigns.shapes import GmOnly, Patch, Shown, Title
from questhall.http.errors import Conflict, Forbidden, NotFound
from rules.fields import Model, Text
from rules.validation import Malformed
from sheets.api.shapes import Id
from sheets.news import announce
from sheets.tables import party_at


class ClanFields(Model):
    name: Title
    description: Text = ""
    gm_notes: Text = ""
    revealed: bool = True
    """Only a rival can be hidden."""


class NewClan(ClanFields):
    rival: bool = False
    leader: Id | None = None
    """A character or, for a GM, an NPC. A player must give one of their own."""


class ClanChange(ClanFields):
    leader: Id | None = None
    """One of its members."""


class Recruit(Model):
    member: Id
    """A character or an NPC."""


class ClanMemberView(Shown):
    id: UUID
    name: str
    is_npc: bool
    leader: bool
    yours: bool


class ClanView(Shown):
    id: UUID
    version: int
    name: str
    rival: bool
    revealed: bool
    description: str
    gm_notes: GmOnly
    members: list[ClanMemberView]
    treasury: int
    won: int
    lost: int
    you_lead: bool
    """A GM leads every clan."""


def list_clans(access: Access) -> list[ClanView]:
    """List the clans."""
    clans = access.campaign.clans.order_by("rival", "created_at")
    return clan_views(access, list(clans if access.is_gm else clans.filter(revealed=True)))


def create_clan(access: Access, asked: NewClan) -> ClanView:
    """Found a player clan or, as a GM, a rival."""
    if asked.rival or asked.gm_notes or asked.leader is None:
        access.require(Rank.GM, "found a rival, write GM notes or leave a clan leaderless")
    check_room(access.campaign.clans.all(), "clans", 100)
    party_exp = average_exp(access)
    clan = Clan(campaign=access.campaign, rival=asked.rival, revealed=False)
    clan.party_exp = access.ruleset.house.starting_exp if party_exp is None else party_exp
    _write(clan, asked)
    if asked.leader:
        _enlist(access, clan, asked.leader, "leader")
    return read_clan(access, clan)


def read_clan(access: Access, clan: Clan) -> ClanView:
    """Read a clan."""
    return clan_views(access, [clan])[0]


def change_clan(access: Access, clan: Clan, patch: Patch[ClanChange]) -> ClanView:
    """Change a clan that you lead."""
    require_leader(access, clan)
    if "gm_notes" in patch.document(ClanChange):
        access.require(Rank.GM, "write GM notes")
    asked = patch.onto(ClanChange, fields_of(clan, ClanFields))
    if asked.leader:
        leader = _membership(clan, asked.leader) if _is_listed(access, clan, asked.leader) else None
        if leader is None:
            raise Malformed({"leader": "The leader has to be a member."})
        clan.members.update(leader=False)
        clan.members.filter(pk=leader.pk).update(leader=True)
    _write(clan, asked)
    return read_clan(access, clan)


def delete_clan(access: Access, clan: Clan) -> None:
    """Disband a clan that you lead."""
    require_leader(access, clan)
    if not clan.rival and read_clan(access, clan).treasury > 0:
        raise Conflict("Pay out its treasury first.")
    delete(clan)


def join_clan(access: Access, clan: Clan, asked: Recruit) -> ClanView:
    """Add a character of yours to a player clan or, as a GM, anyone to any clan."""
    if clan.rival:
        access.require(Rank.GM, "add to a rival clan")
    _enlist(access, clan, asked.member, "member")
    save(clan)
    return read_clan(access, clan)


def leave_clan(access: Access, clan: Clan, member: UUID) -> None:
    """Take your character out of a clan or, as its leader, anyone."""
    listed = next((each for each in read_clan(access, clan).members if each.id == member), None)
    if listed is None:
        raise NotFound("They aren't in this clan.")
    if not listed.yours:
        require_leader(access, clan)
    clan.members.filter(Q(character=member) | Q(npc=member)).delete()
    save(clan)


def require_leader(access: Access, clan: Clan) -> None:
    if not read_clan(access, clan).you_lead:
        raise Forbidden("Only the clan's leader or a GM can do that.")


def average_exp(access: Access) -> int | None:
    """Of the approved characters, as the others can type any."""
    exps = list(party_at(access.campaign.pk).filter(approved_at__isnull=False).values_list("build__exp", flat=True))
    return sum(exps) // len(exps) if exps else None


def current_members(access: Access) -> QuerySet[ClanMember]:
    here = Q(npc__isnull=False) | (STILL_HERE & Q(character__table=access.campaign.pk))
    return ClanMember.objects.filter(here, clan__campaign=access.campaign).order_by("-leader", "id")


def clan_views(access: Access, clans: Sequence[Clan]) -> list[ClanView]:
    members: defaultdict[UUID, list[ClanMemberView]] = defaultdict(list)
    for member in current_members(access).filter(clan__in=clans).select_related("character", "npc__character"):
        who = member.npc or member.character
        if who and (access.is_gm or not (member.npc and member.npc.is_secret)):
            yours = member.character is not None and member.character.owner_id == access.user.pk
            shown = ClanMemberView(id=who.pk, name=str(who), is_npc=bool(member.npc), leader=member.leader, yours=yours)
            members[member.clan_id].append(shown)
    entries = ClanEntry.objects.filter(clan__in=clans).values("clan")
    totals = entries.annotate(treasury=Sum("amount"), wins=Count("id", Q(won=True)), losses=Count("id", Q(won=False)))
    books = {row["clan"]: {"treasury": row["treasury"], "won": row["wins"], "lost": row["losses"]} for row in totals}
    return [
        ClanView.model_validate(
            vars(clan)
            | books.get(clan.pk, {"treasury": 0, "won": 0, "lost": 0})
            | {
                "gm_notes": clan.gm_notes if access.is_gm else None,
                "members": members[clan.pk],
                "you_lead": access.is_gm or any(each.leader and each.yours for each in members[clan.pk]),
            }
        )
        for clan in clans
    ]


def _write(clan: Clan, fields: ClanFields) -> None:
    if not fields.revealed and not clan.rival:
        raise Malformed({"revealed": "Only a rival clan can be hidden."})
    appears = fields.revealed and not clan.revealed
    with changing(clan):
        assign(clan, ClanFields(**fields_of(fields, ClanFields)))
    if appears:
        news = f"A rival appears: {clan}." if clan.rival else f"{clan} was founded."
        announce(clan.campaign_id, news, reverse("clan", args=[clan.pk]))


def _enlist(access: Access, clan: Clan, member: UUID, field: str) -> None:
    check_room(clan.members.all(), "members")
    npc = access.campaign.npcs.filter(pk=member).first() if access.is_gm else None
    if clan.rival and npc is None:
        raise Malformed({field: "A rival clan's members come from the bestiary."})
    character = None if npc else lock_own(access, member, field).row
    if other := current_members(access).filter(character=character, npc=npc).select_related("clan").first():
        raise Conflict(f"{npc or character} is in {other.clan} already.", field=field)
    clan.members.filter(character=character, npc=npc).delete()
    clan.members.create(character=character, npc=npc, leader=not current_members(access).filter(clan=clan).exists())


def _is_listed(access: Access, clan: Clan, member: UUID) -> bool:
    return any(each.id == member for each in read_clan(access, clan).members)


def _membership(clan: Clan, member: UUID) -> ClanMember | None:
    return clan.members.filter(Q(character=member) | Q(npc=member)).first()
