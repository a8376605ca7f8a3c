"""How the clans stand against each other."""

from collections import Counter, defaultdict
from uuid import UUID

from campaigns.access import Access
from campaigns.clans.operations import ClanView, Emblem, list_clans
from campaigns.models import ClanEntry
from campaigns.shapes import View
from questhall.databases.compiled_queries import IDS, CompiledQuery

_OUTCOMES = CompiledQuery(
    lambda: ClanEntry.objects.filter(clan__in=IDS, won__isnull=False, mission__isnull=False).values_list(
        "mission", "clan", "won"
    )
)


class HeadToHead(View):
    clan: UUID
    name: str
    won: int
    lost: int


class ClanStanding(View):
    place: int
    """Clans with the same record share one."""
    clan: UUID
    name: str
    emblem: Emblem
    rival: bool
    won: int
    lost: int
    against: list[HeadToHead]
    """Its record in the missions that one of the two won and the other lost."""


def list_standings(access: Access) -> list[ClanStanding]:
    """Rank the clans by missions won, and then by fewest lost."""
    return standings_of(list_clans(access))


def standings_of(clans: list[ClanView]) -> list[ClanStanding]:
    clans = sorted(clans, key=lambda clan: (-clan.won, clan.lost))
    missions: defaultdict[UUID | None, dict[UUID, bool | None]] = defaultdict(dict)
    for mission, clan_id, won in _OUTCOMES.all(ids=[clan.id for clan in clans]):
        missions[mission][clan_id] = won
    beat = Counter(
        (winner, loser)
        for each in missions.values()
        for winner in each
        for loser in each
        if each[winner] and not each[loser]
    )
    records = [(clan.won, clan.lost) for clan in clans]
    return [
        ClanStanding(
            **{name: getattr(clan, name) for name in ("name", "emblem", "rival", "won", "lost")},
            place=records.index((clan.won, clan.lost)) + 1,
            clan=clan.id,
            against=[
                HeadToHead(clan=other.id, name=other.name, won=beat[clan.id, other.id], lost=beat[other.id, clan.id])
                for other in clans
                if beat[clan.id, other.id] or beat[other.id, clan.id]
            ],
        )
        for clan in clans
    ]
