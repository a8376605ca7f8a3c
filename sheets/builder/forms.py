from collections.abc import Iterable, Mapping
from functools import cache, reduce
from typing import Any
from uuid import UUID

from django import forms
from pydantic import BaseModel, TypeAdapter

from questhall.http.typed_values import read_value
from rules.character import CharacterName
from rules.documents import Document, combine, merge, patch_at, split
from rules.fields import MAX_NAME
from rules.registry import games
from rules.schema import bare, type_at
from rules.sheet import Problem
from rules.validation import Malformed, ModelT, explained, parse
from sheets.characters.shapes import CharacterPatch


def field_name(path: str) -> str:
    """The form field for the path of a problem, note or option list."""
    return path if split(path)[0] in ("gear", "play", "money") else f"build.{path}"


@cache
def _validator(annotation: Any) -> TypeAdapter[Any]:
    return TypeAdapter(annotation)


class PathField(forms.Field):
    """One field of a character. Its type and limits come from the game's model."""

    def __init__(self, annotation: Any) -> None:
        super().__init__(required=False)
        self.annotation = annotation

    def clean(self, value: str) -> Any:
        if self.annotation is None:
            raise forms.ValidationError("There is no such field.")
        typed = read_value(self.annotation, value)
        if self.annotation == CharacterName:
            typed = typed or ""
        if typed is None or isinstance(typed, dict):
            return typed
        try:
            with explained():
                _validator(self.annotation).validate_python(typed, strict=bare(self.annotation) is not UUID)
        except Malformed as malformed:
            raise forms.ValidationError(next(iter(malformed.errors.values()))) from None
        return typed


class EditForm(forms.Form):
    """Turns typed fields, named by their dotted paths, into a patch, and shows the rules' problems as its errors."""

    def __init__(self, model: type[BaseModel], typed: Mapping[str, str]) -> None:
        super().__init__(dict(typed))
        for name in typed:
            path = split(name)
            self.fields[name] = PathField(type_at(model, path) or type_at(CharacterPatch, path))

    def patch(self) -> Document:
        """Of the fields that are well formed, in the order they were typed."""
        self.is_valid()
        return reduce(combine, (patch_at(split(name), value) for name, value in self.cleaned_data.items()), {})

    def whole_patch(self) -> Document:
        if not self.is_valid():
            raise Malformed({name: str(messages[0]) for name, messages in self.errors.items()})
        return self.patch()

    def add_message(self, name: str, message: str) -> None:
        # Unlike add_error, this takes any path: the form has only the fields that were sent.
        self.errors.setdefault(name, self.error_class()).append(message)

    def add_problems(self, problems: Iterable[Problem]) -> None:
        for problem in problems:
            self.add_message(field_name(problem.path), problem.message)


def read_typed(model: type[ModelT], typed: Mapping[str, str]) -> ModelT:
    """A request from a form or a query string. A blank field is left at its default."""
    return parse(model, merge({}, EditForm(model, typed).whole_patch()))


def _starting_points() -> list[tuple[str, str]]:
    return [
        (f"{key}{sample}", key) for key, game in games().items() for sample in ("", *(f"/{s}" for s in game.samples))
    ]


class NewCharacterForm(forms.Form):
    name = forms.CharField(max_length=MAX_NAME, required=False, help_text="You can change it at any time.")
    start = forms.ChoiceField(choices=_starting_points, error_messages={"required": "Choose how to start."})
    """A game's key, or that and a sample's, as in "game/sample"."""
