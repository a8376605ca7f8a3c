"""Who sent a command, and calling the permission table's rows as them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar, cast
from uuid import UUID

from django.http import HttpRequest, QueryDict
from django.urls import reverse

from campaigns.access import Access, as_any_player, enter
from questhall.accounts.models import User
from questhall.discord.interactions import Interaction
from questhall.discord.links import link_of
from questhall.discord.models import DiscordLink
from questhall.http.errors import Forbidden
from questhall.http.patches import Patch
from questhall.routes.table import ROUTES
from rules.documents import Document
from sheets.characters.access import CharacterAccess
from sheets.characters.loading import OpenCharacter
from sheets.characters.operations import read_character
from sheets.roles import Role

ROWS = {row.operation: row for row in ROUTES}

T = TypeVar("T")


class NotLinked(Forbidden):
    def __init__(self) -> None:
        super().__init__("Link your Questhall account first.")


@dataclass
class Caller:
    interaction: Interaction
    origin: str

    @cached_property
    def link(self) -> DiscordLink | None:
        return link_of(self.interaction.sender.id)

    @property
    def user(self) -> User:
        if self.link is None:
            raise NotLinked
        return self.link.user

    def typed(self, option: str) -> str:
        """Give what an option holds so far, for the suggestions of another."""
        return next((str(each.value).strip() for each in self.interaction.data.options if each.name == option), "")

    def address(self, page: str, *arguments: object) -> str:
        return self.origin + reverse(page, args=arguments)

    def call(
        self,
        operation: Callable[..., T],
        body: Document | None = None,
        *,
        form: Mapping[str, str] | None = None,
        **path: Any,
    ) -> T:
        """Call an operation through its row, which checks the role and takes the lock as it does for the API."""
        row, request = ROWS[operation], HttpRequest()
        request.GET = QueryDict()
        if row.role != Role.ANYONE:
            request.user = self.user
        return cast(T, row.call(request, path, lambda: Patch(body or {}, form or {})))

    def open(self, character_id: UUID) -> OpenCharacter:
        """Open a character that the caller may read."""
        return CharacterAccess(self.user, character_id, ROWS[read_character].role).open()

    def as_any_player(self, campaign_id: UUID) -> Access:
        """Give the view of a player who owns nothing, from which all that is said to the channel is made."""
        return as_any_player(enter(self.user, campaign_id).campaign)
