"""A clan's books, and money moving between it and its members."""

from datetime import datetime

from campaigns.access import Access
from campaigns.clans.operations import ClanView, is_among, read_clan, require_leader
from campaigns.home.party import lock_own
from campaigns.models import Clan
from campaigns.saving import save
from campaigns.shapes import View
from questhall.http.errors import Conflict, Forbidden
from questhall.http.paging import Listing
from rules.fields import MAX_NAME, MAX_NUMBER, Model, Name, Number
from rules.validation import Malformed
from sheets.characters.legality import refuse_unless_affordable
from sheets.characters.shapes import Id
from sheets.characters.storing import Record, store_patch
from sheets.characters.tables import lock_chosen, party_at
from sheets.models import MAX_SUMMARY, Revision
from sheets.roles import Role


class Transfer(Model):
    amount: Number
    """Into the treasury, or below zero, out of it."""
    character: Id | None = None
    """The member or applicant who pays or is paid. Only a GM can leave it out."""
    reason: Name = ""


class ClanEntryView(View):
    amount: int
    reason: str
    won: bool | None
    created_at: datetime


def list_clan_entries(access: Access, clan: Clan) -> Listing[ClanEntryView]:
    """List a clan's payments, moves to and from its stash, wins and losses, newest first."""
    return Listing(clan.entries.all(), "-id", lambda entries: [ClanEntryView.model_validate(each) for each in entries])


def transfer(access: Access, clan: Clan, asked: Transfer) -> ClanView:
    """Pay into a clan's treasury or, as its leader, out of it."""
    amount, shown = asked.amount, read_clan(access, clan)
    if amount < 0:
        require_leader(access, clan)
        _require_approved_leader(access, shown)
    if asked.character is None:
        access.role.require(Role.GM, "change a treasury with no member paying or being paid")
    if not amount:
        raise Malformed({"amount": "Enter an amount."})
    if amount < 0 and shown.treasury + amount < 0:
        raise Conflict(f"The treasury has only {access.playbook.money(shown.treasury)}.", field="amount")
    if shown.treasury + amount > MAX_NUMBER:
        raise Malformed({"amount": f"A treasury can hold {access.playbook.money(MAX_NUMBER)} at most."})
    reason = _with_member(access, shown, asked) if asked.character else "Changed by a GM"
    # A long name gives way to what was typed.
    reason = f"{reason[: MAX_SUMMARY - MAX_NAME - 2]}: {asked.reason}" if asked.reason else reason
    clan.entries.create(amount=amount, reason=reason)
    save(clan)
    return read_clan(access, clan)


def _require_approved_leader(access: Access, clan: ClanView) -> None:
    leader = next((member for member in clan.members if member.leader), None)
    if leader and not access.is_gm and party_at(access.campaign.pk).filter(pk=leader.id, approved_at=None).exists():
        raise Forbidden(f"{leader.name} can pay out once approved. Until then, ask a GM.")


def _with_member(access: Access, clan: ClanView, asked: Transfer) -> str:
    assert asked.character
    if asked.amount > 0:
        opened = lock_own(access, asked.character)
    else:
        (opened,) = lock_chosen(access.user, access.campaign.pk, [asked.character], "character")
    name = opened.row.name
    if not is_among(asked.character, clan.members + clan.applicants):
        raise Malformed({"character": f"{name} isn't in this clan."})
    # Before approval a character can write itself any sum, which the treasury would then pass on.
    if asked.amount > 0 and opened.row.approved_at is None:
        raise Forbidden(f"{name} can pay in once approved.", field="character")
    refuse_unless_affordable(opened, asked.amount)
    summary = f"Paid into {clan.name}" if asked.amount > 0 else f"Paid by {clan.name}"
    store_patch(opened, {}, Record(Revision.Kind.OTHER, summary, -asked.amount))
    return f"From {name}" if asked.amount > 0 else f"To {name}"
