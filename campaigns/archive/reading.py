"""Splits an archive's file into records, and gives them ids of their own. One record is parsed at a time."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import IO, Any
from uuid import UUID, uuid4

from campaigns.archive.records import ARCHIVE_VERSION, BINNABLE, MAX_RECORDS, SECTIONS, Heading
from questhall.http.bodies import json_value
from questhall.http.errors import TooLarge
from questhall.http.json_files import MAX_ENTRY_VALUES, Entry, read_fields
from rules.documents import Path, dotted
from rules.validation import Malformed, ModelT, parse

UUID_TEXT = re.compile(rb"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
NUL = re.compile(rb"(?<!\\)(?:\\\\)*+\\u0000")
NOT_AN_ARCHIVE = "This isn't a campaign's archive. A character is imported under Characters."


class ArchiveFile:
    def __init__(self, file: IO[bytes]) -> None:
        self.size = 0
        self.section_of: dict[UUID, str] = {}
        """Where each new id is defined. A binned part counts as in its own section."""
        self._lists: dict[str, list[bytes]] = {}
        self._revisions: defaultdict[str, list[int]] = defaultdict(list)
        # Ids stand in plans, shares and links too. New ones let an archive be imported beside its original.
        self._new_ids: dict[bytes, bytes] = {}
        self._count = 0
        texts = {}
        for name, field in read_fields(file):
            if isinstance(field, Entry):
                texts[name] = self._keep(field)
            else:
                self._lists[name] = [self._note(name, place, entry) for place, entry in enumerate(field)]
            if len(texts) + len(self._lists) > 2 * len(SECTIONS):
                raise Malformed({"format": NOT_AN_ARCHIVE})
        self.heading = self._heading(texts)

    def places(self, section: str) -> range:
        return range(len(self._lists.get(section, ())))

    def take_revisions_of(self, character_id: UUID) -> list[int]:
        """Hand over the places of a character's revisions in the archive's list, oldest first."""
        return self._revisions.pop(str(character_id), [])

    def stray_revisions(self) -> Iterator[int]:
        return (places[0] for places in self._revisions.values())

    def record(self, model: type[ModelT], section: str, place: int) -> ModelT:
        path = section, str(place)
        return parse(model, self._value(self._lists[section][place], path), path)

    def _keep(self, entry: Entry) -> bytes:
        self._count += 1
        if self._count > MAX_RECORDS:
            raise TooLarge(f"A campaign archive can hold {MAX_RECORDS:,} entries at most.")
        text = entry.text.encode()
        self.size += len(text)
        return text

    def _note(self, section: str, place: int, entry: Entry) -> bytes:
        record = entry.value if isinstance(entry.value, dict) else {}
        if section == "revisions":
            self._revisions[self._new_id(record.get("character_id"))].append(place)
            self._new_id(record.get("batch"))
        elif section in SECTIONS and "id" in record:
            key = UUID(self._new_id(record["id"]) or "0" * 32)
            if not key.int:
                raise Malformed({f"{section}.{place}.id": "Must be a UUID, in lower case and with its hyphens."})
            if key in self.section_of:
                raise Malformed({f"{section}.{place}.id": "Another entry has this id."})
            self.section_of[key] = BINNABLE.get(str(record.get("type")), section) if section == "bin" else section
        return self._keep(entry)

    def _new_id(self, old: Any) -> str:
        """Give the id that replaces an old one, or an empty string if that isn't an id."""
        text = old.encode(errors="replace") if isinstance(old, str) else b""
        if text not in self._new_ids and UUID_TEXT.fullmatch(text):
            self._new_ids[text] = str(uuid4()).encode()
        return self._new_ids.get(text, b"").decode()

    def _value(self, text: bytes, path: Path) -> Any:
        if b"\\u0000" in text and NUL.search(text):
            raise Malformed({"": f"Text can't contain the NUL character, and {dotted(path)} does."})
        return json_value(UUID_TEXT.sub(lambda found: self._new_ids.get(found[0], found[0]), text), MAX_ENTRY_VALUES)

    def _heading(self, texts: dict[str, bytes]) -> Heading:
        if json_value(texts.get("format", "null")) != "questhall-campaign":
            raise Malformed({"format": NOT_AN_ARCHIVE})
        version = json_value(texts.get("format_version", "null"))
        if isinstance(version, int) and version > ARCHIVE_VERSION:
            message = "This archive comes from a newer Questhall. Upgrade this one to import it."
            raise Malformed({"format_version": message})
        for name, section in SECTIONS.items():
            if name in texts or (section.required and name not in self._lists):
                raise Malformed({name: "Must be a list."})
            if len(self.places(name)) > section.most:
                raise Malformed({name: f"Must have at most {section.most:,} entries."})
        if unknown := (texts.keys() - Heading.model_fields.keys()) | (self._lists.keys() - SECTIONS.keys()):
            raise Malformed({min(unknown)[:100].encode(errors="replace").decode(): "There is no such field."})
        return parse(Heading, {name: self._value(text, (name,)) for name, text in texts.items()})
