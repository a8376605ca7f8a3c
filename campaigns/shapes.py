"""What the operations' requests and replies are made of."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from pydantic import BaseModel, ConfigDict, Field

from questhall.http.heavy_work import heavy_work
from questhall.http.typed_values import read_value
from rules.character import CharacterName
from rules.collation import sort_key
from rules.documents import Document, combine, merge, patch_at, split
from rules.fields import MAX_ENTRIES
from rules.schema import type_at
from rules.validation import Malformed, ModelT, parse
from sheets.characters.shapes import Id

Title = CharacterName
Ids = Annotated[list[Id], Field(max_length=MAX_ENTRIES)]
# A reply's field that only GMs get. For anyone else it is absent.
GmOnly = Annotated[str | None, Field(exclude_if=lambda value: value is None)]

MANY_SHEETS = 30

T = TypeVar("T")


def by_name(names: Iterable[tuple[T, str]]) -> dict[T, str]:
    """Names by id or key, in the order of a pick-list."""
    return dict(sorted(names, key=lambda entry: (sort_key(entry[1]), str(entry[0]))))


def heavy_if_many(sheets: QuerySet[Any]) -> AbstractContextManager[None]:
    """For a read that evaluates all these rows, so that an ordinary party never waits behind a large import."""
    return heavy_work() if sheets.count() > MANY_SHEETS else nullcontext()


class View(BaseModel):
    """One role's view of something. Pages and the API both get only this, so a secret is left out once."""

    model_config = ConfigDict(from_attributes=True, use_attribute_docstrings=True)


@dataclass(frozen=True)
class Listing(Generic[T]):
    """A list that may be long. `show` takes a page of rows, so that it can load what they need at once."""

    rows: QuerySet[Any]
    ordering: str
    show: Callable[[Sequence[Any]], list[T]]

    def part(self, start: int = 0, stop: int | None = None) -> list[T]:
        return self.show(list(self.rows.order_by(self.ordering)[start:stop]))


@dataclass(frozen=True)
class Patch(Generic[ModelT]):
    """A JSON merge patch, or a form whose fields are named by dotted path. Its parameter is for the API's document."""

    json: Document
    typed: Mapping[str, str]

    def document(self, model: type[BaseModel]) -> Document:
        patch = self.json
        for name, text in self.typed.items():
            try:
                value = read_value(type_at(model, split(name)) or str, text)
            except ValidationError as invalid:
                raise Malformed({name: invalid.messages[0]}) from None
            patch = combine(patch, patch_at(split(name)[:20], value))
        return patch

    def onto(self, model: type[ModelT], current: Document | None = None) -> ModelT:
        return parse(model, merge(current or {}, self.document(model)))
