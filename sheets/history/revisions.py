"""Reads revisions: an earlier state, what changed since, and what each role may see of that."""

from collections.abc import Iterable, Mapping
from typing import Any

from questhall.http.errors import Conflict
from rules.documents import (
    Change,
    Document,
    Path,
    differences,
    overlaps,
    patch_at,
    split,
    value_at,
    with_value,
    with_values,
)
from sheets.characters import merging
from sheets.characters.loading import OpenCharacter
from sheets.history.rewinding import state_at
from sheets.models import Revision
from sheets.roles import as_seen_by

# Each costs a rewind.
MAX_BASE_VERSIONS = 20
MOST_SEARCHED = 50


def changes_of(revision: Revision) -> list[Change]:
    return [Change(tuple(path), before, after) for path, before, after in revision.changes]


def seen_changes(opened: OpenCharacter, changes: list[Change]) -> list[Change]:
    def seen(change: Change, value: object) -> object:
        return value_at(as_seen_by(opened.role, opened.game, patch_at(change.path, value)), change.path)

    redacted = (Change(change.path, seen(change, change.before), seen(change, change.after)) for change in changes)
    return [change for change in redacted if change.before != change.after]


def seen_state_at(opened: OpenCharacter, version: int) -> Document:
    """Rebuild the character as it was, less what the user may not see, with its defaults filled in."""
    if not 1 <= version <= opened.row.version:
        raise Conflict(f"There is no version {version}; the character is at version {opened.row.version}.")
    state = state_at(opened, version)
    if version == opened.row.version and opened.role.owns:
        return state
    return opened.normalised(as_seen_by(opened.role, opened.game, state))


def state_typed_over(opened: OpenCharacter, version: int, typed: Mapping[Path, int]) -> Document:
    """Rebuild the state at a version, with earlier values for the fields that were typed over an earlier one."""
    state = seen_state_at(opened, version)
    earlier_versions = sorted({each for each in typed.values() if each < version}, reverse=True)
    if len(earlier_versions) > MAX_BASE_VERSIONS:
        raise Conflict("Too many edits have waited together. Discard them, or go back to draft.")
    for earlier_version in earlier_versions:
        earlier = seen_state_at(opened, earlier_version)
        paths = [path for path, each in typed.items() if each == earlier_version]
        since = [change for change in differences(earlier, state) if any(overlaps(change.path, path) for path in paths)]
        state = with_values(state, ((change.path, change.before) for change in since))
    return state


def rebase(opened: OpenCharacter, base: Document, wanted: Document, typed: Iterable[Path] = ()) -> list[Change]:
    """List the changes from `base` to `wanted`, unless one collides with what has happened since `base`."""
    version = opened.row.version
    try:
        return merging.rebase(base, wanted, seen_state_at(opened, version), version=version, typed=typed)
    except Conflict as refusal:
        for conflict in refusal.details["conflicts"]:
            if (removed := conflict.get("removed")) and (last := _as_removed(opened, split(removed["path"]))):
                within = split(conflict["path"])[len(split(removed["path"])) :]
                removed["entry"] = with_value(last, within, conflict["yours"])
        raise


def _as_removed(opened: OpenCharacter, path: Path) -> Any:
    """Find an entry as it was when it was removed, which may be newer than the version that was edited."""
    latest = opened.row.revisions.order_by("-version").only("changes", "character")[:MOST_SEARCHED]
    changes = (change for revision in latest for change in seen_changes(opened, changes_of(revision)))
    return next((change.before for change in changes if change.path == path and change.after is None), None)
