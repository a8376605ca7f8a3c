"""The API's requests, which are checked with these models, and its replies, which they document."""

from dataclasses import asdict
from datetime import datetime
from typing import Annotated, Literal
from uuid import UUID

from pydantic import BaseModel, Field

from rules.character import CharacterName
from rules.documents import Document
from rules.fields import MAX_NUMBER, Key, Model
from rules.options import Option
from rules.play.actors import Report
from rules.sheet import Sheet
from sheets.characters.loading import OpenCharacter
from sheets.characters.storing import Receipt
from sheets.models import Character

Status = Literal["draft", "ready"]
Id = Annotated[UUID, Field(strict=False)]
Version = Annotated[int, Field(ge=0, le=MAX_NUMBER)]


class NewCharacter(Model):
    id: Id | None = None
    system: Key
    name: CharacterName
    status: Status = "draft"
    campaign: Id | None = None
    """With one, it starts with that campaign's EXP and money."""
    build: Document = {}
    gear: Document = {}
    play: Document = {}


class CharacterPatch(Model):
    """`build`, `gear` and `play` are JSON merge patches. An absent field is left alone."""

    base_version: Version | None = None
    name: CharacterName = Field(default_factory=str)
    status: Status = "draft"
    campaign: Id | None = None
    build: Document | None = None
    gear: Document | None = None
    play: Document | None = None

    def patch(self) -> Document:
        return self.model_dump(mode="json", exclude_unset=True, exclude={"base_version"})


class BaseVersion(Model):
    base_version: Version | None = None
    """The version that was edited. The change is merged with those made since, or refused with its `conflicts`."""


class LevelStep(Model):
    by: Literal[1, -1]


class CharacterSummary(BaseModel):
    id: UUID
    version: int
    status: Status
    system: str
    name: str
    campaign: UUID | None
    approved: bool
    updated_at: datetime


class FullCharacter(CharacterSummary):
    money: int
    format_version: int
    build: Document
    gear: Document
    play: Document
    sheet: Sheet
    portrait: str | None
    link: str | None = Field(description="The read-only page, if there is one. Only the owner is told.")
    report: Report | None = Field(None, description="After an undo or a restore: what it did, and what it left.")


class CharacterAndReport(FullCharacter):
    report: Report


class OptionList(BaseModel):
    results: list[Option]
    next: None


def summary(row: Character) -> Document:
    return {
        "id": str(row.id),
        "version": row.version,
        "status": row.status,
        "system": row.system,
        "name": row.name,
        "campaign": str(row.table_id) if row.table_id else None,
        "approved": row.approved_at is not None,
        "updated_at": row.updated_at.isoformat(),
    }


def full(opened: OpenCharacter) -> Document:
    return {
        **summary(opened.row),
        "money": opened.money,
        "format_version": opened.row.format_version,
        **{part: opened.seen_state[part] for part in ("build", "gear", "play")},
        "sheet": opened.sheet.document(),
        "portrait": opened.portrait_url,
        "link": opened.link,
    }


def with_report(receipt: Receipt) -> Document:
    return full(receipt.character) | {"report": asdict(receipt.report)}
