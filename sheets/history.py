"""Reads revisions: an earlier state, what changed since, and what each role may see of that."""

from django.db.models import QuerySet

from questhall.http.errors import Conflict
from rules.documents import Change, Document, differences, dotted, overlaps, patch_at, value_at, with_values
from sheets.loading import OpenCharacter
from sheets.models import Revision
from sheets.roles import as_seen_by

UNDOABLE = (Revision.Kind.EDIT, Revision.Kind.RESTORE, Revision.Kind.ACTION, Revision.Kind.TRADE)


def changes_of(revision: Revision) -> list[Change]:
    return [Change(tuple(path), before, after) for path, before, after in revision.changes]


def seen_changes(opened: OpenCharacter, changes: list[Change]) -> list[Change]:
    def seen(change: Change, value: object) -> object:
        return value_at(as_seen_by(opened.role, opened.game, patch_at(change.path, value)), change.path)

    redacted = (Change(change.path, seen(change, change.before), seen(change, change.after)) for change in changes)
    return [change for change in redacted if change.before != change.after]


def seen_state_at(opened: OpenCharacter, version: int) -> Document:
    """The character as it was, less what the user may not see, with its defaults filled in."""
    if not 1 <= version <= opened.row.version:
        raise Conflict(f"There is no version {version}; the character is at version {opened.row.version}.")
    state = opened.state
    if version < opened.row.version:
        for revision in opened.row.revisions.filter(version__gt=version).order_by("-version"):
            state = with_values(state, ((change.path, change.before) for change in changes_of(revision)))
    elif opened.role.owns:
        return state
    return opened.normalised(as_seen_by(opened.role, opened.game, state))


def rebase(opened: OpenCharacter, base: Document, wanted: Document) -> list[Change]:
    """The changes from `base` to `wanted`, unless one collides with what has happened since `base`."""
    current = seen_state_at(opened, opened.row.version)
    since = [change.path for change in differences(base, current)]
    changes = [change for change in differences(base, wanted) if change.after != value_at(current, change.path)]
    if collisions := [change for change in changes if any(overlaps(change.path, path) for path in since)]:
        conflicts = [
            {"path": dotted(change.path), "yours": change.after, "theirs": value_at(opened.seen_state, change.path)}
            for change in collisions
        ]
        raise Conflict("Some of this was changed elsewhere in the meantime.", conflicts=conflicts)
    return changes


def undoable(opened: OpenCharacter) -> QuerySet[Revision]:
    return opened.row.revisions.filter(author=opened.user, kind__in=UNDOABLE, undone=False)


def can_undo(opened: OpenCharacter) -> bool:
    # What an edit has just stored saves its reply a query.
    latest = opened.row.just_stored
    return (latest is not None and latest.kind in UNDOABLE) or undoable(opened).exists()


def last_undoable(opened: OpenCharacter) -> Revision | None:
    return undoable(opened).order_by("-version").first()
