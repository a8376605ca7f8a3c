"""The one write path for an existing character. It checks what would differ, never what was asked for."""

from collections.abc import Mapping
from dataclasses import replace
from uuid import UUID

from django.db import transaction

from questhall.accounts.models import User
from questhall.http.errors import Conflict, Forbidden
from rules.documents import Change, Document, Path, differences, merge, overlaps, value_at, with_values
from sheets.guards import earned_differences, guard_earned, guard_encounter, guard_private, guard_retired, guard_spent
from sheets.history import rebase, seen_state_at, state_typed_over
from sheets.legality import refuse_if_worse, refuse_unless_legal
from sheets.loading import OpenCharacter, lock_character
from sheets.models import Revision, Table
from sheets.roles import Role, may_change_earned
from sheets.storing import Record, store
from sheets.tables import table_to_join


@transaction.atomic
def edit_character(
    user: User,
    character_id: UUID,
    patch: Document,
    base_version: int | None = None,
    typed: Mapping[Path, int] | None = None,
) -> OpenCharacter:
    """`patch` is a merge patch on name, status, campaign, build, gear and play.

    `typed` has a form's fields, each with the version that it was typed over.
    """
    joining = UUID(patch["campaign"]) if patch.get("campaign") else None
    opened = require_editor(lock_character(user, character_id, joining=joining))
    base = state_typed_over(opened, opened.row.version if base_version is None else base_version, typed or {})
    changes = rebase(opened, base, opened.normalised(merge(base, patch)), typed or ())
    return apply_changes(opened, changes, Revision.Kind.EDIT)


@transaction.atomic
def step_level(user: User, character_id: UUID, by: int) -> OpenCharacter:
    """The step is from the stored level, so steps that waited for a connection add up."""
    opened = require_editor(lock_character(user, character_id))
    guide = opened.game.guide(opened.seen, opened.ruleset, opened.sheet)
    if not hasattr(guide, "level_patch"):
        raise Conflict(f"{opened.game.name} has no levels.")
    level = opened.sheet["level"] + by
    if (patch := guide.level_patch(level)) is None:
        raise Conflict(f"There is no level {level}.")
    return edit_character(user, character_id, patch)


@transaction.atomic
def restore_version(user: User, character_id: UUID, version: int) -> OpenCharacter:
    """Brings back the name and the build's choices. What is earned, gear and play stay as they are."""
    opened = require_editor(lock_character(user, character_id))
    current, old = seen_state_at(opened, opened.row.version), seen_state_at(opened, version)
    wanted = current | {"name": old["name"], "build": old["build"]}
    earned = earned_differences(opened, replace(opened, content=opened.parse(wanted)))
    wanted = with_values(wanted, ((path, value_at(current, path)) for path in earned))
    changes = list(differences(current, opened.normalised(wanted)))
    return apply_changes(opened, changes, Revision.Kind.RESTORE, f"Restored version {version}")


def require_owner(opened: OpenCharacter, verb: str) -> OpenCharacter:
    if not opened.role.owns:
        raise Forbidden(f"Only its owner can {verb} a character.")
    return opened


def require_editor(opened: OpenCharacter) -> OpenCharacter:
    if not opened.role.may_edit:
        raise Forbidden("Only its owner or a GM can change this character.")
    return opened


def apply_changes(
    before: OpenCharacter, changes: list[Change], kind: Revision.Kind, summary: str = "", *, slip: bool = False
) -> OpenCharacter:
    """A `slip` takes back an edit that the user has only just made, and so may free points."""
    state = with_values(before.state, ((change.path, change.after) for change in changes))
    after = replace(before, content=before.parse(state), status=state["status"], table=_table(before, state))
    earned = earned_differences(before, after)
    if not slip:
        guard_earned(before, earned)
        guard_spent(before, after)
    guard_private(before, changes)
    guard_encounter(before, changes)
    guard_retired(before, after)

    # An undo brings back its own records, if this user may change them.
    exact = kind == Revision.Kind.UNDO and (slip or may_change_earned(before.role, before.row))
    if before.status == "ready" and not exact and (records := before.game.records(before.content, after.content)):
        after = after.patched(records)

    if after.status == "ready" and before.status != "ready":
        refuse_unless_legal(after.sheet)
    elif not _always_applies(before, changes, earned):
        refuse_if_worse(before, after)

    changes = list(differences(before.state, after.state))
    return store(after, Record(kind, summary), changes) if changes else before


def _table(before: OpenCharacter, state: Document) -> Table | None:
    campaign = state.get("campaign")
    if campaign == before.state.get("campaign"):
        return before.table
    if not before.role.owns:
        raise Forbidden("Only its owner moves a character between campaigns.", field="campaign")
    return table_to_join(before.user, campaign, before.row.system) if campaign else None


def _always_applies(before: OpenCharacter, changes: list[Change], earned: list[Path]) -> bool:
    """A move between campaigns does, and so does a GM's change to what is earned. Problems then show on the sheet."""
    free = [("campaign",), *(earned if Role.GM in before.role else ())]
    return all(any(overlaps(change.path, path) for path in free) for change in changes)
