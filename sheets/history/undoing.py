"""Taking a revision back, as a new one. A purchase, gift or action is reversed whole or not at all."""

from dataclasses import replace
from datetime import timedelta
from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone
from drf_spectacular.types import OpenApiTypes
from pydantic import BaseModel

from questhall.http.downloads import JSON
from questhall.http.errors import Conflict, Forbidden, NotFound, Refusal
from questhall.http.openapi import documented
from rules.documents import Change, Document, Path, differences, leaves, overlaps, split, value_at, with_values
from rules.fields import Mark, Model
from rules.play.actors import Report
from rules.schema import is_marked
from rules.validation import Malformed
from sheets.characters.access import CharacterAccess
from sheets.characters.changing import apply_changes
from sheets.characters.guards import guard_encounter
from sheets.characters.legality import refuse_unless_affordable
from sheets.characters.loading import OpenCharacter
from sheets.characters.shapes import FullCharacter, Version
from sheets.characters.storing import Receipt, Record, refuse_if_archived, store
from sheets.characters.turns import require_own_turn
from sheets.history.describing import Describer
from sheets.history.revisions import changes_of, rebase, seen_state_at
from sheets.history.undoable import EDITS, NextUndo, in_short, last_undoable, next_undo, undoable, undone_next
from sheets.models import Revision
from sheets.portraits.operations import former_portrait, store_portrait
from sheets.roles import may_change_earned

OUT_OF_REACH = "The other character in that gift is in the bin or out of your reach now."
MISTAKE_WINDOW = timedelta(minutes=15)


class UndoRequest(Model):
    version: Version | None = None
    """One of your own revisions. By default, your latest that still stands."""
    pass_over: bool = False
    """If it can't be undone, answer 200 with the reason in `report`, and default to earlier ones from then on."""


class UndoPreview(BaseModel):
    next: NextUndo | None


def read_undo(opened: OpenCharacter) -> UndoPreview:
    """See what an undo with `pass_over` would take back."""
    return UndoPreview(next=next_undo(opened, undone_next(opened)))


@documented(responses={(200, JSON): FullCharacter, (200, "text/html"): OpenApiTypes.STR})
def undo(access: CharacterAccess, asked: UndoRequest) -> Receipt:
    """Undo an edit, action, purchase, sale, gift or portrait."""
    version, pass_over = asked.version, asked.pass_over
    # A gift has another half, whose character has to be known before any lock is taken.
    others = _other_halves(_chosen(access.open(), version, pass_over))
    try:
        opened, *partners = access.lock_with(*(half.character_id for half in others))
    except NotFound:
        raise Conflict(OUT_OF_REACH) from None
    revision = _chosen(opened, version, pass_over)
    if _other_halves(revision) != others:
        raise Conflict("The character has just changed. Try again.")
    # These refusals end with time, so they pass nothing over.
    refuse_if_archived(opened)
    if revision.kind in (*EDITS, Revision.Kind.TRADE):
        guard_encounter(opened, changes_of(revision))
    if any(change.path[0] in ("gear", "play") for change in changes_of(revision)):
        require_own_turn(opened)

    words = in_short(opened, revision)
    try:
        with transaction.atomic():
            after = _take_back(opened, revision, list(zip(partners, others, strict=True)))
    except (Refusal, Malformed) as refusal:
        if not pass_over:
            raise
        Revision.objects.filter(pk=revision.pk).update(passed_over=True)
        lines = [_reason(refusal), "From now on, Undo offers the change before it."]
        report = Report("Couldn't undo", words, success=False, lines=lines)
        return Receipt(access.open(), report, stored=False)
    if after is opened:
        reason = "It was as before already, or only joined or left a campaign, which Undo never does."
        return Receipt(after, Report("Nothing to take back", lines=[reason]), stored=False)
    report = Report("Undid", words, changes=[opened.money_change(-revision.money)] if revision.money else [])
    return Receipt(after, report, stored=False)


def _take_back(
    opened: OpenCharacter, revision: Revision, halves: list[tuple[OpenCharacter, Revision]]
) -> OpenCharacter:
    if revision.settled:
        raise Conflict("That changed an item whose award has been taken back since.")
    if revision.batch and not halves:
        raise Conflict(OUT_OF_REACH)
    Revision.objects.filter(pk__in=[revision.pk, *(half.pk for _, half in halves)]).update(undone=True)
    if revision.kind in EDITS:
        return _undo_edit(opened, revision)
    if revision.kind == Revision.Kind.PORTRAIT:
        return _undo_portrait(opened, revision)
    batch = uuid4() if halves else None
    for partner, half in halves:
        reverse(partner, half, batch)
    return reverse(opened, revision, batch)


