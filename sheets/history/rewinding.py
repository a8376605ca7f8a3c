"""Earlier states of a character. Every so often a revision holds the whole state, so none is far to rewind to."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import QuerySet, Subquery
from django.db.models.functions import Coalesce

from rules.documents import Document, with_values
from sheets.characters.loading import OpenCharacter
from sheets.models import Revision

SNAPSHOT_EVERY = 200
# One revision can hold half a megabyte.
REVISIONS_IN_MEMORY = 25


def state_at(opened: OpenCharacter, version: int) -> Document:
    """Rebuild the state that a version left, private fields included."""
    state, latest = opened.state, opened.row.version
    if version >= latest:
        return state
    revisions = opened.row.revisions.filter(version__gte=version)
    nearest = revisions.filter(snapshot__isnull=False).order_by("version").values("version")[:1]
    needed = revisions.filter(version__lte=Coalesce(Subquery(nearest), latest))
    for number, changes, snapshot in newest_first(needed, "version", "changes", "snapshot"):
        state = snapshot or state
        if number > version:
            state = rewound(state, changes)
    return state


def rewound(state: Document, changes: Iterable[Any]) -> Document:
    """Return the state as it was before a revision's stored changes."""
    return with_values(state, ((tuple(path), before) for path, before, _ in changes))


def newest_first(revisions: QuerySet[Revision], *columns: str) -> Iterator[Any]:
    return revisions.order_by("-version").values_list(*columns).iterator(REVISIONS_IN_MEMORY)
