"""History to read: revisions grouped into bursts, and the difference between any two versions."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import islice
from typing import NamedTuple

from django.db.models import QuerySet

from rules.documents import Document, differences
from rules.options import stat_changes
from rules.sheet import Sheet
from sheets.characters.loading import OpenCharacter
from sheets.history.describing import MOVES, Describer, budget_changes
from sheets.history.revisions import seen_state_at
from sheets.history.rewinding import newest_first, rewound, state_at
from sheets.history.undoable import UNDOABLE
from sheets.models import Revision
from sheets.roles import as_seen_by

BURST_GAP = timedelta(minutes=2)
BURSTS_A_PAGE = 15
REVISIONS_A_PAGE = 300
REVISIONS_SEARCHED = 2000
MOST_LINES = 100
PLAY = (Revision.Kind.ACTION, Revision.Kind.BATTLE)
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


class Version(NamedTuple):
    """A state as the user may see it, with its sheet under today's rules."""

    state: Document
    sheet: Sheet


def timeline(
    opened: OpenCharacter, until: int | None = None, *, after: int = 0, with_actions: bool = True
) -> list[Burst]:
    """List one page of history, newest first, from version `until` back to the one after `after`."""
    until = min(until or opened.row.version, opened.row.version)
    revisions = opened.row.revisions.filter(version__lte=until, version__gt=after)
    groups = _page_of_groups(revisions, () if with_actions else PLAY)
    if not groups:
        return []
    state, describer, bursts = state_at(opened, until), Describer(opened), []
    stored_changes = newest_first(revisions.filter(version__gte=groups[-1][-1].version), "changes")
    later: Version | None = None
    for group in groups:
        left_by_group = state
        for (changes,) in islice(stored_changes, len(group)):
            state = rewound(state, changes)
        if not with_actions and group[0].kind in PLAY:
            later = None
            continue
        old, new = _version(opened, state), later or _version(opened, left_by_group)
        changed = islice(differences(old.state, new.state), MOST_LINES)
        lines = describer.lines(changed, (old.state, new.state), (old.sheet, new.sheet))
        bursts.append(_burst(opened, group, lines, budget_changes(old.sheet, new.sheet)))
        later = old
    return bursts


def compare(opened: OpenCharacter, old: int, new: int, *, with_play: bool = True) -> Comparison:
    """Compare two versions, both evaluated under today's rules."""
    states = seen_state_at(opened, old), seen_state_at(opened, new)
    if not with_play:
        states = states[0] | {"play": states[1]["play"]}, states[1]
    return compare_states(opened, *(Version(state, _sheet(opened, state)) for state in states))


def version_at(opened: OpenCharacter, number: int) -> Version:
    state = seen_state_at(opened, number)
    return Version(state, _sheet(opened, state))


def compare_states(opened: OpenCharacter, old: Version, new: Version) -> Comparison:
    states, sheets = (old.state, new.state), (old.sheet, new.sheet)
    changes = Describer(opened).lines(differences(*states), states, sheets)
    return Comparison(changes, budget_changes(*sheets), stat_changes(sheets[0].stats, sheets[1].stats))


def _version(opened: OpenCharacter, state: Document) -> Version:
    content = opened.parse(as_seen_by(opened.role, opened.game, state))
    return Version(state | content.document(), opened.game.evaluate(content, opened.ruleset))


def _page_of_groups(revisions: QuerySet[Revision], unlisted: Collection[str]) -> list[list[Revision]]:
    """Group one page's revisions, without their changes. Those of an `unlisted` kind come too, but take no room."""
    recent = revisions.select_related("author").defer("changes", "snapshot").order_by("-version")
    taken, room = [], REVISIONS_A_PAGE
    for revision in recent[: REVISIONS_SEARCHED if unlisted else REVISIONS_A_PAGE]:
        taken.append(revision)
        if revision.kind not in unlisted and (room := room - 1) == 0:
            break
    groups = _grouped(taken)
    ends = [place for place, group in enumerate(groups, 1) if group[0].kind not in unlisted][:BURSTS_A_PAGE]
    return groups[: ends[-1]] if ends else []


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
    mine = last.author_id == opened.user.pk and opened.may_edit
    only_moved = len(lines) == 1 and lines[0] in MOVES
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
        can_undo=mine and len(group) == 1 and last.kind in UNDOABLE and not last.undone and not only_moved,
    )
