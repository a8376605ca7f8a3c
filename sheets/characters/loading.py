"""Finds characters, checks who may see them, and joins each to its game and ruleset."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, cast
from uuid import UUID

from django.db import connection
from django.db.models import OuterRef, QuerySet
from django.urls import reverse

from questhall.accounts.models import User
from questhall.databases.compiled_queries import ID, USER, CompiledQuery
from questhall.http.errors import Conflict, NotFound
from questhall.http.jinja import url
from rules import character as shape
from rules.checkpoints import checkpoint
from rules.collation import search_words
from rules.documents import Document, merge
from rules.game import AnyGame
from rules.gear import Belongings, belongings
from rules.homebrew import joined, used_by
from rules.odds import Calculator
from rules.play.actors import Combatant
from rules.play.playbook import AnyPlaybook
from rules.registry import games
from rules.ruleset import Ruleset
from rules.sheet import Sheet
from sheets.characters.contents import Content, content_of, keep, load_all, rules_at
from sheets.models import Character, Seat, Table
from sheets.roles import Role, as_seen_by, role_of

CONTENT = ("name", "build", "gear", "play")
NO_SUCH_CHARACTER = "There is no such character, or it isn't yours to see."

_SEAT = Seat.objects.filter(table=OuterRef("table"), user=USER).values("role")
_WITH_TABLE_AND_SEAT = CompiledQuery(
    lambda: Character.objects.select_related("table").filter(pk=ID).annotate(seat=_SEAT)
)


def game_named(system: str) -> AnyGame:
    if system not in games():
        raise NotFound(f"There is no game “{system}”. There is {', '.join(games())}.")
    return games()[system]


def calculator_named(game: AnyGame, name: str) -> Calculator:
    for calculator in game.calculators:
        if calculator.key == name:
            return calculator
    raise NotFound(f"{game.name} has no calculator “{name}”.")


def portrait_url(character: UUID, digest: str) -> str | None:
    return f"{url('api-portrait', character)}?v={digest}" if digest else None


@dataclass(frozen=True)
class OpenCharacter:
    """A character as one user has it open. A changed copy shows how it would be, and stores nothing."""

    row: Character
    user: User
    role: Role
    table: Table | None
    status: str
    content: shape.Character
    money: int

    @classmethod
    def of(cls, row: Character, user: User, role: Role) -> "OpenCharacter":
        return cls.all_of([(row, role)], user)[0]

    @classmethod
    def all_of(cls, found: Sequence[tuple[Character, Role]], user: User) -> list["OpenCharacter"]:
        """Open characters in three queries at most, if each row comes with its table."""
        return [
            cls(row, user, role, row.table, row.status, stored.content.character, stored.money)
            for (row, role), stored in zip(found, load_all([row for row, _ in found]), strict=True)
        ]

    def keep(self) -> None:
        """Have this worker keep a character that has just been stored."""
        keep(self.row, self._content, self.money, self.state)

    @property
    def game(self) -> AnyGame:
        return games()[self.row.system]

    @property
    def is_archived(self) -> bool:
        return self.table is not None and self.table.archived

    @property
    def may_edit(self) -> bool:
        return self.role.may_edit and not self.is_archived

    @cached_property
    def kept_homebrew(self) -> Document:
        """Gather the homebrew that it brought from other campaigns, and from the one that it is now leaving."""
        row = self.row
        if row.table is None or (self.table and self.table.pk == row.table_id):
            return cast(Document, row.kept_homebrew)
        return used_by(self.state, joined(row.table.homebrew, row.kept_homebrew))

    @property
    def homebrew(self) -> Document:
        """Join its table's homebrew to what it has kept."""
        return joined(self.table.homebrew if self.table else {}, self.kept_homebrew)

    @cached_property
    def ruleset(self) -> Ruleset[Any, Any]:
        return self.game.ruleset(*rules_at(self.table, self.kept_homebrew))

    @cached_property
    def sheet(self) -> Sheet:
        checkpoint()
        sheet = copy(self._content.sheet(rules_at(self.table, self.kept_homebrew), for_owner=self.role.owns))
        # Other requests share the lists that it came with.
        sheet.problems, sheet.waived = list(sheet.problems), list(sheet.waived)
        if self.money < 0:
            message = f"You owe {self.playbook.money(-self.money)}. Sell something, or earn it back."
            sheet.problem("over_budget", "money", message, size=-self.money)
        if self.table and self.table.pk == self.row.table_id:
            for problem_id, waiver in sorted(self.row.waivers.items()):
                sheet.waive(problem_id, **waiver)
        return sheet

    @cached_property
    def _content(self) -> Content:
        return content_of(self.row, self.content)

    @cached_property
    def state(self) -> Document:
        """Gather all that revisions track, private fields included."""
        campaign = {"campaign": str(self.table.id)} if self.table else {}
        portrait = {"portrait": self.row.portrait_digest} if self.row.portrait_digest else {}
        return {**self._content.document, "status": self.status, **campaign, **portrait}

    @cached_property
    def seen_state(self) -> Document:
        seen: Document = as_seen_by(self.role, self.game, self.state)
        return seen

    @property
    def seen(self) -> shape.Character:
        return self.content if self.role.owns else self._content.without_private

    @cached_property
    def gear(self) -> Belongings:
        return belongings(self.seen.gear, self.ruleset.items)

    @cached_property
    def playbook(self) -> AnyPlaybook:
        return self.game.playbook(self.ruleset)

    @property
    def combatant(self) -> Combatant[Any]:
        return Combatant(str(self.row.id), self.seen, self.sheet)

    @property
    def portrait_url(self) -> str | None:
        return portrait_url(self.row.id, self.row.portrait_digest)

    @property
    def link(self) -> str | None:
        return reverse("shared", args=[self.row.share_token]) if self.row.share_token and self.role.owns else None

    def money_change(self, amount: int) -> str:
        return f"{self.playbook.money(self.money)} → {self.playbook.money(self.money + amount)}"

    def parse(self, state: Document) -> shape.Character:
        content: shape.Character = self.game.parse({key: state[key] for key in CONTENT if key in state})
        return content

    def normalised(self, state: Document) -> Document:
        """Validate a state, and fill in its defaults."""
        return {**state, **self.parse(state).document()}

    def patched(self, patch: Document) -> "OpenCharacter":
        return replace(self, content=self.parse(merge(self.state, patch)))


