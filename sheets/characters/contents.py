"""A character's name, build, gear and play, with what follows from them. A worker keeps those that it has read."""

from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.db.models import Sum
from pydantic_core import to_json

from questhall.databases.aggregates import ObjectOf
from questhall.http.memory_cache import MemoryCache, digest
from rules import character as shape
from rules.checkpoints import checkpoint
from rules.documents import Document
from rules.fields import Mark
from rules.game import AnyGame
from rules.registry import games
from rules.schema import marked, without_marked
from rules.sheet import Sheet
from sheets.models import Character, GearItem, LedgerEntry, Table

# In memory: about what any character takes with its sheet, and what each byte of its JSON adds.
LEAST_BYTES, BYTES_PER_BYTE = 30_000, 22
HEAVY_COLUMNS = ("build", "play")


class Rules(NamedTuple):
    """All that a character's ruleset is made from, but for its game."""

    house_rules: Document
    homebrew: Document
    kept_homebrew: Document


class Content:
    """Requests share all that this gives, so none of it may be changed."""

    def __init__(self, game: AnyGame, character: shape.Character) -> None:
        self.game, self.character = game, character
        self._sheets: dict[bool, tuple[str, Sheet]] = {}

    @cached_property
    def document(self) -> Document:
        return self.character.document()

    @cached_property
    def without_private(self) -> shape.Character:
        if not marked(self.character, Mark.PRIVATE):
            return self.character
        character: shape.Character = self.game.parse(
            without_marked(self.game.character_model, self.document, Mark.PRIVATE)
        )
        return character

    def sheet(self, rules: Rules, *, for_owner: bool) -> Sheet:
        """Evaluate the character, unless it was last evaluated under these same rules."""
        character = self.character if for_owner else self.without_private
        is_whole = character is self.character
        kept, under = self._sheets.get(is_whole), digest(rules)
        if kept is None or kept[0] != under:
            kept = self._sheets[is_whole] = under, self.game.evaluate(character, self.game.ruleset(*rules))
        return kept[1]


class Stored(NamedTuple):
    stamp: tuple[int, datetime]
    content: Content
    money: int
    json_bytes: int


# One for each character, so that a new version takes the place of the last.
_STORED = MemoryCache[Stored](32, lambda kept: LEAST_BYTES + BYTES_PER_BYTE * kept.json_bytes)


def stamp(row: Character) -> tuple[int, datetime]:
    """Tell apart all that has been stored as this character, its gear and money included.

    The version alone would come again after a rollback, or after restoring a backup.
    """
    return row.version, row.updated_at


def rules_at(table: Table | None, kept_homebrew: Document) -> Rules:
    return Rules(table.house_rules, table.homebrew, kept_homebrew) if table else Rules({}, {}, kept_homebrew)


def load_all(rows: Sequence[Character]) -> list[Stored]:
    """Read what is stored of these characters, in three queries at most. A list may defer `HEAVY_COLUMNS`."""
    found = {row.pk: kept for row in rows if (kept := _STORED.get(row.pk)) and kept.stamp == stamp(row)}
    if missing := [row for row in rows if row.pk not in found]:
        found |= _read(missing)
    return [found[row.pk] for row in rows]


def keep(row: Character, content: Content, money: int, document: Document) -> Stored:
    """Keep what a row holds. If its transaction is rolled back, no row will ever have its stamp."""
    _STORED.set(row.pk, stored := Stored(stamp(row), content, money, len(to_json(document))))
    return stored


def content_of(row: Character, character: shape.Character) -> Content:
    """Find the content that is kept, or make one for a character that differs from it."""
    kept = _STORED.get(row.pk)
    return kept.content if kept and kept.content.character is character else Content(games()[row.system], character)


def _read(rows: Sequence[Character]) -> dict[UUID, Stored]:
    ids = [row.pk for row in rows]
    # Gear is loaded as one document, for speed.
    items = GearItem.objects.filter(character__in=ids)
    gear = dict(items.values_list("character").annotate(whole=ObjectOf("key", "entry")))
    money = dict(LedgerEntry.objects.filter(character__in=ids).values_list("character").annotate(Sum("amount")))
    if deferred := {row.pk: row for row in rows if "build" in row.get_deferred_fields()}:
        for key, *values in Character.objects.filter(pk__in=deferred).values_list("pk", *HEAVY_COLUMNS):
            deferred[key].build, deferred[key].play = values
    read = {}
    for row in rows:
        checkpoint()
        game = games()[row.system]
        document = {"name": row.name, "build": row.build, "gear": gear.get(row.pk, {}), "play": row.play}
        read[row.pk] = keep(row, Content(game, game.parse(document)), money.get(row.pk, 0), document)
    return read
