"""A clan's shared stash of items. Each move is a line in its books."""

from dataclasses import replace
from uuid import UUID, uuid5

from campaigns.access import Access
from campaigns.clans.members import ClanMemberView
from campaigns.clans.operations import ClanView, read_clan, stash_of
from campaigns.home.party import lock_own
from campaigns.models import Clan
from campaigns.saving import save
from questhall.http.errors import Conflict, Forbidden
from rules.documents import Document, merge
from rules.fields import Key, Model
from rules.gear import Belonging
from rules.homebrew import mentioned
from rules.play import trade
from rules.validation import Malformed
from rules.wording import number, times
from sheets.characters.legality import refuse_if_worse
from sheets.characters.loading import OpenCharacter
from sheets.characters.shapes import Id
from sheets.characters.storing import Record, check_size, store_patch
from sheets.characters.turns import refuse_in_a_fight
from sheets.inventory.shapes import Quantity
from sheets.models import MAX_SUMMARY, Revision

MOST_STACKS = 200


class StashMove(Model):
    character: Id
    """A member of the clan, and your own unless you are a GM."""
    gear: Key
    """The id of an entry: in the character's gear to put it in, or in the stash to take it out."""
    quantity: Quantity = 1


def put_in_stash(access: Access, clan: Clan, asked: StashMove) -> ClanView:
    """Move gear from a member to the clan's stash."""
    opened, _ = _member(access, clan, asked)
    thing, stash = _enough(opened.gear.get(asked.gear), asked, opened.row.name), stash_of(access, clan)
    entry = trade.handed_over(thing, asked.quantity)
    if mentioned(entry.document()) & opened.ruleset.kept:
        raise Conflict(f"{thing.name} comes from another campaign, so only its owner can keep it.", field="gear")
    added = trade.addition({key: each.entry for key, each in stash.items()}, entry, thing.item)["gear"]
    after, [key] = merge(clan.stash, added), added
    if len(after) > MOST_STACKS:
        raise Conflict(f"A stash holds {MOST_STACKS} different things at most.")
    check_size(after, "A stash")
    what = times(thing.name, asked.quantity)
    _store(opened, trade.removal(thing, asked.quantity), f"Put {what} in the stash of {clan}", uuid5(clan.pk, key))
    return _record(access, clan, after, f"{opened.row.name} put in {what}")


def take_from_stash(access: Access, clan: Clan, asked: StashMove) -> ClanView:
    """Move gear from the clan's stash to a member. A recruit can't."""
    opened, member = _member(access, clan, asked)
    if member.rank == "recruit" and not (member.leader or access.is_gm):
        raise Forbidden(f"{member.name} is a recruit, and can't take from the stash yet.", field="character")
    thing = _enough(stash_of(access, clan).get(asked.gear), asked, "The stash")
    what, entry = times(thing.name, asked.quantity), trade.handed_over(thing, asked.quantity)
    added = trade.addition(opened.content.gear, entry, thing.item)
    _store(opened, added, f"Took {what} from the stash of {clan}", uuid5(clan.pk, asked.gear))
    after = merge(clan.stash, trade.removal(thing, asked.quantity)["gear"])
    return _record(access, clan, after, f"{opened.row.name} took {what}")


def _member(access: Access, clan: Clan, asked: StashMove) -> tuple[OpenCharacter, ClanMemberView]:
    opened = lock_own(access, asked.character)
    member = next((each for each in read_clan(access, clan).members if each.id == asked.character), None)
    if member is None:
        raise Malformed({"character": f"{opened.row.name} isn't in this clan."})
    # Before approval a character can write itself anything, which the stash would then pass on.
    if opened.row.approved_at is None:
        raise Forbidden(f"{opened.row.name} can use the stash once approved.", field="character")
    refuse_in_a_fight(replace(opened, role=access.role), "reach the stash")
    return opened, member


def _enough(thing: Belonging | None, asked: StashMove, holder: str) -> Belonging:
    if thing is None:
        raise Conflict(f"{holder} doesn't have that any more.", field="gear")
    if asked.quantity > thing.entry.quantity:
        raise Conflict(f"{holder} has only {number(thing.entry.quantity)} of that.", field="quantity")
    return thing


def _store(opened: OpenCharacter, patch: Document, summary: str, stack: UUID) -> None:
    """All moves of one stack share a batch, so that an award's items can be followed through the stash."""
    refuse_if_worse(opened, opened.patched(patch))
    store_patch(opened, patch, Record(Revision.Kind.OTHER, summary, batch=stack))


def _record(access: Access, clan: Clan, stash: Document, reason: str) -> ClanView:
    clan.stash = stash
    clan.entries.create(reason=reason[:MAX_SUMMARY])
    save(clan)
    return read_clan(access, clan)