def open_character(user: User, character_id: UUID, *, binned: bool = False) -> OpenCharacter:
    row, role = find_character(user, character_id, binned=binned)
    return OpenCharacter.of(row, user, role)


def find_character(user: User, character_id: UUID, *, binned: bool = False) -> tuple[Character, Role]:
    row = _WITH_TABLE_AND_SEAT.first(id=character_id, user=user.pk)
    role = role_of(user, row, row.seat) if row else Role.NONE
    if row is None or not role or (row.binned_at and not (binned and role.owns)):
        raise NotFound(NO_SUCH_CHARACTER)
    return row, role


def lock_character(
    user: User, character_id: UUID, *, joining: UUID | None = None, binned: bool = False
) -> OpenCharacter:
    return lock_characters(user, [character_id], joining=joining, binned=binned)[0]


def lock_characters(
    user: User, character_ids: Sequence[UUID], *, joining: UUID | None = None, binned: bool = False
) -> list[OpenCharacter]:
    """Opens them for writing. Every writer locks tables before characters, each in id order, so none can deadlock."""
    if not connection.features.has_select_for_update:
        # A transaction on SQLite holds the whole database already.
        return [open_character(user, character_id, binned=binned) for character_id in character_ids]
    characters = Character.objects.filter(pk__in=character_ids).order_by("pk")
    tables = dict(characters.values_list("pk", "table_id"))
    if table_ids := [table for table in (*tables.values(), joining) if table]:
        list(Table.objects.select_for_update().filter(pk__in=table_ids).order_by("pk").values_list("pk"))
    list(characters.select_for_update().values_list("pk"))
    opened = [open_character(user, character_id, binned=binned) for character_id in character_ids]
    if any(each.row.table_id != tables.get(each.row.pk) for each in opened):
        raise Conflict("The character has just changed campaigns. Try again.")
    return opened


def own_characters(user: User, *, search: str = "", system: str = "", binned: bool = False) -> QuerySet[Character]:
    rows = Character.objects.filter(owner=user, is_npc=False, binned_at__isnull=not binned)
    if "\0" in search + system:
        return rows.none()
    for word in search_words(search):
        rows = rows.filter(folded_name__contains=word[:200])
    return rows.filter(system=system) if system else rows
