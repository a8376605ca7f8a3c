"""Who a user is to a campaign."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, cast
from uuid import UUID

from django.db import connection
from django.db.models import Q

from campaigns.models import Campaign
from campaigns.shapes import by_name
from questhall.accounts.models import User
from questhall.databases.compiled_queries import ID, USER, CompiledQuery
from questhall.http.errors import Conflict, NotFound
from rules.game import AnyGame
from rules.play.playbook import AnyPlaybook
from rules.registry import games
from rules.ruleset import AnyRuleset
from sheets.characters.loading import portrait_url
from sheets.characters.tables import party_at
from sheets.models import Seat, Table
from sheets.roles import SEAT_ROLES, Role

NOTHING_HERE = "There is nothing here, or it isn't yours to see."

_SEAT = CompiledQuery(lambda: Seat.objects.select_related("table__campaign").filter(table=ID, user=USER))
_MEMBERS = CompiledQuery(lambda: Seat.objects.filter(table=ID).values_list("user", "user__username", "role"))
_PARTY = CompiledQuery(lambda: party_at(ID).annotate(yours=Q(owner=USER)).values_list("pk", "name", "yours"))
_OWN = CompiledQuery(lambda: party_at(ID).filter(owner=USER).values_list("pk", "name"))
_PORTRAITS = CompiledQuery(
    lambda: party_at(ID).exclude(portrait_digest="").order_by().values_list("pk", "portrait_digest")
)


class PartyName(NamedTuple):
    """Enough of a character for a pick-list."""

    id: UUID
    name: str
    yours: bool


@dataclass(frozen=True)
class Access:
    user: User
    campaign: Campaign
    seat: Seat
    is_borrowed: bool = False
    """Whether a GM is seeing the world as this member does."""

    @classmethod
    def of(cls, user: User, seat: Seat) -> "Access":
        """Make the access of a seat that was loaded with `table__campaign`."""
        return cls(user, cast(Any, seat.table).campaign, seat)

    @property
    def role(self) -> Role:
        return role_in(self.campaign, self.seat)

    @property
    def is_gm(self) -> bool:
        return self.seat.role == Seat.Role.GM or self.is_owner

    @property
    def is_owner(self) -> bool:
        return self.campaign.owner_id == self.seat.user_id

    @property
    def game(self) -> AnyGame:
        return games()[self.campaign.system]

    @cached_property
    def ruleset(self) -> AnyRuleset:
        return self.game.ruleset(self.campaign.house_rules, self.campaign.homebrew)

    @cached_property
    def playbook(self) -> AnyPlaybook:
        return self.game.playbook(self.ruleset)

    @cached_property
    def item_names(self) -> dict[str, str]:
        """Map each item's key to its name, in the order of a pick-list."""
        return by_name((key, item.name) for key, item in self.ruleset.items.items())

    @cached_property
    def member_names(self) -> dict[UUID, str]:
        """Map each member's id to their username, in the order of a pick-list."""
        return by_name((key, name) for key, name, _ in self._members)

    @cached_property
    def player_names(self) -> dict[UUID, str]:
        """Do the same for those who aren't GMs, and so whom an audience could name."""
        return by_name((key, name) for key, name, role in self._members if role == Seat.Role.PLAYER)

    @cached_property
    def _members(self) -> list[tuple[UUID, str, str]]:
        return _MEMBERS.all(id=self.campaign.pk)

    @cached_property
    def party(self) -> list[PartyName]:
        """List the party by name, without evaluating any sheet."""
        return [PartyName(*row) for row in _PARTY.all(id=self.campaign.pk, user=self.user.pk)]

    @cached_property
    def own_characters(self) -> list[PartyName]:
        return [PartyName(key, name, True) for key, name in _OWN.all(id=self.campaign.pk, user=self.user.pk)]

    @property
    def speaks_for(self) -> list[PartyName]:
        return self.party if self.is_gm else self.own_characters

    @cached_property
    def portraits(self) -> dict[UUID, str | None]:
        """Map the id of each of the party who has a portrait to its address."""
        digests = _PORTRAITS.all(id=self.campaign.pk)
        return {key: portrait_url(key, digest) for key, digest in digests}

    @property
    def current_item_names(self) -> dict[str, str]:
        return {key: name for key, name in self.item_names.items() if key in self.ruleset.current_items}

    def forget_rules(self) -> None:
        """Call this after changing the campaign's homebrew, so that the rest of the request sees the change."""
        for cached in ("ruleset", "playbook", "item_names"):
            vars(self).pop(cached, None)


def role_in(campaign: Campaign, seat: Seat) -> Role:
    return Role.GM | Role.CAMPAIGN_OWNER if campaign.owner_id == seat.user_id else SEAT_ROLES[seat.role]


def enter(user: User, campaign_id: UUID, *, lock: bool = False) -> Access:
    """A write takes the lock first, so that the role it is checked against still holds when it commits."""
    if lock:
        lock_campaign(campaign_id)
    seat = _SEAT.first(id=campaign_id, user=user.pk)
    if seat is None:
        raise NotFound(NOTHING_HERE)
    return Access.of(user, seat)


def enter_again(access: Access, role: Role) -> Access:
    """Take the lock after slow work that was done without it, and check again that the caller may write."""
    access = enter(access.user, access.campaign.pk, lock=True)
    access.role.require(role, "do that")
    refuse_if_archived(access.campaign)
    return access


def refuse_if_archived(campaign: Campaign) -> None:
    if campaign.archived:
        raise Conflict("This campaign is archived. Its owner can bring it back.")


def see_as(access: Access, member: str) -> Access:
    access.role.require(Role.GM, "see the world as someone else")
    players = access.campaign.seats.filter(role=Seat.Role.PLAYER).select_related("user")
    seat = next((each for each in players if str(each.user_id) == member), None)
    if seat is None:
        raise NotFound("They aren't a player in this campaign.")
    return Access(seat.user, access.campaign, seat, is_borrowed=True)


def as_any_player(campaign: Campaign) -> Access:
    """Make the access of a player who owns nothing and wrote nothing, and so sees what every player can."""
    nobody = User()
    return Access(nobody, campaign, Seat(table=campaign, user=nobody, role=Seat.Role.PLAYER))


def lock_campaign(campaign_id: UUID) -> None:
    # A transaction on SQLite holds the whole database already.
    if connection.features.has_select_for_update:
        list(Table.objects.select_for_update().filter(pk=campaign_id).values_list("pk"))
