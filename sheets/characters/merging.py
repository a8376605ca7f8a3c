"""The three-way merge of an edit that was made on an earlier version, for characters and campaigns alike."""

from collections.abc import Iterable

from questhall.http.errors import Conflict
from rules.documents import Change, Document, Path, differences, dotted, overlaps, value_at


def rebase(
    base: Document, wanted: Document, current: Document, *, version: int, typed: Iterable[Path] = ()
) -> list[Change]:
    """List the changes from `base` to `wanted`, unless one collides with a change from `base` to `current`.

    `typed` names a form's fields. Someone who typed a value wants it, even if it is the one that `base` had.
    """
    asked = list(differences(base, wanted))
    for path in typed:
        value = value_at(wanted, path)
        if value == value_at(base, path) and not isinstance(value, dict):
            asked.append(Change(path, value, value))
    changes = [change for change in asked if change.after != value_at(current, change.path)]
    since = list(differences(base, current))
    conflicts = [
        _conflict(change, theirs, wanted, current)
        for change in changes
        if (theirs := next((each for each in since if overlaps(change.path, each.path)), None))
    ]
    if conflicts:
        raise Conflict("Some of this was changed elsewhere in the meantime.", conflicts=conflicts, version=version)
    return changes


def _conflict(mine: Change, theirs: Change, wanted: Document, current: Document) -> Document:
    conflict = {"path": dotted(mine.path), "yours": mine.after, "theirs": value_at(current, mine.path)}
    if theirs.after is None and len(theirs.path) < len(mine.path):
        # Sending the field again would make an entry with nothing else in it.
        conflict["removed"] = {"path": dotted(theirs.path), "entry": value_at(wanted, theirs.path)}
    return conflict
