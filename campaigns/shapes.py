"""What the operations' requests and replies are made of."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import Annotated, Any, TypeVar

from django.db.models import QuerySet
from pydantic import BaseModel, ConfigDict, Field

from questhall.http.heavy_work import heavy_work
from rules.character import CharacterName
from rules.collation import sort_key
from rules.fields import MAX_ENTRIES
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
