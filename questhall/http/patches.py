"""The one way from a request's body to a merge patch, whether it is JSON or a form."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic

from django.core.exceptions import ValidationError
from pydantic import BaseModel, TypeAdapter

from questhall.http.typed_values import read_value
from rules.documents import Document, combine, merge, patch_at, split
from rules.schema import type_at
from rules.validation import Malformed, ModelT, explained, parse


@cache
def _validator(annotation: Any) -> TypeAdapter[Any]:
    return TypeAdapter(annotation)


def read_field(annotation: Any, text: str) -> Any:
    """Convert a form field's text to a value of this type, or raise `ValidationError`."""
    if annotation is None:
        raise ValidationError("There is no such field.")
    value = read_value(annotation, text)
    if value is not None and not isinstance(value, dict):
        try:
            with explained():
                _validator(annotation).validate_python(value)
        except Malformed as malformed:
            raise ValidationError(next(iter(malformed.errors.values()))) from None
    return value


class PatchForm:
    """A form whose fields are named by dotted path. Each field's type comes from the first model that has its path."""

    def __init__(self, typed: Mapping[str, str], *models: type[BaseModel]) -> None:
        self.patch: Document = {}
        """The fields that are well formed, in the order that they were typed."""
        self.errors: dict[str, list[str]] = {}
        for name, text in typed.items():
            path = split(name)
            annotation = next(filter(None, (type_at(model, path) for model in models)), None)
            if annotation is None and (not text or models[0].model_config.get("extra") == "ignore"):
                continue
            try:
                self.patch = combine(self.patch, patch_at(path, read_field(annotation, text)))
            except ValidationError as invalid:
                self.add_message(name, invalid.messages[0])

    def add_message(self, name: str, message: str) -> None:
        self.errors.setdefault(name, []).append(message)

    def whole_patch(self) -> Document:
        if self.errors:
            raise Malformed({name: messages[0] for name, messages in self.errors.items()})
        return self.patch


@dataclass(frozen=True)
class Patch(Generic[ModelT]):
    """A request's JSON, or the fields of its form or query. The type parameter is for the OpenAPI document."""

    json: Document
    typed: Mapping[str, str]

    def document(self, model: type[BaseModel]) -> Document:
        return combine(self.json, PatchForm(self.typed, model).whole_patch()) if self.typed else self.json

    def onto(self, model: type[ModelT], current: Document | None = None) -> ModelT:
        """Apply the patch to `current`. A null or a blank field returns to its default."""
        return parse(model, merge(current or {}, self.document(model)))

    def keeping_nulls(self, model: type[ModelT]) -> ModelT:
        """Read a request in which a JSON null can be a value, such as a house rule that lifts a cap."""
        return self.onto(model) if self.typed else parse(model, self.json)


def read_typed(model: type[ModelT], typed: Mapping[str, str]) -> ModelT:
    return Patch[ModelT]({}, typed).onto(model)
