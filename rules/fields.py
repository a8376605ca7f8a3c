"""The field types that builds are made of. Their bounds are the API's limits."""

from collections.abc import Container, Mapping
from datetime import UTC, datetime
from enum import Enum
from itertools import count
from typing import Annotated, TypeVar

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field, StringConstraints

from rules.documents import Document

MAX_NUMBER = 10**9
MAX_COUNT = 100
MAX_ENTRIES = 500
MAX_NAME = 200
MAX_TEXT = 50_000

# No dot, so that a dotted path is never ambiguous.
KEY_PATTERN = r"^[A-Za-z0-9_-]{1,64}$"
POSITION_PATTERN = r"^[1-9][0-9]{0,2}$"
# PostgreSQL refuses NUL.
TEXT_PATTERN = r"^[^\x00]*$"

T = TypeVar("T")


def _by_key(entries: dict[str, T]) -> dict[str, T]:
    # PostgreSQL does not keep key order, so no result may depend on it.
    return dict(sorted(entries.items()))


def _by_position(entries: dict[str, T]) -> dict[str, T]:
    return {key: entries[key] for key in sorted(entries, key=int)}


Number = Annotated[int, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Amount = Annotated[int, Field(ge=0, le=MAX_NUMBER)]
Count = Annotated[int, Field(ge=-MAX_COUNT, le=MAX_COUNT)]
Name = Annotated[str, StringConstraints(max_length=MAX_NAME, pattern=TEXT_PATTERN)]
Text = Annotated[str, StringConstraints(max_length=MAX_TEXT, pattern=TEXT_PATTERN)]
Key = Annotated[str, StringConstraints(pattern=KEY_PATTERN)]
Position = Annotated[str, StringConstraints(pattern=POSITION_PATTERN)]
Moment = Annotated[
    AwareDatetime, Field(strict=False, ge=datetime(2000, 1, 1, tzinfo=UTC), le=datetime(3000, 1, 1, tzinfo=UTC))
]

Keyed = Annotated[dict[Key, T], Field(max_length=MAX_ENTRIES), AfterValidator(_by_key)]
"""This holds entries by catalog key, or by an id that the client chose."""

Numbered = Annotated[dict[Position, T], Field(max_length=MAX_ENTRIES), AfterValidator(_by_position)]
"""This holds entries by level, die face or place: "1", "2" and so on."""


class Model(BaseModel):
    """A model of checked input is immutable, takes exact types, and refuses unknown fields."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, use_attribute_docstrings=True)

    def document(self) -> Document:
        return self.model_dump(mode="json", exclude_none=True)


class Ordered(Model):
    order: Number = 0


OrderedT = TypeVar("OrderedT", bound=Ordered)


def in_order(entries: Mapping[str, OrderedT]) -> list[tuple[str, OrderedT]]:
    return sorted(entries.items(), key=lambda entry: (entry[1].order, entry[0]))


def next_order(entries: Mapping[str, Ordered]) -> int:
    return min(max((entry.order for entry in entries.values()), default=0) + 1, MAX_NUMBER)


def unused_key(stem: str, taken: Container[str]) -> str:
    """Make a key for an entry that the rules add. They are pure, so they can't draw a random id."""
    keys = (stem[:56] + (f"-{place}" if place > 1 else "") for place in count(1))
    return next(key for key in keys if key not in taken)


class Mark(Enum):
    """A mark is put on a field with `Annotated`, and limits who may change or see it."""

    EARNED = "earned"
    """Once a character is approved, only a GM changes the field."""
    PRIVATE = "private"
    """Only the character's owner sees the field."""
