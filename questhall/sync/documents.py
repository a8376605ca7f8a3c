"""What a character file holds, and how it is read and written."""

import json
from typing import Any
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from questhall.sync.errors import Problem
from rules.documents import Document

EDITABLE = ("name", "status", "campaign", "build", "gear", "play")


class _Shape(BaseModel):
    """The outline of a character's file. What is inside is for the server to judge."""

    model_config = ConfigDict(extra="forbid", strict=True)

    id: UUID | None = Field(None, strict=False)
    version: int | None = Field(None, ge=1)
    system: str
    name: str
    status: str = "draft"
    campaign: str | None = None
    build: Document = {}
    gear: Document = {}
    play: Document = {}


def from_reply(character: Document) -> Document:
    return {field: character[field] for field in _Shape.model_fields}


def editable(document: Document) -> Document:
    return {field: document[field] for field in EDITABLE if field in document}


def encode(document: Document) -> bytes:
    return json.dumps(document, indent=2, ensure_ascii=False, allow_nan=False).encode() + b"\n"


def decode(raw: bytes) -> Document:
    try:
        # Given bytes, it copes with a byte-order mark and with UTF-16.
        document = json.loads(raw, object_pairs_hook=_without_repeats)
        # Python reads NaN and half a surrogate pair, neither of which can be sent.
        encode(document)
        if not isinstance(document, dict):
            raise ValueError("it must be one object, in braces")
        if "format_version" in document:
            raise Problem("This is an export, with money that a sync can't send. Import it on the site instead.")
        return _Shape.model_validate(document).model_dump(mode="json", exclude_unset=True)
    except ValidationError as error:
        faults = "; ".join(f"{fault['loc'][0]}: {fault['msg']}" for fault in error.errors())
        raise Problem(f"This isn't a character file ({faults}). Correct it, or move it out of the folder.") from None
    except UnicodeDecodeError:
        raise Problem("This isn't UTF-8 text. Save it again with UTF-8 as its encoding.") from None
    except (ValueError, RecursionError) as error:
        raise Problem(f"This can't be read as JSON ({error}). Correct it, or move it out of the folder.") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> Document:
    """Refuse a repeated key, as the last value would otherwise win and the other be lost in silence."""
    document: Document = {}
    for key, value in pairs:
        if key in document:
            raise ValueError(f"“{key}” is given twice")
        document[key] = value
    return document
