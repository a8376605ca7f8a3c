"""Looks up the type of a field by its path, for forms and for hiding private fields."""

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


@cache
def _field_types(model: type[BaseModel]) -> dict[str, Any]:
    return {name: field.rebuild_annotation() for name, field in model.model_fields.items()}


def _child(annotation: Any, key: str) -> Any:
    if not is_object(annotation):
        return None
    kind = bare(annotation)
    return get_args(kind)[1] if get_origin(kind) is dict else _field_types(kind).get(key)


def _has_mark(annotation: Any, mark: Mark) -> bool:
    return mark in getattr(annotation, "__metadata__", ())


def type_at(annotation: Any, path: Path) -> Any:
    """None if there is no such field."""
    for key in path:
        annotation = _child(annotation, key)
    return annotation


def is_marked(annotation: Any, path: Path, mark: Mark) -> bool:
    """Whether the field, or one that it lies inside, has the mark."""
    for key in path:
        annotation = _child(annotation, key)
        if _has_mark(annotation, mark):
            return True
    return False


def without_marked(annotation: Any, document: Any, mark: Mark) -> Any:
    if not isinstance(document, dict):
        return document
    return {
        key: without_marked(child, value, mark)
        for key, value in document.items()
        if not _has_mark(child := _child(annotation, key), mark)
    }
