"""The party as a GM of many sorts and filters it."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import ConfigDict, Field

from campaigns.access import Access
from campaigns.clans.members import current_members
from campaigns.expeditions import last_played
from campaigns.home.clock import away
from campaigns.home.glances import Glance, glances
from campaigns.home.party import PartyMember, Standing, member_fields, party_rows
from campaigns.missions.rosters import NEVER
from campaigns.queries import MemberQuery
from rules.collation import matches, sort_key
from rules.fields import Amount, Model, Name
from sheets.characters.shapes import Id

Order = Literal["name", "player", "level", "clan", "last_played", "state"]
_CLANS = MemberQuery(lambda access: access.campaign.clans.filter(rival=False).values_list("pk", "name"))
_CLAN_MEMBERS = MemberQuery(
    lambda access: current_members(access).filter(accepted=True, npc=None).values_list("character", "clan")
)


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
    roster = Roster(access)
    return roster.lines(roster.chosen(query))


class Roster:
    """It sorts and filters without the sheets where it can, so that a page needs only those that it shows."""

    def __init__(self, access: Access) -> None:
        self.access, self.played, self.absent = access, last_played(access.campaign.pk), away(access)
        self.clan_names: dict[UUID | None, str] = dict(_CLANS.all(access))
        self.clans = dict(_CLAN_MEMBERS.all(access))

    def chosen(self, query: RosterQuery) -> list[Any]:
        """List the `party_rows` that pass the filters, in order."""
        rows = [row for row in party_rows(self.access) if self._matches(row, query)]
        seen: dict[UUID, Glance] = {}
        if query.state == "down" or query.sort == "level" or (query.least_level, query.most_level) != (None, None):
            seen = self._glances(rows)
            rows = [row for row in rows if row.pk in seen and _sheet_matches(seen[row.pk], query)]
        keys: dict[Order, Callable[[Any], Any]] = {
            "name": lambda row: sort_key(row.name),
            "player": lambda row: sort_key(row.player),
            "level": lambda row: seen[row.pk].exp,
            "clan": lambda row: (row.pk not in self.clans, sort_key(self._clan_name(row))),
            "last_played": lambda row: self.played.get(row.pk, NEVER),
            "state": lambda row: (row.standing, self._is_away(row)),
        }
        return sorted(rows, key=keys[query.sort], reverse=query.descending)

    def lines(self, rows: Sequence[Any]) -> list[RosterLine]:
        seen = self._glances(rows)
        return [
            RosterLine(
                **member_fields(self.access, row, seen[row.pk]),
                clan=self.clans.get(row.pk),
                clan_name=self._clan_name(row),
                last_played=self.played.get(row.pk),
                away=self._is_away(row),
            )
            for row in rows
            if row.pk in seen
        ]

    def _glances(self, rows: Sequence[Any]) -> dict[UUID, Glance]:
        return glances(self.access.user, self.access.role, [self.access.campaign], rows)

    def _clan_name(self, row: Any) -> str:
        return self.clan_names.get(self.clans.get(row.pk), "")

    def _is_away(self, row: Any) -> bool:
        return str(row.pk) in self.absent

    def _matches(self, row: Any, query: RosterQuery) -> bool:
        if (query.search and not matches(query.search, row.name)) or (
            query.clan and query.clan != self.clans.get(row.pk)
        ):
            return False
        return query.state in (None, "down") or query.state in (
            row.standing,
            "away" if self._is_away(row) else "at_home",
        )


def _sheet_matches(glance: Glance, query: RosterQuery) -> bool:
    level = glance.exp if glance.level is None else glance.level
    most = level if query.most_level is None else query.most_level
    return (query.state != "down" or glance.health <= 0) and (query.least_level or level) <= level <= most
