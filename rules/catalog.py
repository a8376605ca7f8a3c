"""Catalogs: a game's tables, kept as TOML and checked when loaded."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from rules.documents import Document
from rules.fields import Key, Name, Text
from rules.validation import parse
from rules.wording import in_words, spaced

Facts = list[tuple[str, str]]


def stated_facts(facts: Mapping[str, object]) -> Facts:
    """Keep the facts that have a value, each with its label."""
    return [(label, "yes" if value is True else str(value)) for label, value in facts.items() if value]


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)


# TOML has no null, so an entry says `applied = false` where its type has another default.
Applied = Annotated[Literal["engine", "judgement"] | None, BeforeValidator(lambda value: value or None)]


class Entry(Record):
    key: Key
    name: Name
    description: Text = ""
    applied: Applied = None
    """Who applies the entry in a fight: the engine, or a GM's judgement. It is absent if it can't matter in one."""
    judgement: Text | None = None
    """What the GM decides, for an entry that is applied by judgement."""

    @model_validator(mode="after")
    def _says_what_is_judged(self) -> Self:
        if (self.applied == "judgement") != bool(self.judgement):
            raise ValueError('An entry has a `judgement` if, and only if, it has `applied = "judgement"`.')
        return self

    def facts(self) -> Facts:
        """List the entry's mechanics as labelled words, for the compendium. Override it where the fields read badly."""
        fields = self.model_dump(exclude=set(Entry.model_fields), exclude_defaults=True)
        return [(spaced(name).capitalize(), in_words(value)) for name, value in fields.items()]


class Chart(Entry):
    rows: tuple[tuple[str, str], ...]

    def facts(self) -> Facts:
        return list(self.rows)


class Ruling(Entry):
    """A place where the book is ambiguous or silent. The description says what was decided, and why."""

    standing: Literal["ruling", "default"] = "ruling"

    def facts(self) -> Facts:
        return [("Standing", self.standing)]


class Item(Entry):
    """Anything that a gear entry's `item` can name."""

    kind: Key = "item"
    price: int | None = None
    bonuses: dict[Key, int] = {}
    charges: int | None = None
    """How many uses or shots one of these items has."""

    @property
    def is_held(self) -> bool:
        """Tell whether this works while it is equipped, although its kind is "item"."""
        return False


EntryT = TypeVar("EntryT", bound=Entry)
Section = Annotated[Mapping[Key, EntryT], AfterValidator(MappingProxyType), Field(default_factory=dict)]
"""A section of a catalog holds entries by key, in the order of its file."""


class Catalog(Record):
    """Each field of a catalog is a section, read from the TOML file of that name, with a table for each key."""

    rulings: Section[Ruling]

    @model_validator(mode="before")
    @classmethod
    def _tell_entries_their_keys(cls, sections: Any) -> Any:
        return {
            section: {key: {"key": key, **entry} if isinstance(entry, dict) else entry for key, entry in rows.items()}
            for section, rows in sections.items()
        }

    @classmethod
    def load(cls, folder: Path) -> Self:
        return parse(cls, {file.stem: tomllib.loads(file.read_text("utf-8")) for file in folder.glob("*.toml")})

    def sections(self) -> dict[str, Mapping[str, Entry]]:
        return dict(self)

    def with_homebrew(self, homebrew: Document) -> Self:
        """Return this catalog with further entries, which are given and checked like those in the TOML files."""
        return parse(
            type(self),
            {name: {**self.sections().get(name, {}), **homebrew.get(name, {})} for name in {*dict(self), *homebrew}},
            ("homebrew",),
        )

    def all_items(self) -> dict[str, Item]:
        entries = (entry for section in self.sections().values() for entry in section.values())
        return {entry.key: entry for entry in entries if isinstance(entry, Item)}

    def wares(self) -> dict[str, Item]:
        """Return `all_items`. Release 0.1.0 offered games this name."""
        return self.all_items()

    def document(self) -> Document:
        return {
            name: [entry.model_dump(mode="json", exclude_none=True) for entry in section.values()]
            for name, section in self.sections().items()
        }


# Release 0.1.0 offered games this name.
Ware = Item
