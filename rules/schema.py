"""Looks up the type of a field by its path, for forms and for hiding private fields."""

from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import BaseModel

from rules.documents import Path
from rules.fields import Mark


def bare(annotation: Any) -> Any:
    """Without its constraints and its `| None`."""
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
    """A type, taken apart once. An object has either named `fields`, or one shape for every `entry`."""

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
    """None if there is no such field."""
    shape = _shape(annotation)
    for key in path:
        shape = shape.child(key)
    return shape.annotation


def is_marked(annotation: Any, path: Path, mark: Mark) -> bool:
    """Whether the field, or one that it lies inside, has the mark."""
    shape = _shape(annotation)
    for key in path:
        shape = shape.child(key)
        if mark in shape.marks:
            return True
    return False


def without_marked(annotation: Any, document: Any, mark: Mark) -> Any:
    return _without(_shape(annotation), document, mark)


def _without(shape: _Shape, document: Any, mark: Mark) -> Any:
    if not isinstance(document, dict) or mark not in shape.marks_inside:
        return document
    children = ((key, shape.child(key), value) for key, value in document.items())
    return {key: _without(child, value, mark) for key, child, value in children if mark not in child.marks}
