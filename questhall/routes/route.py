"""A row of the permission table, and calling its operation."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, get_origin, get_type_hints
from uuid import UUID

from campaigns.access import NOTHING_HERE, Access, Rank, enter, lock_campaign
from campaigns.models import Part
from campaigns.shapes import Patch
from campaigns.versions import VersionedPatch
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
    even_if_binned: bool = False
    only_reads: bool = False
    """For a POST that stores nothing. It takes no lock, and a read-only token may use it."""

    @property
    def writes(self) -> bool:
        return self.method != "GET" and not self.only_reads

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
            values[asked[0]] = VersionedPatch.of(body()) if self.parameter(VersionedPatch) else body()
        if asked := self.parameter(Model):
            values[asked[0]] = body().onto(asked[1])
        return self.operation(**{name: value for name, value in values.items() if name in self.hints})

    def lock(self, given: Mapping[str, Any]) -> None:
        if self.rank > Rank.ANYONE:
            lock_campaign(self._campaign_id(given))

    def _campaign_id(self, given: Mapping[str, Any]) -> UUID:
        if named := self.parameter(Part):
            found = named[1]._base_manager.filter(pk=given[named[0]]).values_list("campaign", flat=True).first()
        else:
            found = given["campaign"]
        if not isinstance(found, UUID):
            raise NotFound(NOTHING_HERE)
        return found

    def _finds(self, access: Access, part: Part) -> bool:
        if part.is_binned and not (self.even_if_binned and access.rank >= self.rank):
            return False
        return access.is_gm or not part.is_secret

    def _admit(self, user: User, given: Mapping[str, Any]) -> dict[str, Any]:
        access, values = enter(user, self._campaign_id(given), lock=self.writes), {}
        if named := self.parameter(Part):
            part = values[named[0]] = named[1]._base_manager.filter(pk=given[named[0]]).first()
            if part is None or not self._finds(access, part):
                raise NotFound(NOTHING_HERE)
            part.campaign = access.campaign
        access.require(self.rank, "see that" if self.method == "GET" else "do that")
        if self.writes and access.campaign.archived and not self.even_if_archived:
            raise Conflict("This campaign is archived. Its owner can bring it back.")
        return values | {name: access for name, hint in self.hints.items() if hint is Access}
