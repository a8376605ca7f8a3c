"""Applies changes that a user asked for. It checks what would differ, never how it was asked for."""

from dataclasses import replace

from questhall.http.errors import Forbidden
from rules.documents import Change, Document, Path, differences, overlaps, with_values
from sheets.characters.contents import Content
from sheets.characters.guards import (
    earned_differences,
    guard_earned,
    guard_encounter,
    guard_private,
    guard_retired,
    guard_spent,
)
from sheets.characters.legality import refuse_if_worse, refuse_unless_legal
from sheets.characters.loading import OpenCharacter, open_character
from sheets.characters.storing import Record, refuse_if_archived, store
from sheets.characters.tables import table_to_join
from sheets.characters.turns import equipping_changes, fight_of, guard_turn
from sheets.models import Revision, Table
from sheets.roles import Role, may_change_earned


def apply_changes(
    before: OpenCharacter,
    changes: list[Change],
    kind: Revision.Kind,
    summary: str = "",
    *,
    fresh_mistake: bool = False,
    expected: Content | None = None,
) -> OpenCharacter:
    """Store the changes as a revision. Gives `before` if they come to nothing."""
    after = with_changes(before, changes, kind, fresh_mistake=fresh_mistake, expected=expected)
    changes = list(differences(before.state, after.state))
    if not changes:
        return before
    equipping = equipping_changes(before, after)
    stored = store(after, Record(kind, summary), changes)
    if equipping and (fight := fight_of(stored)) and fight.pay_for_equipping(equipping):
        return open_character(stored.user, stored.row.pk)
    return stored


def with_changes(
    before: OpenCharacter,
    changes: list[Change],
    kind: Revision.Kind,
    *,
    fresh_mistake: bool = False,
    expected: Content | None = None,
) -> OpenCharacter:
    """Return the character as the changes would leave it, or raise a refusal. Nothing is stored.

    A `fresh_mistake` takes back an edit that the user has only just made, and so may free points. If the changes
    come to what is `expected`, that needn't be parsed again.
    """
    state = with_values(before.state, ((change.path, change.after) for change in changes))
    content = expected.character if expected and expected.document.items() <= state.items() else before.parse(state)
    after = replace(before, content=content, status=state["status"], table=_table(before, state))
    refuse_if_archived(after)
    earned = earned_differences(before, after)
    if not fresh_mistake:
        guard_earned(before, earned)
        guard_spent(before, after)
    guard_private(before, changes)
    guard_encounter(before, changes)
    guard_turn(before, after)
    if kind != Revision.Kind.UNDO:
        guard_retired(before, after)

    # An undo or a restore brings back the rules' records with the rest, if this user may change them.
    exact = kind != Revision.Kind.EDIT and (fresh_mistake or may_change_earned(before.role, before.row))
    if not exact:
        after = with_records(before, after)

    if after.status == "ready" and before.status != "ready":
        refuse_unless_legal(after.sheet)
    elif not _always_applies(before, changes, earned):
        refuse_if_worse(before, after)
    return after


def with_records(before: OpenCharacter, after: OpenCharacter) -> OpenCharacter:
    """Add what the rules record when a ready sheet is edited, such as its Mental at earlier levels."""
    records = before.game.records(before.content, after.content) if before.status == "ready" else None
    return after.patched(records) if records else after


def _table(before: OpenCharacter, state: Document) -> Table | None:
    campaign = state.get("campaign")
    if campaign == before.state.get("campaign"):
        return before.table
    if not before.role.owns:
        raise Forbidden("Only its owner moves a character between campaigns.", field="campaign")
    return table_to_join(before.user, campaign, before.row.system) if campaign else None


def _always_applies(before: OpenCharacter, changes: list[Change], earned: list[Path]) -> bool:
    """Say whether the changes apply despite new problems, as a move or a GM's change to what is earned does."""
    free = [("campaign",), *(earned if Role.GM in before.role else ())]
    return all(any(overlaps(change.path, path) for path in free) for change in changes)
