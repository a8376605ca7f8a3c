"""Each sheet's revisions, into an archive and out of one."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from pydantic import ConfigDict, TypeAdapter

from campaigns.archive.checking import inside
from campaigns.archive.reading import ArchiveFile
from campaigns.archive.records import RevisionRecord
from campaigns.archive.room import Room
from questhall.http.json_files import encoded
from rules.documents import differences
from rules.fields import Key
from rules.schema import type_at
from rules.validation import Malformed, explained
from sheets.characters.loading import OpenCharacter
from sheets.characters.shapes import Id, Status
from sheets.characters.storing import check_size
from sheets.history.revisions import changes_of, seen_changes, seen_state_at
from sheets.history.rewinding import SNAPSHOT_EVERY, rewound
from sheets.models import BY_ITS_PLAYER, Revision

# What revisions track beside a character's content.
TRACKED: dict[tuple[str, ...], Any] = {("status",): Status, ("campaign",): Id, ("portrait",): Key}
CHANGES_BETWEEN_CHECKS = 1000


def revision_record(opened: OpenCharacter, revision: Revision) -> bytes:
    """Write a revision for the archive, with only what the exporting user may see."""
    same = ("character_id", "version", "kind", "summary", "money", "batch", "undone", "created_at")
    return encoded(
        {name: getattr(revision, name) for name in same}
        | {
            "author": revision.author_name,
            "by_player": revision.imported_from_player or revision.author_id == opened.row.owner_id,
            "changes": seen_changes(opened, changes_of(revision)),
        }
    )


def newest_revisions(opened: OpenCharacter, room: Room) -> list[bytes]:
    """Write as many revisions as fit, oldest first. Unreviewed ones that don't fit are folded into one."""
    row = opened.row
    revisions = row.revisions.select_related("author").defer("snapshot").order_by("-version")
    kept = room.fill(revision_record(opened, revision) for revision in revisions.iterator(25))
    reviewed = row.approved_version or row.sent_back_version
    if reviewed and (last := revisions.filter(version__gt=reviewed)[len(kept) :].first()):
        changes = differences(seen_state_at(opened, reviewed), seen_state_at(opened, last.version))
        folded = Revision(character=row, version=last.version, kind=Revision.Kind.EDIT, created_at=last.created_at)
        folded.summary, folded.changes = "Earlier changes", list(changes)
        edits = revisions.filter(BY_ITS_PLAYER, kind=Revision.Kind.EDIT, version__range=(reviewed, last.version))
        folded.imported_from_player = edits.exists()
        kept.append(revision_record(opened, folded))
    return kept[::-1]


def read_revisions(archive: ArchiveFile, opened: OpenCharacter) -> Iterator[Revision]:
    """Read revisions, newest first, rewinding the character to check that its history can be shown."""
    state, later, unchecked = opened.state, opened.row.version + 1, 0
    places = archive.take_revisions_of(opened.row.pk)
    for count, place in enumerate(reversed(places), 1):
        record = archive.record(RevisionRecord, "revisions", place)
        fields = record.model_dump(exclude={"author", "by_player", "changes"})
        yield Revision(
            **fields,
            changes=record.changes,
            imported_author=record.author or "",
            imported_from_player=record.by_player,
            snapshot=None if count % SNAPSHOT_EVERY else state,
        )
        with inside("revisions", str(place)):
            if record.version >= later:
                raise Malformed({"version": "A character's versions must rise, up to the one that it is at."})
            _check_types(opened, record.changes)
            state, later, unchecked = rewound(state, record.changes), record.version, unchecked + len(record.changes)
            if unchecked >= CHANGES_BETWEEN_CHECKS or (unchecked and count == len(places)):
                check_size(opened.parse(state).document())
                unchecked = 0


def _check_types(opened: OpenCharacter, changes: Iterable[tuple[list[str], Any, Any]]) -> None:
    for steps, before, after in changes:
        path = tuple(steps)
        annotation = TRACKED.get(path) or type_at(opened.game.character_model, path)
        # Only an entry or a field can come and go: the parts of a character are always there.
        lasting = len(path) == 1 and path not in (("campaign",), ("portrait",))
        if annotation is None or (lasting and None in (before, after)):
            raise Malformed({"changes": f"A character can't change so at {'.'.join(path[:5])}."})
        with explained(("changes", *path)):
            _validator(annotation).validate_python([value for value in (before, after) if value is not None])


@cache
def _validator(annotation: Any) -> TypeAdapter[Any]:
    return TypeAdapter(list[annotation], config=ConfigDict(strict=True))
