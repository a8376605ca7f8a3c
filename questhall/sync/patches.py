"""Works out what to send for an edited file."""

from questhall.sync.documents import editable
from questhall.sync.state import Base
from rules.documents import (
    Change,
    Document,
    combine,
    differences,
    dotted,
    overlaps,
    patch_of,
    value_at,
    with_value,
)


def edits(before: Document, file: Document) -> list[Change]:
    """Find a file's edits. A part that it leaves out, such as `gear`, stays as it is."""
    return list(differences(editable(before), editable(before | file)))


def whole_patch(current: Document, file: Document) -> Document:
    """Make a patch of a whole file whose version isn't on record. The server finds the edits itself."""
    return combine(editable(file), patch_of(edits(current, file)))


def overruling_patch(current: Document, file: Document, changes: list[Change]) -> Document:
    """Makes the changes whatever has happened since. An entry that was removed meanwhile comes back whole."""
    wanted = current
    for change in changes:
        outward = (change.path[:depth] for depth in range(1, len(change.path)))
        path = next((path for path in outward if value_at(current, path) is None), change.path)
        wanted = with_value(wanted, path, value_at(file, path))
    return patch_of(list(differences(editable(current), editable(wanted))))


def unseen_conflicts(base: Base, changes: list[Change]) -> list[Document]:
    """Find conflicts with changes that the server merged into our last write, which it can't see itself."""
    # A first version holds nothing from elsewhere, only defaults.
    unseen = [change.path for change in edits(base.file, base.server)] if base.server["version"] > 1 else []
    return [
        {"path": dotted(path), "yours": after, "theirs": value_at(base.server, path)}
        for path, _, after in changes
        if after != value_at(base.server, path) and any(overlaps(path, other) for other in unseen)
    ]
