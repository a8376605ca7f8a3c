"""Decides which character each file is. The id inside it says so, and its name only tells a copy from the original."""

from collections.abc import Collection, Mapping
from uuid import uuid4

from questhall.sync.folder import File
from questhall.sync.patches import edits
from questhall.sync.state import Record


def match(
    files: list[File], unreadable: Collection[str], records: Mapping[str, Record]
) -> tuple[dict[str, File], list[File]]:
    """Gives the files by character id, and those that are new characters."""

    def likeness(file: File) -> tuple[bool, bool, int]:
        record = records.get(file.document.get("id", ""))
        base = record.base_of(file.document) if record else None
        unedited = base is not None and not edits(base.file, file.document)
        return record is not None and record.file == file.name, unedited, -len(file.name)

    known: dict[str, File] = {}
    new = []
    for file in sorted(files, key=likeness, reverse=True):
        key = file.document.get("id")
        if not key or key in known or (key in records and records[key].file in unreadable):
            new.append(file)
        else:
            known[key] = file
    return known, new


def with_new_id(file: File) -> File:
    """Write an id into a new file before anything is sent, so that a retry makes no second character."""
    # As on the site, a copy is a draft outside any campaign.
    dropped = ("id", "version", "status", "campaign") if file.document.get("id") else ("id", "version")
    return file.rewrite(
        {"id": str(uuid4())} | {key: value for key, value in file.document.items() if key not in dropped}
    )
