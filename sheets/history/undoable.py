"""Which revision Undo would take back, and what to call it."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from questhall.databases.compiled_queries import ID, USER, CompiledQuery
from rules.wording import number
from sheets.characters.loading import OpenCharacter
from sheets.history.describing import Describer
from sheets.history.revisions import changes_of, seen_changes
from sheets.history.rewinding import rewound
from sheets.models import Revision

EDITS = (Revision.Kind.EDIT, Revision.Kind.RESTORE)
UNDOABLE = (*EDITS, Revision.Kind.ACTION, Revision.Kind.TRADE, Revision.Kind.PORTRAIT)
ONLY_MOVES = Q(kind=Revision.Kind.EDIT, changes__0__0__0="campaign", changes__1__isnull=True)
"""Edits that only joined or left a campaign. Undo never does either, so they have nothing to take back."""
CHANGES_NAMED = 2
_LATEST = CompiledQuery(lambda: _within_reach()[:1])
_LATEST_BUT_MOVES = CompiledQuery(lambda: _within_reach().exclude(ONLY_MOVES)[:1])


@dataclass(frozen=True)
class NextUndo:
    version: int
    words: str


def undoable(opened: OpenCharacter) -> QuerySet[Revision]:
    """Find the user's own revisions that still stand."""
    return _standing(opened.row.pk, opened.user.pk)


def last_undoable(opened: OpenCharacter, *, with_moves: bool = False) -> Revision | None:
    """Find the user's latest revision that stands, leaving out any that would only block earlier ones."""
    return (_LATEST if with_moves else _LATEST_BUT_MOVES).first(id=opened.row.pk, user=opened.user.pk)


def next_undo(opened: OpenCharacter, revision: Revision | None) -> NextUndo | None:
    return NextUndo(revision.version, in_short(opened, revision)) if revision else None


def undone_next(opened: OpenCharacter) -> Revision | None:
    # What an edit has just stored saves its reply a query.
    latest = opened.row.just_stored
    if latest is None or latest.kind not in UNDOABLE or any(path == ("campaign",) for path, _, _ in latest.changes):
        return last_undoable(opened)
    return latest


def in_short(opened: OpenCharacter, revision: Revision) -> str:
    """Say what a revision did, for this user's eyes only: it may quote their private notes."""
    if revision.summary:
        return revision.summary
    changes = [change for change in seen_changes(opened, changes_of(revision)) if change.path != ("campaign",)]
    states = rewound(opened.seen_state, changes), opened.seen_state
    lines = Describer(opened).lines(changes[:CHANGES_NAMED], states, (opened.sheet, opened.sheet))
    more = f" and {number(len(changes) - CHANGES_NAMED)} more" if len(changes) > CHANGES_NAMED else ""
    return ("; ".join(lines) or "An edit") + more


def _standing(character: Any, user: Any) -> QuerySet[Revision]:
    return Revision.objects.filter(character=character, author=user, kind__in=UNDOABLE, undone=False).defer("snapshot")


def _within_reach() -> QuerySet[Revision]:
    recipients = Revision.objects.filter(
        Q(character__owner=USER) | Q(character__table__seats__user=USER),
        batch=OuterRef("batch"),
        kind=Revision.Kind.GIFT,
        character__binned_at=None,
    )
    reachable = _standing(ID, USER).filter(Q(batch=None) | Exists(recipients), passed_over=False, settled=False)
    return reachable.order_by("-version")
