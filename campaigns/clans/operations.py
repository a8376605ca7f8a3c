"""Player clans and their rivals."""

from collections.abc import Sequence
from typing import Any, Literal
from uuid import UUID

from django.db.models import Count, Q, QuerySet, Sum
from django.urls import reverse
from pydantic import model_validator

from campaigns.access import Access
from campaigns.clans.members import ClanMemberView, current_members, memberships
from campaigns.home.party import lock_own
from campaigns.models import Clan, ClanEntry, ClanInvitation, ClanMember, Npc
from campaigns.queries import MemberQuery
from campaigns.saving import assign, changing, check_room, delete, fields_of, save
from campaigns.shapes import GmOnly, Title, View
from campaigns.versions import VersionedPatch
from campaigns.visibility import visible_clans
from questhall.databases.compiled_queries import ID, IDS, CompiledQuery
from questhall.http.errors import Conflict, Forbidden, NotFound
from rules.collation import sort_key
from rules.fields import Model, Name, Text
from rules.gear import Belonging, belongings
from rules.validation import Malformed
from sheets.characters.shapes import Id
from sheets.characters.tables import party_at
from sheets.news import announce
from sheets.roles import Role

# Of each kind, as one limit for both would let players count the hidden rivals.
MAX_CLANS = 100

_CLANS = MemberQuery(lambda access: visible_clans(access).order_by("created_at"))
_EXPS = CompiledQuery(
    lambda: party_at(ID).filter(approved_at__isnull=False).order_by().values_list("build__exp", flat=True)
)
_BOOKS = CompiledQuery(
    lambda: (
        ClanEntry.objects.filter(clan__in=IDS)
        .values_list("clan")
        .annotate(treasury=Sum("amount"), wins=Count("id", Q(won=True)), losses=Count("id", Q(won=False)))
    )
)


class Emblem(Model):
    shape: Literal["shield", "banner", "circle", "diamond"] = "shield"
    colour: Literal["ember", "amethyst", "tide", "moss", "gold"] = "tide"
    symbol: Literal["initial", "swords", "star", "eye", "dices", "wand-sparkles", "hourglass", "sun-moon"] = "initial"


class ClanFields(Model):
    name: Title
    motto: Name = ""
    emblem: Emblem = Emblem()
    description: Text = ""
    gm_notes: Text = ""
    revealed: bool = True
    """Only a rival can be hidden."""


class NewClan(ClanFields):
    rival: bool = False
    """A rival starts hidden, unless you send `revealed`."""
    leader: Id | None = None
    """A character or, for a GM, an NPC. A player must give one of their own."""

    @model_validator(mode="before")
    @classmethod
    def _hide_a_rival(cls, given: Any) -> Any:
        return {"revealed": False, **given} if isinstance(given, dict) and given.get("rival") is True else given


class ClanChange(ClanFields):
    leader: Id | None = None
    """One of its members."""


class Recruit(Model):
    member: Id
    """A character or an NPC."""


class StashedItem(View):
    id: str
    name: str
    quantity: int


class ClanView(View):
    id: UUID
    version: int
    name: str
    motto: str
    emblem: Emblem
    rival: bool
    revealed: bool
    description: str
    gm_notes: GmOnly
    members: list[ClanMemberView]
    applicants: list[ClanMemberView]
    """Those who have asked to join, and wait for its leader, an officer or a GM."""
    invited: list[ClanMemberView]
    stash: list[StashedItem]
    treasury: int
    won: int
    lost: int
    you_lead: bool
    """A GM leads every clan."""
    you_recruit: bool
    """Whether you lead it, or play one of its officers."""


def list_clans(access: Access) -> list[ClanView]:
    """List the clans: the players' and then the rivals, each by name."""
    return clan_views(access, sorted(_CLANS.all(access), key=lambda clan: (clan.rival, sort_key(clan.name))))


def create_clan(access: Access, asked: NewClan) -> ClanView:
    """Found a player clan or, as a GM, a rival."""
    if asked.rival or asked.gm_notes or asked.leader is None:
        access.role.require(Role.GM, "found a rival, write GM notes or leave a clan leaderless")
    check_room_for_clan(access, rival=asked.rival)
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


def change_clan(access: Access, clan: Clan, patch: VersionedPatch[ClanChange]) -> ClanView:
    """Change a clan that you lead."""
    require_leader(access, clan)
    if "gm_notes" in patch.document(ClanChange):
        access.role.require(Role.GM, "write GM notes")
    asked = patch.merged(clan, ClanChange, lambda row: fields_of(row, ClanFields))
    if asked.leader:
        if not is_among(asked.leader, read_clan(access, clan).members):
            raise Malformed({"leader": "The leader has to be a member."})
        _name_leader(clan, asked.leader)
    _write(clan, asked)
    return read_clan(access, clan)


def delete_clan(access: Access, clan: Clan) -> None:
    """Disband a clan that you lead. It goes in the bin."""
    require_leader(access, clan)
    shown = read_clan(access, clan)
    if not clan.rival and shown.treasury > 0:
        raise Conflict("Pay out its treasury first.")
    if clan.stash:
        raise Conflict("Empty its stash first.")
    # A leader by succession is named now, as the bin lets only a named one bring the clan back.
    if leader := next((member for member in shown.members if member.leader), None):
        _name_leader(clan, leader.id)
    delete(clan)


