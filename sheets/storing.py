"""The last step of every write: rows, then the revision, then the event."""

from pydantic_core import to_json

from questhall.live.publishing import publish
from rules.documents import Change, Document
from rules.validation import Malformed
from sheets.loading import OpenCharacter
from sheets.models import Character, GearItem, Revision

MAX_CHARACTER_BYTES = 256 * 1024


def check_size(document: Document) -> None:
    if (size := len(to_json(document))) > MAX_CHARACTER_BYTES:
        raise Malformed({"": f"A character can be 256 KB at most; this one would be {size // 1024 + 1} KB."})


def store(opened: OpenCharacter, kind: Revision.Kind, changes: list[Change]) -> OpenCharacter:
    row, state = opened.row, opened.state
    check_size(state)
    if row.table != opened.table:
        row.table, row.approved_at = opened.table, None
    row.name, row.folded_name, row.status = state["name"], state["name"].casefold(), opened.status
    row.build, row.play, row.format_version = state["build"], state["play"], opened.game.format_version
    row.version += 1
    row.save()
    created = kind == Revision.Kind.CREATE
    _store_gear(
        row, state["gear"], set(state["gear"]) if created else {c.path[1] for c in changes if c.path[0] == "gear"}
    )
    Revision.objects.create(character=row, version=row.version, kind=kind, author=opened.user, changes=changes)
    publish("character", row.id, row.version, row.table_id)
    return opened


def _store_gear(row: Character, gear: Document, changed: set[str]) -> None:
    if removed := changed - gear.keys():
        row.gear.filter(key__in=removed).delete()
    GearItem.objects.bulk_create(
        [GearItem(character=row, key=key, entry=gear[key]) for key in changed & gear.keys()],
        update_conflicts=True,
        unique_fields=["character", "key"],
        update_fields=["entry"],
    )
