"""History to read: revisions grouped into bursts, and the difference between any two versions."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from rules.documents import Document, differences, with_values
from rules.options import stat_changes
from rules.sheet import Sheet
from sheets.describing import Describer, budget_changes
from sheets.history import UNDOABLE, changes_of, seen_changes, seen_state_at
from sheets.loading import OpenCharacter
from sheets.models import Revision

BURST_GAP = timedelta(minutes=2)
BURSTS_A_PAGE = 15
REVISIONS_A_PAGE = 300
MOST_LINES = 100
TITLES: dict[str, str] = {
    Revision.Kind.CREATE: "Created",
    Revision.Kind.UNDO: "Undid an edit",
    Revision.Kind.BIN: "Moved to the bin",
    Revision.Kind.UNBIN: "Restored from the bin",
}


@dataclass(frozen=True)
class Burst:
    """Revisions `first` to `version`, by one author, with their net effect."""

    first: int
    version: int
    kind: str
    title: str
    author: str | None
    created_at: datetime
    changes: list[str]
    costs: list[str]
    money: int
    undone: bool
    can_undo: bool


@dataclass(frozen=True)
class Comparison:
    changes: list[str]
    costs: list[str]
    numbers: list[str]


def timeline(
    opened: OpenCharacter, until: int | None = None, *, after: int = 0, with_actions: bool = True
) -> list[Burst]:
    """One page, newest first, from version `until` back to the one after `after`."""
    until = min(until or opened.row.version, opened.row.version)
    revisions = (
        opened.row.revisions.filter(version__lte=until, version__gt=after).select_related("author").order_by("-version")
    )
    describer, bursts = Describer(opened), []
    new = seen_state_at(opened, until)
    new_sheet: Sheet | None = None
    for group in _grouped(list(revisions[: REVISIONS_A_PAGE if with_actions else None])):
        undoing = (change for revision in group for change in seen_changes(opened, changes_of(revision)))
        old = with_values(new, ((change.path, change.before) for change in undoing))
        if not with_actions and group[0].kind in (Revision.Kind.ACTION, Revision.Kind.BATTLE):
            new, new_sheet = old, None
            continue
        old = opened.normalised(old)
        sheets = _sheet(opened, old), new_sheet or _sheet(opened, new)
        lines = describer.lines(list(differences(old, new))[:MOST_LINES], (old, new), sheets)
        bursts.append(_burst(opened, group, lines, budget_changes(*sheets)))
        new, new_sheet = old, sheets[0]
        if len(bursts) == BURSTS_A_PAGE:
            break
    return bursts


def compare(opened: OpenCharacter, old: int, new: int, *, with_play: bool = True) -> Comparison:
    """Both versions are evaluated under today's rules."""
    states = seen_state_at(opened, old), seen_state_at(opened, new)
    if not with_play:
        states = states[0] | {"play": states[1]["play"]}, states[1]
    sheets = _sheet(opened, states[0]), _sheet(opened, states[1])
    changes = Describer(opened).lines(differences(*states), states, sheets)
    return Comparison(changes, budget_changes(*sheets), stat_changes(sheets[0].stats, sheets[1].stats))


def _sheet(opened: OpenCharacter, state: Document) -> Sheet:
    return opened.game.evaluate(opened.parse(state), opened.ruleset)


def _grouped(revisions: list[Revision]) -> list[list[Revision]]:
    groups: list[list[Revision]] = []
    for revision in revisions:
        later = groups[-1][-1] if groups else None
        if (
            later
            and revision.kind == later.kind == Revision.Kind.EDIT
            and (revision.author_id, revision.imported_author) == (later.author_id, later.imported_author)
            and later.created_at - revision.created_at <= BURST_GAP
        ):
            groups[-1].append(revision)
        else:
            groups.append([revision])
    return groups


def _burst(opened: OpenCharacter, group: list[Revision], lines: list[str], costs: list[str]) -> Burst:
    last = group[0]
    edits = "Edited" if len(group) == 1 else f"{len(group)} edits"
    mine = last.author_id == opened.user.pk and opened.role.may_edit
    return Burst(
        first=group[-1].version,
        version=last.version,
        kind=last.kind,
        title=last.summary or TITLES.get(last.kind, edits),
        author=last.author_name,
        created_at=last.created_at,
        changes=lines,
        costs=costs,
        money=last.money,
        undone=all(revision.undone for revision in group),
        can_undo=mine and len(group) == 1 and last.kind in UNDOABLE and not last.undone,
    )
