"""Looks up the type of a field by its path, for forms, and finds the earned and private fields."""

from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from rules.documents import Path
from rules.fields import Mark


def bare(annotation: Any) -> Any:
    """Strip a type of its constraints and its `| None`."""
    if get_origin(annotation) is Annotated:
        return bare(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return bare(next(member for member in get_args(annotation) if member is not NoneType))
    return annotation


def is_object(annotation: Any) -> bool:
    kind = bare(annotation)
    return get_origin(kind) is dict or (isinstance(kind, type) and issubclass(kind, BaseModel))


@dataclass(frozen=True)
class _Shape:
    """A shape is a type taken apart. An object has either named `fields`, or one shape for every `entry`."""

    annotation: Any
    marks: frozenset[Mark]
    marks_inside: frozenset[Mark]
    fields: dict[str, "_Shape"]
    entry: "_Shape | None"

    def child(self, key: str) -> "_Shape":
        return self.entry or self.fields.get(key, _NO_FIELD)


_NO_FIELD = _Shape(None, frozenset(), frozenset(), {}, None)


@cache
def _shape(annotation: Any) -> _Shape:
    kind = bare(annotation)
    entry = _shape(get_args(kind)[1]) if get_origin(kind) is dict else None
    own = kind.model_fields if is_object(kind) and entry is None else {}
    fields = {name: _shape(field.rebuild_annotation()) for name, field in own.items()}
    marks = frozenset(each for each in getattr(annotation, "__metadata__", ()) if isinstance(each, Mark))
    inside = frozenset(
        mark for child in ([entry] if entry else fields.values()) for mark in child.marks | child.marks_inside
    )
    return _Shape(annotation, marks, inside, fields, entry)


def type_at(annotation: Any, path: Path) -> Any:
    """Find the type of the field at a path, or None if there is no such field."""
    shape = _shape(annotation)
    for key in path:
        shape = shape.child(key)
    return shape.annotation


def is_marked(annotation: Any, path: Path, mark: Mark) -> bool:
    """Tell whether the field at a path, or one that it lies inside, has the mark."""
    shape = _shape(annotation)
    for key in path:
        shape = shape.child(key)
        if mark in shape.marks:
            return True
    return False


def marked(model: BaseModel, mark: Mark) -> dict[Path, Any]:
    """Collect every marked value that isn't at its default, as JSON, by path."""
    found: dict[Path, Any] = {}
    _find_marked(model, mark, (), found)
    return found


def _find_marked(value: Any, mark: Mark, path: Path, found: dict[Path, Any]) -> None:
    if isinstance(value, dict):
        for key, entry in value.items():
            _find_marked(entry, mark, (*path, key), found)
    elif isinstance(value, BaseModel):
        (defaults, holders), values = _marked_fields(type(value), mark), vars(value)
        for name, default in defaults.items():
            if (own := values[name]) != default:
                found[*path, name] = own if type(own) in (str, int) else to_jsonable_python(own, exclude_none=True)
        for name in holders:
            _find_marked(values[name], mark, (*path, name), found)


@cache
def _marked_fields(model: type[BaseModel], mark: Mark) -> tuple[dict[str, Any], list[str]]:
    """Find the defaults of a model's marked fields, and the names of other fields with the mark inside them."""
    fields = _shape(model).fields
    own = [name for name, shape in fields.items() if mark in shape.marks]
    holders = [name for name, shape in fields.items() if mark in shape.marks_inside and name not in own]
    return {name: model.model_fields[name].get_default(call_default_factory=True) for name in own}, holders


def without_marked(annotation: Any, document: Any, mark: Mark) -> Any:
    return _without(_shape(annotation), document, mark)


def _without(shape: _Shape, document: Any, mark: Mark) -> Any:
    if not isinstance(document, dict) or mark not in shape.marks_inside:
        return document
    children = ((key, shape.child(key), value) for key, value in document.items())
    return {key: _without(child, value, mark) for key, child, value in children if mark not in child.marks}
