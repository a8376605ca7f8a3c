"""Taking a revision back, as a new one. A purchase, gift or action is reversed whole or not at all."""

from dataclasses import replace
from datetime import timedelta
from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone

from questhall.accounts.models import User
from questhall.http.errors import Conflict, Forbidden, NotFound
from rules.documents import Change, Document, differences, value_at, with_values
from sheets.editing import apply_changes, require_editor
from sheets.history import last_undoable, rebase, seen_state_at, undoable
from sheets.legality import refuse_unless_affordable
from sheets.loading import OpenCharacter, lock_characters, open_character
from sheets.models import Revision
from sheets.roles import may_change_earned
from sheets.storing import Record, store

EDITS = (Revision.Kind.EDIT, Revision.Kind.RESTORE)
SLIP = timedelta(minutes=15)


@transaction.atomic
def undo(user: User, character_id: UUID, version: int | None = None) -> OpenCharacter:
    """One of the user's own revisions: by default their latest that still stands."""
    # A gift has another half, whose character has to be known before any lock is taken.
    others = _other_halves(_chosen(require_editor(open_character(user, character_id)), version))
    try:
        opened, *partners = lock_characters(user, [character_id, *(half.character_id for half in others)])
    except NotFound:
        raise Conflict("The other character in that gift is out of your reach now.") from None
    revision = _chosen(require_editor(opened), version)
    if _other_halves(revision) != others:
        raise Conflict("The character has just changed. Try again.")

    Revision.objects.filter(pk__in=[half.pk for half in (revision, *others)]).update(undone=True)
    if revision.kind in EDITS:
        after, before = seen_state_at(opened, revision.version), seen_state_at(opened, revision.version - 1)
        # Joining or leaving a campaign is never a side effect.
        changes = [change for change in rebase(opened, after, before) if change.path != ("campaign",)]
        return apply_changes(opened, changes, Revision.Kind.UNDO, slip=_is_slip(opened, revision))
    batch = uuid4() if others else None
    for partner, half in zip(partners, others, strict=True):
        reverse(partner, half, batch)
    return reverse(opened, revision, batch)


def reverse(opened: OpenCharacter, revision: Revision, batch: UUID | None = None) -> OpenCharacter:
    approved_at = opened.row.approved_at
    if approved_at and revision.created_at < approved_at and not may_change_earned(opened.role, opened.row):
        raise Forbidden(f"That happened before {opened.row.name} was approved, so only a GM can change it.")
    after, current = seen_state_at(opened, revision.version), seen_state_at(opened, opened.row.version)
    changes = list(differences(after, seen_state_at(opened, revision.version - 1)))
    first_rolls = (change.path[0] == "build" and change.after is None for change in changes)
    if (
        not may_change_earned(opened.role, opened.row)
        and any(first_rolls)
        and opened.row.rolls.filter(revision=revision)
    ):
        raise Forbidden(f"That roll is part of {opened.row.name}'s build now, so only a GM can change it.")
    if _has_seen_battle(opened, revision) and not may_change_earned(opened.role, opened.row):
        raise Forbidden(f"{opened.row.name} has been in an encounter since buying that, so sell it instead.")
    # Otherwise a potion could be drunk and then refunded.
    if any(_essence(after, change) != _essence(current, change) for change in changes):
        raise Conflict(f"{opened.row.name} has changed too much since. Undo the later changes first.")
    refuse_unless_affordable(opened, revision.money)
    state = with_values(opened.state, ((change.path, change.after) for change in changes))
    undone = replace(opened, content=opened.parse(state))
    record = Record(Revision.Kind.UNDO, f"Undid: {revision.summary}", -revision.money, batch)
    return store(undone, record, list(differences(opened.state, undone.state)))


def _has_seen_battle(opened: OpenCharacter, revision: Revision) -> bool:
    """Of a purchase, whose full refund would make the shop a free armoury."""
    bought = revision.kind == Revision.Kind.TRADE and revision.money < 0 and revision.batch is None
    since = opened.row.revisions.filter(version__gt=revision.version, kind=Revision.Kind.BATTLE, undone=False)
    return bought and since.exists()


def _is_slip(opened: OpenCharacter, revision: Revision) -> bool:
    """Made since approval, moments ago, and with no use made of it."""
    row = opened.row
    if row.approved_version is None or revision.version < row.approved_version:
        return False
    used = row.revisions.filter(version__gt=revision.version, undone=False).exclude(
        kind__in=(*EDITS, Revision.Kind.UNDO)
    )
    rolled = row.rolls.filter(created_at__gt=revision.created_at)
    return timezone.now() - revision.created_at < SLIP and not used.exists() and not rolled.exists()


def _chosen(opened: OpenCharacter, version: int | None) -> Revision:
    revision = last_undoable(opened) if version is None else undoable(opened).filter(version=version).first()
    if revision is None:
        raise Conflict("There is nothing to undo." if version is None else "That isn't yours to undo, or is undone.")
    return revision


def _other_halves(revision: Revision) -> list[Revision]:
    if revision.batch is None:
        return []
    return list(Revision.objects.filter(batch=revision.batch).exclude(pk=revision.pk).order_by("pk"))


def _essence(state: Document, change: Change) -> object:
    """What must be as the revision left it: the value, or all of a gear entry that isn't mere arrangement."""
    if change.path[0] != "gear":
        return value_at(state, change.path)
    entry = value_at(state, change.path[:2])
    return entry and entry | {"equipped": False, "order": 0}
