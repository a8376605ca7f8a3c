"""The last step of every write: rows, then the ledger and the revision, then the event."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q
from django.dispatch import Signal
from django.urls import reverse
from django.utils import timezone
from pydantic_core import to_json

from questhall.http.errors import Conflict
from rules.collation import folded, sort_key
from rules.documents import Change, Document, differences, overlaps
from rules.fields import MAX_NUMBER
from rules.game import AnyGame
from rules.play.actors import Report
from rules.validation import Malformed
from sheets.characters.loading import OpenCharacter
from sheets.characters.readers import Notice, tell_readers
from sheets.history.rewinding import SNAPSHOT_EVERY
from sheets.models import MAX_SUMMARY, Character, GearItem, LedgerEntry, Revision
from sheets.news import announce

MAX_CHARACTER_KB = 256
COLUMNS = [field.name for field in Character._meta.concrete_fields if not field.primary_key]

npc_renamed = Signal()
"""Sent with `row` once a bestiary's full build has been stored under a new name."""
words_stored = Signal()
"""Sent with `rows`: characters whose name, story or table may have changed."""


class Record(NamedTuple):
    """How a write goes down in history. The summary is also its reason in the ledger."""

    kind: Revision.Kind
    summary: str = ""
    money: int = 0
    batch: UUID | None = None


Write = tuple[OpenCharacter, Record, list[Change]]
"""A character as it is to be, with the changes that make it so."""


@dataclass(frozen=True)
class Receipt:
    character: OpenCharacter
    report: Report
    stored: bool = True
    """Whether there is a revision to undo."""


def check_size(document: Document, what: str = "A character", most_kb: int = MAX_CHARACTER_KB) -> None:
    if (size := len(to_json(document))) > most_kb * 1024:
        raise Malformed({"": f"{what} can be {most_kb} KB at most; this one would be {size // 1024 + 1} KB."})


def store_patch(before: OpenCharacter, patch: Document, record: Record) -> OpenCharacter:
    """Store a patch that the rules made, with no check of what is earned. Return `before` if nothing changes."""
    return store_patches([(before, patch, record)])[0]


def store_patches(patches: Sequence[tuple[OpenCharacter, Document, Record]]) -> list[OpenCharacter]:
    """Store patches that the rules made for several characters at once."""
    writes = []
    for before, patch, record in patches:
        after = before.patched(patch)
        if (changes := list(differences(before.state, after.state))) or record.money:
            writes.append((after, record, changes))
    stored = {each.row.pk: each for each in store_all(writes)}
    return [stored.get(before.row.pk, before) for before, _, _ in patches]


def store(opened: OpenCharacter, record: Record, changes: list[Change]) -> OpenCharacter:
    return store_all([(opened, record, changes)])[0]


def store_all(writes: Sequence[Write]) -> list[OpenCharacter]:
    """Store a revision of each of these characters. The number of queries doesn't grow with theirs."""
    for opened, record, _ in writes:
        _check(opened, record)
    stored, notices, lines, revisions = [], [], [], []
    tables_before = [opened.row.table_id for opened, _, _ in writes]
    for opened, record, changes in writes:
        row, summary, created = opened.row, record.summary[:MAX_SUMMARY], record.kind == Revision.Kind.CREATE
        notices.append(Notice(row, row.table_id, row.is_npc, created))
        row.kept_homebrew = opened.kept_homebrew
        _note_standing(opened)
        fill_row(row, opened.state, opened.game)
        row.version += 1
        if record.money:
            lines.append(LedgerEntry(character=row, amount=record.money, reason=summary, author=opened.user))
        row.just_stored = Revision(
            character=row,
            version=row.version,
            author=opened.user,
            changes=changes,
            snapshot=opened.state if row.version % SNAPSHOT_EVERY == 0 else None,
            **record._replace(summary="" if created else summary)._asdict(),
        )
        revisions.append(row.just_stored)
        stored.append(replace(opened, money=opened.money + record.money) if record.money else opened)
    # Every row exists, so this only updates. It is many times quicker than `bulk_update`.
    Character.objects.bulk_create(
        [each.row for each in stored], update_conflicts=True, unique_fields=["id"], update_fields=COLUMNS
    )
    _store_gear(writes)
    LedgerEntry.objects.bulk_create(lines)
    Revision.objects.bulk_create(revisions)
    for opened in stored:
        opened.keep()
    if rewritten := [
        write[0].row for write, table in zip(writes, tables_before, strict=True) if _rewrites(write, table)
    ]:
        words_stored.send(Character, rows=rewritten)
    tell_readers(notices)
    for opened, _, changes in writes:
        if opened.row.is_npc and any(change.path == ("name",) for change in changes):
            npc_renamed.send(Character, row=opened.row)
    return stored


