"""What the operations' requests and replies are made of."""

from collections.abc import Iterable
from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from rules.character import CharacterName
from rules.collation import sort_key
from rules.fields import MAX_ENTRIES
from sheets.characters.shapes import Id

Title = CharacterName
Ids = Annotated[list[Id], Field(max_length=MAX_ENTRIES)]
# A reply's field that only GMs get. For anyone else it is absent.
GmOnly = Annotated[str | None, Field(exclude_if=lambda value: value is None)]


T = TypeVar("T")


def by_name(names: Iterable[tuple[T, str]]) -> dict[T, str]:
    """Sort names, given by id or key, into the order of a pick-list."""
    return dict(sorted(names, key=lambda entry: (sort_key(entry[1]), str(entry[0]))))


class View(BaseModel):
    """One role's view of something. Pages and the API both get only this, so a secret is left out once."""

    model_config = ConfigDict(from_attributes=True, use_attribute_docstrings=True)
