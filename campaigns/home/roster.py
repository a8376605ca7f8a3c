"""The party as a GM of many sorts and filters it."""

from datetime import datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import ConfigDict, Field

from campaigns.access import Access
from campaigns.clans.members import current_members
from campaigns.expeditions import last_played
from campaigns.home.clock import away
from campaigns.home.party import PartyMember, Standing, party_members
from campaigns.missions.rosters import NEVER
from rules.collation import search_words, sort_key
from rules.fields import Amount, Model, Name
from sheets.characters.shapes import Id
from sheets.characters.tables import party_at

Order = Literal["name", "player", "level", "clan", "last_played", "state"]


class RosterQuery(Model):
    model_config = ConfigDict(extra="ignore")

    search: Name = ""
    """Words in the character's name."""
    clan: Id | None = None
    state: Standing | Literal["away", "at_home", "down"] | None = None
    least_level: Amount | None = None
    """In a game without levels, this and `most_level` compare EXP."""
    most_level: Amount | None = None
    sort: Order = "name"
    """Those who have never played come first by `last_played`."""
    descending: bool = False
    page: Annotated[int, Field(ge=1, le=100_000)] = 1
    """For the page only. The API gives everyone."""


class RosterLine(PartyMember):
    clan: UUID | None
    clan_name: str
    last_played: datetime | None
    away: bool
    """At a game session, in an encounter, or on a mission under way."""


def list_roster(access: Access, query: RosterQuery) -> list[RosterLine]:
    """List the campaign's characters, sorted and filtered, with their clans and when they last played."""
    rows = party_at(access.campaign.pk)
    for word in search_words(query.search):
        rows = rows.filter(folded_name__contains=word)
    members = current_members(access).filter(accepted=True).values_list("character", "clan", "clan__name")
    clans = {character: (clan, name) for character, clan, name in members}
    if query.clan:
        rows = rows.filter(pk__in=[key for key, (clan, _) in clans.items() if key and clan == query.clan])
    played, absent, lines = last_played(access.campaign.pk), away(access), []
    for member in party_members(access, rows):
        clan, name = clans.get(member.id, (None, ""))
        more = {"last_played": played.get(member.id), "away": str(member.id) in absent}
        lines.append(RosterLine(**dict(member), clan=clan, clan_name=name, **more))
    wanted = [line for line in lines if _matches(line, query)]
    return sorted(wanted, key=lambda line: _sorted_by(line, query.sort), reverse=query.descending)


def _matches(line: RosterLine, query: RosterQuery) -> bool:
    level = line.exp if line.level is None else line.level
    states = {None, line.standing, "away" if line.away else "at_home", *(["down"] if line.health <= 0 else [])}
    most = level if query.most_level is None else query.most_level
    return query.state in states and (query.least_level or level) <= level <= most


def _sorted_by(line: RosterLine, order: Order) -> Any:
    keys = {
        "name": sort_key(line.name),
        "player": sort_key(line.player),
        "level": line.exp,
        "clan": (not line.clan, sort_key(line.clan_name)),
        "last_played": line.last_played or NEVER,
        "state": (line.standing, line.away),
    }
    return keys[order]
