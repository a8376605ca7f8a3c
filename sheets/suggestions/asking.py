"""Puts a question to the rules' search, as heavy work, and remembers the latest answers."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Annotated, Self, TypeVar

from pydantic import Field

from questhall.http.errors import Conflict
from questhall.http.heavy_work import heavy_work
from rules.character import Character
from rules.checkpoints import TooMuchWork, time_limit
from rules.documents import Document, with_value
from rules.fields import MAX_NUMBER
from rules.game import AnyGame
from rules.registry import games
from rules.roles import ALL_ROUNDER, CharacterRole, all_rounder
from rules.ruleset import AnyRuleset
from rules.suggesting.suggester import AnySuggester, Leave
from rules.suggesting.suggestions import Suggestion, best_uses, finished, suggester_for
from rules.validation import Malformed
from rules.wording import listed
from sheets.characters.loading import OpenCharacter
from sheets.models import Table
from sheets.roles import may_change_earned

MOST_SECONDS = 10
REMEMBERED = 64

Seed = Annotated[int, Field(ge=-(2**63), le=2**63)]
T = TypeVar("T")


@dataclass(frozen=True)
class Question:
    """This holds all that a suggestion depends on, so a remembered answer can't be out of date."""

    system: str
    role: str
    character: Document
    seed: int = 0
    money: int = 0
    leave: Leave = "draft"
    house_rules: Document = field(default_factory=dict)
    homebrew: Document = field(default_factory=dict)
    kept_homebrew: Document = field(default_factory=dict)
    is_ready: bool = False

    @classmethod
    def about(cls, opened: OpenCharacter, role: str, seed: int = 0) -> Self:
        # A draft can write down gear without paying, which would otherwise leave the same money to spend again.
        money = opened.money - gear_value(opened.content, opened.ruleset, only_unpaid=True)
        leave: Leave = "points"
        if may_change_earned(opened.role, opened.row):
            leave = "npc" if opened.row.is_npc else "draft"
        house_rules, homebrew = (opened.table.house_rules, opened.table.homebrew) if opened.table else ({}, {})
        rules, is_ready = (house_rules, homebrew, opened.kept_homebrew), opened.status == "ready"
        return cls(opened.row.system, role, _choices(opened.content), seed, max(money, 0), leave, *rules, is_ready)

    @classmethod
    def for_newcomer(cls, game: AnyGame, table: Table | None, role: str, seed: int) -> Self:
        """Ask about a blank character, as one is made at this table."""
        house_rules, homebrew = (table.house_rules, table.homebrew) if table else ({}, {})
        house = game.ruleset(house_rules).house
        blank = _choices(game.parse({"build": {"exp": house.starting_exp}}))
        return cls(game.key, role, blank, seed, house.starting_money, "draft", house_rules, homebrew)

    def at_exp(self, exp: int) -> Self:
        return replace(self, character=with_value(self.character, ("build", "exp"), exp))

    @property
    def game(self) -> AnyGame:
        return games()[self.system]

    @property
    def ruleset(self) -> AnyRuleset:
        return self.game.ruleset(self.house_rules, self.homebrew, self.kept_homebrew)

    def suggester(self) -> AnySuggester:
        game, role = self.game, role_named(self.game, self.role)
        character = game.parse(self.character)
        return suggester_for(
            game,
            self.ruleset,
            character,
            role,
            seed=self.seed,
            money=self.money,
            leave=self.leave,
            is_ready=self.is_ready,
        )

    def finish(self) -> Suggestion:
        return self._answer(finished)

    def best_uses(self) -> list[Suggestion]:
        return self._answer(best_uses)

    def _answer(self, search: Callable[[AnySuggester], T]) -> T:
        role_named(self.game, self.role)
        answer: T = _remembered(search, json.dumps(vars(self), sort_keys=True))
        return answer


@lru_cache(maxsize=REMEMBERED)
def _remembered(search: Callable[[AnySuggester], T], question: str) -> T:
    with searching():
        return search(Question(**json.loads(question)).suggester())


@contextmanager
def searching() -> Iterator[None]:
    try:
        with heavy_work(), time_limit(MOST_SECONDS):
            yield
    except TooMuchWork:
        raise Conflict(f"This sheet is too large to search in {MOST_SECONDS} seconds.") from None


def role_named(game: AnyGame, key: str) -> CharacterRole:
    if not game.roles:
        raise Malformed({"role": f"{game.name} has no roles to suggest."})
    if key == ALL_ROUNDER:
        return all_rounder(list(game.roles.values()))
    if key not in game.roles:
        raise Malformed({"role": f"Must be {listed(list(game.roles), 'or')}."})
    return game.roles[key]


def gear_value(character: Character, ruleset: AnyRuleset, *, only_unpaid: bool = False) -> int:
    """Add up the list prices of a character's gear."""
    entries = (each for each in character.gear.values() if each.paid is None or not only_unpaid)
    items = ((ruleset.items.get(each.item or ""), each.quantity) for each in entries)
    return min(sum((item.price or 0) * quantity for item, quantity in items if item), MAX_NUMBER)


def _choices(character: Character) -> Document:
    return character.model_dump(
        mode="json", exclude_none=True, include={"build": True, "gear": True}, exclude={"build": {"story"}}
    )