def join_clan(access: Access, clan: Clan, asked: Recruit) -> ClanView:
    """Ask for a character of yours to join a player clan or, as its leader or an officer, let one in.

    Until then it is among the `applicants`. One that was invited, or that a GM adds, joins at once.
    """
    if clan.rival:
        access.role.require(Role.GM, "add to a rival clan")
    shown = read_clan(access, clan)
    if shown.you_recruit and is_among(asked.member, shown.applicants):
        _rows_of(clan, asked.member).delete()
        # A new row, so that it counts as in the clan from now.
        member = clan.members.create(character_id=asked.member)
        ClanInvitation.objects.filter(character=asked.member).delete()
    else:
        member = _enlist(access, clan, asked.member, "member")
    _tell_of_change(clan, member.npc)
    return read_clan(access, clan)


def leave_clan(access: Access, clan: Clan, member: UUID) -> None:
    """Take your character out of a clan or, as its leader, anyone. It also ends a request to join.

    When the leader goes, the approved character who has been in the clan longest leads it.
    """
    shown = read_clan(access, clan)
    listed = next((each for each in (*shown.members, *shown.applicants) if each.id == member), None)
    if listed is None:
        raise NotFound("They aren't in this clan.")
    if not (listed.yours or (shown.you_recruit and listed in shown.applicants)):
        require_leader(access, clan)
    _rows_of(clan, member).delete()
    _tell_of_change(clan, access.campaign.npcs.filter(pk=member).first())


def check_room_for_clan(access: Access, *, rival: bool) -> None:
    check_room(access.campaign.clans.filter(rival=rival), "rivals" if rival else "player clans", MAX_CLANS)


def is_among(member: UUID, members: Sequence[ClanMemberView]) -> bool:
    return any(each.id == member for each in members)


def require_leader(access: Access, clan: Clan) -> None:
    if not read_clan(access, clan).you_lead:
        raise Forbidden("Only the clan's leader or a GM can do that.")


def require_officer(access: Access, clan: Clan) -> None:
    if not read_clan(access, clan).you_recruit:
        raise Forbidden("Only the clan's leader, one of its officers or a GM can do that.")


def stash_of(access: Access, clan: Clan) -> dict[str, Belonging]:
    return belongings(access.game.parse({"gear": clan.stash}).gear, access.ruleset.items) if clan.stash else {}


def average_exp(access: Access) -> int | None:
    """Work out the party's average EXP. Only approved characters count, as the others can type any amount."""
    exps = _EXPS.all(id=access.campaign.pk)
    return sum(exps) // len(exps) if exps else None


def clan_views(access: Access, clans: Sequence[Clan]) -> list[ClanView]:
    people = memberships(access, clans)
    totals = _BOOKS.all(ids=[clan.pk for clan in clans])
    books = {key: {"treasury": treasury, "won": won, "lost": lost} for key, treasury, won, lost in totals}
    return [
        ClanView.model_validate(
            vars(clan)
            | books.get(clan.pk, {"treasury": 0, "won": 0, "lost": 0})
            | people[clan.pk]._asdict()
            | {
                "version": clan.version_seen(by_gm=access.is_gm),
                "stash": [
                    StashedItem(id=key, name=each.name, quantity=each.entry.quantity)
                    for key, each in stash_of(access, clan).items()
                ],
                "you_recruit": access.is_gm
                or any(each.yours and (each.leader or each.rank == "officer") for each in people[clan.pk].members),
                "gm_notes": clan.gm_notes if access.is_gm else None,
                "you_lead": access.is_gm or any(each.leader and each.yours for each in people[clan.pk].members),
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


def _enlist(access: Access, clan: Clan, member: UUID, field: str) -> ClanMember:
    """Add a member. A clan with no leader and no money lets them in without consent, as if they founded it."""
    npc = access.campaign.npcs.filter(pk=member).first() if access.is_gm else None
    if clan.rival and npc is None:
        raise Malformed({field: "A rival clan's members come from the bestiary."})
    character = None if npc else lock_own(access, member, field).row
    if other := current_members(access).filter(character=character, npc=npc).select_related("clan").first():
        if other.accepted:
            raise Conflict(f"{other} is in {other.clan} already.", field=field)
        if other.clan == clan:
            raise Conflict(f"{other} has asked to join already.", field=field)
        save(other.clan)
    shown = read_clan(access, clan)
    is_empty = not (shown.members or shown.treasury or shown.stash)
    accepted = shown.you_recruit or is_among(member, shown.invited) or is_empty
    leader = accepted and not any(each.leader for each in shown.members)
    ClanMember.objects.filter(clan__campaign=access.campaign, character=character, npc=npc).delete()
    if accepted and character:
        ClanInvitation.objects.filter(character=character).delete()
    return clan.members.create(character=character, npc=npc, accepted=accepted, leader=leader)


def _name_leader(clan: Clan, member: UUID) -> None:
    clan.members.update(leader=False)
    _rows_of(clan, member).update(leader=True)


def _rows_of(clan: Clan, member: UUID) -> QuerySet[ClanMember]:
    return clan.members.filter(Q(character=member) | Q(npc=member))


def _tell_of_change(clan: Clan, npc: Npc | None) -> None:
    """A hidden NPC's coming or going is told as a change to the NPC, of which players hear nothing."""
    save(npc if npc and npc.is_secret else clan)
