"""A row of the permission table, and calling its operation."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, get_origin, get_type_hints

from campaigns.access import NOTHING_HERE, Access, Rank, enter
from campaigns.models import Part
from campaigns.shapes import Patch
from questhall.accounts.models import User
from questhall.http.errors import Conflict, NotFound
from rules.fields import Model


@dataclass(frozen=True)
class Route:
    """An operation asks for what it needs by its parameters' types.

    `Access` or `User` is the caller. A `Part` is the row that the path names under that parameter's name. A `Model` or
    a `Patch` is the body, or for a GET the query. Anything else comes from the path as it is.
    """

    method: str
    path: str
    rank: Rank
    operation: Callable[..., Any]
    status: int = 200
    even_if_archived: bool = False

    @cached_property
    def hints(self) -> dict[str, Any]:
        return get_type_hints(self.operation)

    def parameter(self, base: type) -> tuple[str, Any] | None:
        for name, hint in self.hints.items():
            kind = get_origin(hint) or hint
            if name != "return" and isinstance(kind, type) and issubclass(kind, base):
                return name, hint
        return None

    def call(self, user: User, given: Mapping[str, Any], body: Callable[[], Patch[Any]]) -> Any:
        """A write must be inside a transaction."""
        values = dict(given)
        if self.rank > Rank.ANYONE:
            values |= self._admit(user, given)
        if asked := self.parameter(User):
            values[asked[0]] = user
        if asked := self.parameter(Patch):
            values[asked[0]] = body()
        if asked := self.parameter(Model):
            values[asked[0]] = body().onto(asked[1])
        return self.operation(**{name: value for name, value in values.items() if name in self.hints})

    def _admit(self, user: User, given: Mapping[str, Any]) -> dict[str, Any]:
        writes, values = self.method != "GET", {}
        if named := self.parameter(Part):
            rows = named[1].objects.filter(pk=given[named[0]])
            access = enter(user, rows.values_list("campaign", flat=True).first(), lock=writes)
            part = values[named[0]] = rows.first()
            if part is None or (part.is_secret and not access.is_gm):
                raise NotFound(NOTHING_HERE)
            part.campaign = access.campaign
        else:
            access = enter(user, given["campaign"], lock=writes)
        access.require(self.rank, "do that" if writes else "see that")
        if writes and access.campaign.archived and not self.even_if_archived:
            raise Conflict("This campaign is archived. Its owner can bring it back.")
        return values | {name: access for name, hint in self.hints.items() if hint is Access}
