"""Follows items through the sheets' histories, whatever they are called now and whoever they were given to.

A gear id alone won't do, as a new entry can take the id of one that has gone.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import groupby
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Q

from sheets.models import Character, Revision

# It searches the JSON as text, so it also finds a few revisions that only mention the word.
TOUCHES_GEAR = Q(changes__icontains='"gear"')


class Stack(NamedTuple):
    """One gear entry on one sheet."""

    character: UUID
    gear: str


class Lot(NamedTuple):
    """Some items, and the stack that they were put on."""

    stack: Stack
    quantity: int


class StackChange(NamedTuple):
    """A change to one gear entry. Its quantity is None while the entry doesn't exist."""

    stack: Stack
    before: int | None
    after: int | None

    @property
    def rise(self) -> int:
        return (self.after or 0) - (self.before or 0)


def follow(campaign_id: UUID, lots: Sequence[Lot], since: datetime) -> list[dict[Stack, int]]:
    """Find the stacks that may hold each lot now, with the most that each may hold.

    The items of one stack are alike, so a gift from it may have carried any of them.
    """
    held: defaultdict[Stack, Counter[int]] = defaultdict(Counter)
    for index, lot in enumerate(lots):
        held[lot.stack][index] = lot.quantity
    # An entry whose sale was undone later was away for a while, and another may have had its id meanwhile.
    away: dict[Stack, Counter[int]] = {}
    for changes, is_gift in _steps(campaign_id, since) if lots else ():
        sources = [change for change in changes if is_gift and change.rise < 0]
        given = Counter({index: min(most, -each.rise) for each in sources for index, most in held[each.stack].items()})
        for change in changes:
            if change.before is None:
                away[change.stack] = held.pop(change.stack, Counter())
            elif change.after is None:
                held[change.stack] = away.pop(change.stack, Counter())
            if change.rise > 0:
                held[change.stack] += given
    places: list[dict[Stack, int]] = [{} for _ in lots]
    for stack, amounts in held.items():
        for index, most in amounts.items():
            places[index][stack] = most
    return places


def _steps(campaign_id: UUID, since: datetime) -> Iterator[tuple[list[StackChange], bool]]:
    """List the changes to gear, each with whether it was a gift. Undone changes and their undoing are left out."""
    recent = Revision.objects.filter(created_at__gt=since, undone=False)
    gifts = recent.filter(character__table=campaign_id, batch__isnull=False).values("batch")
    # An item may have passed through the hands of someone who has left since.
    partners = Revision.objects.filter(batch__in=gifts).values_list("character", flat=True).distinct()
    characters = {*partners, *Character.objects.filter(table=campaign_id).values_list("pk", flat=True)}
    revisions = recent.filter(TOUCHES_GEAR, character__in=characters).exclude(kind=Revision.Kind.UNDO)
    rows = revisions.order_by("created_at", "pk").values_list("batch", "pk", "kind", "character", "changes", named=True)
    for _, group in groupby(rows.iterator(100), lambda row: row.pk if _is_stash_move(row) else row.batch or row.pk):
        step = list(group)
        changes = [change for row in step for change in _stack_changes(row.character, row.changes)]
        if step[0].batch and _is_stash_move(step[0]):
            # It is a gift to or from the stash. Only the rise counts, so the stash's quantities are made up.
            changes.append(StackChange(Stack(step[0].batch, "stash"), 0, -sum(each.rise for each in changes)))
        yield changes, step[0].batch is not None


def _is_stash_move(row: Any) -> bool:
    return row.batch is not None and row.kind == Revision.Kind.OTHER


def _stack_changes(character: UUID, changes: Iterable[Any]) -> Iterator[StackChange]:
    for path, before, after in changes:
        match path:
            case ["gear", gear]:
                quantities = (None if entry is None else entry.get("quantity", 1) for entry in (before, after))
                yield StackChange(Stack(character, gear), *quantities)
            case ["gear", gear, "quantity"]:
                yield StackChange(Stack(character, gear), before or 0, after or 0)
