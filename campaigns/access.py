"""Who a user is to a campaign."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any, cast
from uuid import UUID

from campaigns.models import Campaign
from campaigns.shapes import by_name
from questhall.accounts.models import User
from questhall.http.errors import Forbidden, NotFound
from rules.game import AnyGame
from rules.play.playbook import AnyPlaybook
from rules.registry import games
from rules.ruleset import AnyRuleset
from sheets.models import Seat, Table
from sheets.roles import Role

NOTHING_HERE = "There is nothing here, or it isn't yours to see."


class Rank(IntEnum):
    """Each may do all that those before it may."""

    ANYONE = 0
    PLAYER = 1
    GM = 2
    OWNER = 3


@dataclass(frozen=True)
class Access:
    user: User
    campaign: Campaign
    seat: Seat

    @classmethod
    def of(cls, user: User, seat: Seat) -> "Access":
        """The seat must be loaded with `table__campaign`."""
        return cls(user, cast(Any, seat.table).campaign, seat)

    @property
    def rank(self) -> Rank:
        return rank_of(self.campaign, self.seat)

    @property
    def is_gm(self) -> bool:
        return self.rank >= Rank.GM

    @property
    def is_owner(self) -> bool:
        return self.rank == Rank.OWNER

    @property
    def role(self) -> Role:
        """To other people's characters."""
        return Role.GM if self.is_gm else Role.FELLOW_PLAYER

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
        """By key, in the order of a pick-list."""
        return by_name((key, item.name) for key, item in self.ruleset.items.items())

    @property
    def current_item_names(self) -> dict[str, str]:
        return {key: name for key, name in self.item_names.items() if key in self.ruleset.current_items}

    def forget_rules(self) -> None:
        """Call this after changing the campaign's homebrew, so that the rest of the request sees the change."""
        for cached in ("ruleset", "playbook", "item_names"):
            vars(self).pop(cached, None)

    def require(self, rank: Rank, what: str = "do that") -> None:
        if self.rank < rank:
            raise Forbidden(f"Only the campaign's {'owner' if rank == Rank.OWNER else 'GM'} can {what}.")


def rank_of(campaign: Campaign, seat: Seat) -> Rank:
    if campaign.owner_id == seat.user_id:
        return Rank.OWNER
    return Rank.GM if seat.role == Seat.Role.GM else Rank.PLAYER


def enter(user: User, campaign_id: UUID, *, lock: bool = False) -> Access:
    """A write takes the lock first, so that the role it is checked against still holds when it commits."""
    if lock:
        lock_campaign(campaign_id)
    seat = Seat.objects.select_related("table__campaign").filter(table=campaign_id, user=user).first()
    if seat is None:
        raise NotFound(NOTHING_HERE)
    return Access.of(user, seat)


def lock_campaign(campaign_id: UUID) -> None:
    list(Table.objects.select_for_update().filter(pk=campaign_id).values_list("pk"))
