"""The last step of every write: rows, then the ledger and the revision, then the event."""

from dataclasses import dataclass, replace
from typing import NamedTuple
from uuid import UUID

from django.urls import reverse
from django.utils import timezone
from pydantic_core import to_json

from rules.documents import Change, Document, differences
from rules.fields import MAX_NUMBER
from rules.play.actors import Report
from rules.validation import Malformed
from sheets.loading import OpenCharacter
from sheets.models import MAX_SUMMARY, Character, GearItem, Revision
from sheets.news import announce
from sheets.readers import tell_readers

MAX_CHARACTER_KB = 256


class Record(NamedTuple):
    """How a write goes down in history. The summary is also its reason in the ledger."""

    kind: Revision.Kind
    summary: str = ""
    money: int = 0
    batch: UUID | None = None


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
    """For a patch that the rules made, which needs no check of what is earned. Gives `before` if nothing changes."""
    after = before.patched(patch)
    changes = list(differences(before.state, after.state))
    return store(after, record, changes) if changes or record.money else before


def store(opened: OpenCharacter, record: Record, changes: list[Change]) -> OpenCharacter:
    row, state, summary = opened.row, opened.state, record.summary[:MAX_SUMMARY]
    check_size(state)
    left, was_npc = row.table_id, row.is_npc
    _note_standing(opened)
    row.name, row.folded_name, row.status = state["name"], state["name"].casefold(), opened.status
    row.build, row.play, row.format_version = state["build"], state["play"], opened.game.format_version
    row.version += 1
    row.save()
    created = record.kind == Revision.Kind.CREATE
    _store_gear(
        row, state["gear"], set(state["gear"]) if created else {c.path[1] for c in changes if c.path[0] == "gear"}
    )
    if record.money:
        if record.money > 0 and opened.money + record.money > MAX_NUMBER:
            raise Malformed({"money": f"A character can hold {opened.playbook.money(MAX_NUMBER)} at most."})
        row.ledger.create(amount=record.money, reason=summary, author=opened.user)
        opened = replace(opened, money=opened.money + record.money)
    row.just_stored = Revision.objects.create(
        character=row,
        version=row.version,
        author=opened.user,
        changes=changes,
        **record._replace(summary="" if created else summary)._asdict(),
    )
    tell_readers(row, left, was_npc=was_npc, created=created)
    return opened


def _note_standing(opened: OpenCharacter) -> None:
    """A move to or from a table ends all that its GM had granted."""
    row, table, name = opened.row, opened.table, opened.content.name
    link = reverse("sheet", args=[row.pk])
    if row.table_id != (table.pk if table else None):
        if row.table_id and not row.is_npc:
            announce(row.table_id, f"{name} left the party.")
        if table and not row.is_npc:
            announce(table.pk, f"{name} joined the party.", link)
        row.table, row.seated_at = table, timezone.now() if table else None
        row.approved_at, row.approved_version, row.review_comment, row.waivers = None, None, "", {}
        row.is_npc = row.is_npc and table is not None
    elif table and (row.status, opened.status) == ("draft", "ready") and not (row.approved_at or row.is_npc):
        announce(table.pk, f"{name} is ready for review.", f"{link}?tab=review")


def _store_gear(row: Character, gear: Document, changed: set[str]) -> None:
    if removed := changed - gear.keys():
        row.gear.filter(key__in=removed).delete()
    GearItem.objects.bulk_create(
        [GearItem(character=row, key=key, entry=gear[key]) for key in changed & gear.keys()],
        update_conflicts=True,
        unique_fields=["character", "key"],
        update_fields=["entry"],
    )
