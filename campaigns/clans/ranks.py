"""A clan's ranks and titles, and its invitations."""

from uuid import UUID

from campaigns.access import Access
from campaigns.clans.members import Rank, current_members
from campaigns.clans.operations import ClanView, Recruit, is_among, read_clan, require_leader, require_officer
from campaigns.models import Clan
from campaigns.saving import save
from questhall.http.errors import Conflict, NotFound
from questhall.http.patches import Patch
from rules.fields import Model, Name
from rules.validation import Malformed
from sheets.characters.tables import party_at


class Promotion(Model):
    rank: Rank = "member"
    """An officer invites and lets in. A recruit can't take from the stash."""
    title: Name = ""
    """What the clan calls them, such as Quartermaster."""


def change_rank(access: Access, clan: Clan, member: UUID, patch: Patch[Promotion]) -> ClanView:
    """Set a member's rank or title, in a clan that you lead."""
    require_leader(access, clan)
    listed = next((each for each in read_clan(access, clan).members if each.id == member), None)
    if listed is None:
        raise NotFound("They aren't in this clan.")
    asked = patch.onto(Promotion, {"rank": listed.rank, "title": listed.title})
    clan.members.filter(**{"npc" if listed.is_npc else "character": member}).update(rank=asked.rank, title=asked.title)
    npc = access.campaign.npcs.filter(pk=member, revealed=False).first()
    save(npc or clan)
    return read_clan(access, clan)


def invite_to_clan(access: Access, clan: Clan, asked: Recruit) -> ClanView:
    """Invite a character to a clan that you lead or are an officer of. Its player accepts by joining."""
    require_officer(access, clan)
    character = party_at(access.campaign.pk).filter(pk=asked.member).first()
    if character is None or clan.rival:
        raise Malformed({"member": "Only one of the campaign's characters can be invited, and to a player clan."})
    if other := current_members(access).filter(character=character, accepted=True).first():
        raise Conflict(f"{character} is in {other.clan} already.", field="member")
    if is_among(asked.member, read_clan(access, clan).applicants):
        raise Conflict(f"{character} has asked to join. Let them in instead.", field="member")
    clan.invitations.filter(character=character).delete()
    clan.invitations.create(character=character)
    save(clan)
    return read_clan(access, clan)


def end_invitation(access: Access, clan: Clan, member: UUID) -> None:
    """Decline an invitation to a character of yours or, as an officer, withdraw one."""
    invited = next((each for each in read_clan(access, clan).invited if each.id == member), None)
    if invited is None:
        raise NotFound("They have no invitation to this clan.")
    if not invited.yours:
        require_officer(access, clan)
    clan.invitations.filter(character=member).delete()
    save(clan)