def _undo_edit(opened: OpenCharacter, revision: Revision) -> OpenCharacter:
    after, before = seen_state_at(opened, revision.version), seen_state_at(opened, revision.version - 1)
    fresh_mistake = _is_fresh_mistake(opened, revision)
    # Joining or leaving a campaign is never a side effect.
    left_alone: list[Path] = [("campaign",)]
    if not fresh_mistake and not may_change_earned(opened.role, opened.row):
        # The rules adjust their own records, as they do for any edit of this user's.
        left_alone += _recorded(opened, before, after)
    own = [
        change for change in differences(after, before) if not any(overlaps(change.path, path) for path in left_alone)
    ]
    try:
        changes = rebase(opened, after, with_values(after, ((change.path, change.after) for change in own)))
    except Conflict as conflict:
        field = Describer(opened).label(split(conflict.details["conflicts"][0]["path"]), (before, after))
        raise Conflict(f"{field} has been changed again since.", **conflict.details) from None
    return apply_changes(opened, changes, Revision.Kind.UNDO, fresh_mistake=fresh_mistake)


def _recorded(opened: OpenCharacter, before: Document, after: Document) -> list[Path]:
    """List the paths that the rules wrote down by themselves, beside an edit."""
    model = opened.game.character_model
    typed = (change for change in differences(before, after) if not is_marked(model, change.path, Mark.EARNED))
    edited = with_values(before, ((change.path, change.after) for change in typed))
    return [path for path, _ in leaves(opened.game.records(opened.parse(before), opened.parse(edited)))]


def _undo_portrait(opened: OpenCharacter, revision: Revision) -> OpenCharacter:
    (change,) = changes_of(revision)
    if opened.state.get("portrait") != change.after:
        raise Conflict("The portrait has been changed again since.")
    image = former_portrait(opened.row, change.before) if change.before else None
    if change.before and image is None:
        raise Conflict("The earlier portrait isn't kept any more.")
    return store_portrait(opened, image, Record(Revision.Kind.UNDO, f"Undid: {revision.summary}"))


def _reason(refusal: Refusal | Malformed) -> str:
    return refusal.message if isinstance(refusal, Refusal) else next(iter(refusal.errors.values()))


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
        and opened.row.rolls.filter(revision=revision).exists()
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
    """Say whether a purchase has been taken into a fight. A full refund would make the shop a free armoury."""
    bought = revision.kind == Revision.Kind.TRADE and revision.money < 0 and revision.batch is None
    since = opened.row.revisions.filter(version__gt=revision.version, kind=Revision.Kind.BATTLE, undone=False)
    return bought and since.exists()


def _is_fresh_mistake(opened: OpenCharacter, revision: Revision) -> bool:
    """Say whether an edit was made since approval, moments ago, and hasn't been put to use."""
    row = opened.row
    if row.approved_version is None or revision.version < row.approved_version:
        return False
    used = row.revisions.filter(version__gt=revision.version, undone=False).exclude(
        kind__in=(*EDITS, Revision.Kind.UNDO, Revision.Kind.PORTRAIT)
    )
    rolled = row.rolls.filter(created_at__gt=revision.created_at)
    return timezone.now() - revision.created_at < MISTAKE_WINDOW and not used.exists() and not rolled.exists()


def _chosen(opened: OpenCharacter, version: int | None, pass_over: bool) -> Revision:
    if version is None:
        revision = last_undoable(opened, with_moves=not pass_over)
    else:
        revision = undoable(opened).filter(version=version).first()
    if revision is None:
        raise Conflict("There is nothing to undo." if version is None else "That isn't yours to undo, or is undone.")
    return revision


def _other_halves(revision: Revision) -> list[Revision]:
    if revision.batch is None:
        return []
    return list(Revision.objects.filter(batch=revision.batch).exclude(pk=revision.pk).order_by("pk"))


def _essence(state: Document, change: Change) -> object:
    """Pick out what must be as the revision left it: the value, or a gear entry less its order and equipping."""
    if change.path[0] != "gear":
        return value_at(state, change.path)
    entry = value_at(state, change.path[:2])
    return entry and entry | {"equipped": False, "order": 0}