def _rewrites(write: Write, table_before: UUID | None) -> bool:
    opened, record, changes = write
    if opened.row.table_id != table_before:
        return True
    is_new = record.kind in (Revision.Kind.CREATE, Revision.Kind.UNBIN)
    worded = (overlaps(change.path, path) for change in changes for path in (("name",), ("build", "story")))
    return table_before is not None and (is_new or any(worded))


def fill_row(row: Character, state: Document, game: AnyGame) -> None:
    """Set the columns that come from a character's state. It makes no query."""
    row.name, row.folded_name, row.sort_name = state["name"], folded(state["name"]), sort_key(state["name"])
    row.status, row.build, row.play = state["status"], state["build"], state["play"]
    row.format_version = game.format_version


def refuse_if_archived(opened: OpenCharacter) -> None:
    if opened.table and opened.table.archived:
        raise Conflict(
            f"{opened.table.name} is archived, so {opened.row.name} can't be changed. "
            "The character's owner can still copy it, export it, or take it out of the campaign."
        )


def _check(opened: OpenCharacter, record: Record) -> None:
    # A character has to come out of the bin before it can leave an archived campaign.
    if record.kind != Revision.Kind.UNBIN:
        refuse_if_archived(opened)
    name = opened.content.name
    check_size(opened.state, f"{name}'s sheet")
    if record.money > 0 and opened.money + record.money > MAX_NUMBER:
        raise Malformed({"money": f"{name} can hold {opened.playbook.money(MAX_NUMBER)} at most."})


def _note_standing(opened: OpenCharacter) -> None:
    """End all that a GM had granted, when the character moves to or from a table."""
    row, table, name = opened.row, opened.table, opened.content.name
    link = reverse("sheet", args=[row.pk])
    if row.table_id != (table.pk if table else None):
        if row.table_id and not row.is_npc:
            announce(row.table_id, f"{name} left the party.")
        if table and not row.is_npc:
            announce(table.pk, f"{name} joined the party.", link)
        row.table, row.seated_at = table, timezone.now() if table else None
        row.approved_at, row.approved_version, row.review_comment, row.waivers = None, None, "", {}
        row.sent_back_version = None
        row.is_npc = row.is_npc and table is not None
    elif table and (row.status, opened.status) == ("draft", "ready") and not (row.approved_at or row.is_npc):
        announce(table.pk, f"{name} is ready for review.", f"{link}?tab=review")


def _store_gear(writes: Sequence[Write]) -> None:
    held, removed = [], defaultdict(list)
    for opened, record, changes in writes:
        gear, row = opened.state["gear"], opened.row
        changed = {change.path[1] for change in changes if change.path[0] == "gear"}
        keys = gear.keys() if record.kind == Revision.Kind.CREATE else changed & gear.keys()
        held += [GearItem(character=row, key=key, entry=gear[key]) for key in keys]
        if gone := frozenset(changed - gear.keys()):
            removed[gone].append(row.pk)
    if removed:
        rows = (Q(character__in=characters, key__in=keys) for keys, characters in removed.items())
        GearItem.objects.filter(reduce(or_, rows)).delete()
    GearItem.objects.bulk_create(
        held, update_conflicts=True, unique_fields=["character", "key"], update_fields=["entry"]
    )
