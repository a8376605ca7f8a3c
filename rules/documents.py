"""JSON documents: merge patches, differences, and values by path. Null and absent mean the same."""

from collections.abc import Iterable, Iterator
from functools import reduce
from typing import Any, NamedTuple

Document = dict[str, Any]
Path = tuple[str, ...]


class Change(NamedTuple):
    path: Path
    before: Any
    after: Any


def merge(target: Any, patch: Any) -> Any:
    """Apply a JSON merge patch (RFC 7396), leaving the target as it was."""
    if not isinstance(patch, dict):
        return patch
    merged = dict(target) if isinstance(target, dict) else {}
    for key, value in patch.items():
        if value is None:
            merged.pop(key, None)
        else:
            merged[key] = merge(merged.get(key), value)
    return merged


def differences(before: Any, after: Any, path: Path = ()) -> Iterator[Change]:
    """List the paths at which two documents differ. An entry that was added or removed is one change."""
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key in sorted(before.keys() | after.keys()):
            yield from differences(before.get(key), after.get(key), (*path, key))
    else:
        yield Change(path, before, after)


def value_at(document: Any, path: Path) -> Any:
    for key in path:
        document = document.get(key) if isinstance(document, dict) else None
    return document


def with_value(document: Any, path: Path, value: Any) -> Document:
    """Copy the document with the value at one path replaced whole, or removed if the new value is None."""
    copy = dict(document) if isinstance(document, dict) else {}
    key, rest = path[0], path[1:]
    if rest and (value is not None or key in copy):
        copy[key] = with_value(copy.get(key), rest, value)
    elif value is None:
        copy.pop(key, None)
    else:
        copy[key] = value
    return copy


def with_values(document: Document, values: Iterable[tuple[Path, Any]]) -> Document:
    for path, value in values:
        document = with_value(document, path, value)
    return document


def patch_at(path: Path, value: Any) -> Document:
    """Make the merge patch that sets one path."""
    return {path[0]: patch_at(path[1:], value) if path[1:] else value}


def combine(first: Document, second: Document) -> Document:
    """Combine two patches into one. Unlike `merge`, this keeps nulls, which mean removal."""
    combined = dict(first)
    for key, value in second.items():
        both_objects = isinstance(value, dict) and isinstance(first.get(key), dict)
        combined[key] = combine(first[key], value) if both_objects else value
    return combined


def patch_of(changes: Iterable[Change]) -> Document:
    return reduce(combine, (patch_at(change.path, change.after) for change in changes), {})


def leaves(patch: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """List each path that a patch sets, with its value. An empty object counts, as it creates an entry."""
    if isinstance(patch, dict) and (patch or not path):
        for key, value in patch.items():
            yield from leaves(value, (*path, key))
    else:
        yield path, patch


def overlaps(first: Path, second: Path) -> bool:
    """Tell whether two paths are the same, or one lies inside the other."""
    return all(a == b for a, b in zip(first, second, strict=False))


def dotted(path: Iterable[object]) -> str:
    return ".".join(map(str, path))


def split(name: str) -> Path:
    return tuple(name.split("."))
