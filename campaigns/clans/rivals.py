"""Rivals keep up with the party: as its average EXP rises, the GM is offered their level-ups."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from uuid import UUID

from campaigns.access import Access
from campaigns.awards.rewards import Payment, Reward, pay_all
from campaigns.bestiary.operations import block_of, builds_of
from campaigns.clans.members import current_members
from campaigns.clans.operations import average_exp
from campaigns.models import Clan, Npc
from campaigns.queries import MemberQuery
from campaigns.saving import save
from campaigns.shapes import View
from questhall.databases.compiled_queries import IDS
from questhall.http.errors import Conflict
from rules.fields import MAX_NUMBER
from rules.options import stat_changes
from rules.stat_blocks import Profile, StatBlock
from rules.wording import number
from sheets.characters.tables import lock_all

_NPCS = MemberQuery(lambda access: current_members(access).filter(clan__in=IDS).select_related("npc__character"))


class ProposedGrowth(View):
    npc: UUID
    name: str
    changes: list[str]


class Proposal(NamedTuple):
    npc: Npc
    changes: list[str]
    block: StatBlock | None
    """A full build gains the party's EXP instead, for the GM to spend."""

    def view(self) -> ProposedGrowth:
        return ProposedGrowth(npc=self.npc.pk, name=str(self.npc), changes=self.changes)


def read_growth(access: Access, clan: Clan) -> list[ProposedGrowth]:
    """See how a rival would grow to keep up with the party."""
    return [proposal.view() for proposal in proposals(access, [clan])[clan.pk]]


def accept_growth(access: Access, clan: Clan) -> list[ProposedGrowth]:
    """Let a rival grow as proposed."""
    accepted, party_exp = proposals(access, [clan])[clan.pk], average_exp(access)
    if not accepted or party_exp is None:
        raise Conflict("This clan has no level-up waiting.")
    builds = access.campaign.characters.filter(pk__in=[each.npc.character_id for each in accepted if not each.block])
    gain = Reward(exp=min(party_exp - clan.party_exp, MAX_NUMBER))
    pay_all([Payment(opened, gain) for opened in lock_all(access.user, builds)], "Kept up with the party")
    for npc, _, block in accepted:
        if block:
            npc.block = block.document()
        save(npc)
    # With no new version, which would tell players of hidden members' growth.
    Clan.objects.filter(pk=clan.pk).update(party_exp=party_exp)
    return [proposal.view() for proposal in accepted]


def proposals(access: Access, clans: Sequence[Clan]) -> defaultdict[UUID, list[Proposal]]:
    found: defaultdict[UUID, list[Proposal]] = defaultdict(list)
    for clan_id, proposal in _proposals(access, {clan.pk: clan for clan in clans if clan.rival}):
        if proposal.changes:
            found[clan_id].append(proposal)
    return found


def _proposals(access: Access, clans: dict[UUID, Clan]) -> Iterator[tuple[UUID, Proposal]]:
    if not clans:
        return
    now = average_exp(access) or 0
    members = _NPCS.all(access, ids=[key for key, clan in clans.items() if clan.party_exp < now])
    npcs = [(member.clan_id, member.npc) for member in members if member.npc]
    builds = builds_of(access, [npc for _, npc in npcs])
    for clan_id, npc in npcs:
        then = clans[clan_id].party_exp
        if built := builds.get(npc.character_id):
            grown = built.patched({"build": {"exp": min(built.row.build["exp"] + now - then, MAX_NUMBER)}})
            changes = _changes(*(access.game.profile(side.seen, side.ruleset, side.sheet) for side in (built, grown)))
            yield clan_id, Proposal(npc, changes and [*changes, f"{number(now - then)} EXP to spend"], None)
        else:
            before = block_of(access, npc)
            after = before.grown(then, now)
            yield clan_id, Proposal(npc, _changes(before.profile(access.ruleset), after.profile(access.ruleset)), after)


def _changes(before: Profile, after: Profile) -> list[str]:
    headline = [after.headline] if before.headline != after.headline else []
    lines = [f"{label}: {text}" for label, text in after.lines if (label, text) not in before.lines]
    return headline + stat_changes(*({stat.label: stat for stat in side.figures} for side in (before, after))) + lines
