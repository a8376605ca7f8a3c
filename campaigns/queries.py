"""Compiled queries of what one member may see, made from the same filters as any other."""

from collections.abc import Callable, Hashable
from functools import cache, partial
from typing import Any, Generic
from uuid import uuid4

from django.db.models import QuerySet, TextField, UUIDField

from campaigns.access import Access
from campaigns.models import Campaign
from questhall.accounts.models import User
from questhall.databases.compiled_queries import USER, CompiledQuery, Parameter, Row
from sheets.models import Seat

_ID, SOME_USER = uuid4(), uuid4()
SOME_CAMPAIGN = Campaign(pk=_ID, id=_ID)
CAMPAIGN = Parameter("campaign", UUIDField())
STAND_INS = {
    # SQLite is given an id without its hyphens.
    **dict.fromkeys((str(_ID), _ID.hex), CAMPAIGN),
    **dict.fromkeys((str(SOME_USER), SOME_USER.hex), USER),
    # An audience is searched as text.
    f"%{SOME_USER}%": Parameter("user_pattern", TextField()),
}


class MemberQuery(Generic[Row]):
    """A query that is written once for GMs and once for players, with a made-up `Access`.

    Of that, `write` may use only `is_gm` and the ids of the campaign and the user. It is written again for each value
    of its other arguments, so they must have only a few.
    """

    def __init__(self, write: Callable[..., QuerySet[Any, Row]]) -> None:
        @cache
        def compiled(is_gm: bool, *arguments: Hashable) -> CompiledQuery[Row]:
            return CompiledQuery(partial(write, _made_up(is_gm), *arguments), STAND_INS)

        self._compiled = compiled

    def first(self, access: Access, *arguments: Hashable, **values: Any) -> Row | None:
        return next(iter(self.all(access, *arguments, **values)), None)

    def all(self, access: Access, *arguments: Hashable, **values: Any) -> list[Row]:
        query = self._compiled(access.is_gm, *arguments)
        return query.all(campaign=access.campaign.pk, **user_values(access.user), **values)


def user_values(user: User) -> dict[str, Any]:
    """Give the values that take the place of `SOME_USER`."""
    return {"user": user.pk, "user_pattern": f"%{user.pk}%"}


def _made_up(is_gm: bool) -> Access:
    seat = Seat(user_id=SOME_USER, role=Seat.Role.GM if is_gm else Seat.Role.PLAYER)
    return Access(User(pk=SOME_USER), SOME_CAMPAIGN, seat)
