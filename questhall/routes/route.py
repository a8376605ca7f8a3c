"""A row of the permission table: checking its role, and calling its operation."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, get_origin, get_type_hints
from uuid import UUID

from django.http import HttpRequest
from rest_framework.request import Request

from campaigns.access import NOTHING_HERE, Access, enter, lock_campaign, refuse_if_archived, see_as
from campaigns.models import Part
from campaigns.versions import VersionedPatch
from questhall.accounts.backends import signed_in
from questhall.accounts.models import User
from questhall.databases.compiled_queries import ID, CompiledQuery
from questhall.http.errors import Forbidden, NotFound
from questhall.http.patches import Patch
from rules.fields import Model
from sheets.characters.access import CharacterAccess
from sheets.characters.loading import OpenCharacter
from sheets.roles import Role

SITE_ROLES = Role.ANYONE | Role.SIGNED_IN | Role.REGISTERED


@dataclass(frozen=True)
class Route:
    """An operation asks for what it needs by its parameters' types.

    - `User`, or `Access` in a campaign, is the caller. `HttpRequest` is the request itself.
    - `OpenCharacter` or a campaign's `Part` is the row that the path names. For a write it is locked.
    - A `Model` or a `Patch` is the body, or for a GET the query.
    - Anything else comes from the path, or else from the query, by its name.
    """

    method: str
    path: str
    role: Role
    operation: Callable[..., Any]
    status: int = 200
    even_if_archived: bool = False
    even_if_binned: bool = False
    only_reads: bool = False
    """A POST that stores nothing. It takes no lock, and a read-only token may use it."""
    own_transaction: bool = False
    """The layer opens no transaction and reads no key, so the operation can do slow work before it calls `once`."""
    throttled: bool = False
    """It counts towards the limit on calculations from one address."""
    see_as: bool = False
    """A GM can add `?see_as=` and a member's id, and gets what that member would."""

    @property
    def writes(self) -> bool:
        return self.method != "GET" and not self.only_reads

    @property
    def names_a_character(self) -> bool:
        return "<uuid:character_id>" in self.path

    @cached_property
    def hints(self) -> dict[str, Any]:
        return get_type_hints(self.operation)

    def parameter(self, base: type) -> tuple[str, Any] | None:
        """Find the name and type of the operation's parameter of this kind."""
        return next(((name, self.hints[name]) for name, kind in self._kinds.items() if issubclass(kind, base)), None)

    @cached_property
    def query_names(self) -> list[str]:
        return [name for name, kind in self._kinds.items() if kind is str and f":{name}>" not in self.path]

    def call(self, request: HttpRequest, given: Mapping[str, Any], body: Callable[[], Patch[Any]]) -> Any:
        """Check the caller's role and run the operation. A write must be inside a transaction."""
        values = {name: request.GET[name] for name in self.query_names if name in request.GET} | dict(given)
        if self.role == Role.REGISTERED and signed_in(request).is_guest:
            raise Forbidden("A guest can't do that. Sign up first.")
        if self.names_a_character:
            values |= self._admit_to_character(signed_in(request), given)
        elif self.role not in SITE_ROLES:
            member = request.GET.get("see_as", "") if self.see_as else ""
            values |= self._admit_to_campaign(signed_in(request), given, member)
        for name, kind in self._kinds.items():
            if kind is User:
                values[name] = signed_in(request)
            elif kind in (HttpRequest, Request):
                values[name] = request
            elif issubclass(kind, Patch):
                values[name] = VersionedPatch.of(body()) if kind is VersionedPatch else body()
            elif issubclass(kind, Model):
                values[name] = self._read(kind, body())
        return self.operation(**{name: value for name, value in values.items() if name in self.hints})

    def lock(self, user: User, given: Mapping[str, Any]) -> None:
        """Hold what the path names still, while a write's If-Match is compared."""
        if self.names_a_character:
            self._character_access(user, given).lock()
        elif self.role not in SITE_ROLES:
            lock_campaign(self._campaign_id(given))

    @cached_property
    def _kinds(self) -> dict[str, type]:
        kinds = {name: get_origin(hint) or hint for name, hint in self.hints.items() if name != "return"}
        return {name: kind for name, kind in kinds.items() if isinstance(kind, type)}

    def _read(self, model: type[Model], body: Patch[Model]) -> Model:
        """Read a request. To a campaign's operations a JSON null means the default, and to the others it is a value."""
        return body.onto(model) if self.operation.__module__.startswith("campaigns.") else body.keeping_nulls(model)

    def _character_access(self, user: User, given: Mapping[str, Any]) -> CharacterAccess:
        return CharacterAccess(user, given["character_id"], self.role, self.even_if_binned)

    def _admit_to_character(self, user: User, given: Mapping[str, Any]) -> dict[str, Any]:
        access = self._character_access(user, given)
        if asked := self.parameter(CharacterAccess):
            return {asked[0]: access}
        opened = access.lock() if self.writes else access.open()
        return {name: opened for name, kind in self._kinds.items() if kind is OpenCharacter}

    def _campaign_id(self, given: Mapping[str, Any]) -> UUID:
        if named := self.parameter(Part):
            found = _campaign_of(named[1]).first(id=given[named[0]])
        else:
            found = given["campaign"]
        if not isinstance(found, UUID):
            raise NotFound(NOTHING_HERE)
        return found

    def _finds(self, access: Access, part: Part) -> bool:
        if part.is_binned and not (self.even_if_binned and access.role & self.role):
            return False
        return access.is_gm or part.is_shown_to(access.user.pk)

    def _admit_to_campaign(self, user: User, given: Mapping[str, Any], seen_as: str) -> dict[str, Any]:
        access, values = enter(user, self._campaign_id(given), lock=self.writes and not self.own_transaction), {}
        if seen_as:
            access = see_as(access, seen_as)
        if named := self.parameter(Part):
            part = values[named[0]] = _part(named[1]).first(id=given[named[0]])
            if part is None or not self._finds(access, part):
                raise NotFound(NOTHING_HERE)
            part.campaign = access.campaign
        access.role.require(self.role, "see that" if self.method == "GET" else "do that")
        if self.writes and not self.even_if_archived:
            refuse_if_archived(access.campaign)
        return values | {name: access for name, kind in self._kinds.items() if kind is Access}


@cache
def _campaign_of(kind: type[Part]) -> CompiledQuery[UUID]:
    return CompiledQuery(lambda: kind._base_manager.filter(pk=ID).values_list("campaign", flat=True))


@cache
def _part(kind: type[Part]) -> CompiledQuery[Part]:
    return CompiledQuery(lambda: kind._base_manager.filter(pk=ID))
