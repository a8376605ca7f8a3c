"""Brings one character and its file into step. Each step is saved first, so that the next run can finish it."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

from questhall.sync import folder
from questhall.sync.documents import editable
from questhall.sync.errors import Problem
from questhall.sync.folder import File
from questhall.sync.patches import edits, overruling_patch, unseen_conflicts, whole_patch
from questhall.sync.report import Report
from questhall.sync.server import Refused, Server
from questhall.sync.state import Base, Record, State, Write
from rules.documents import Document, merge, patch_of

AS_NEW = 'To make a new character of it, remove its "id" line'


@dataclass(frozen=True)
class Exchange:
    folder: Path
    server: Server
    state: State
    report: Report

    def finish_write(self, record: Record) -> None:
        """Send an earlier run's unanswered write again. If it is refused, the file as it is now gets its own turn."""
        if record.unanswered:
            with suppress(Refused):
                self._deliver(record, record.unanswered)

    def fetch(self, record: Record) -> None:
        """Write the file of a character that has none."""
        record.file, record.held = "", False
        current = None if record.gone else self.server.read(record.id)
        if current is None:
            self.state.forget(record)
            return
        self._expect(record, current)
        record.file = folder.add(self.folder, current)
        self.state.save(record)
        self.report.did(record.file, "fetched")

    def sync(self, record: Record, file: File, *, keep_mine: bool = False) -> None:
        if (record.file, record.held) != (file.name, False):
            record.file, record.held = file.name, False
            self.state.save(record)
        try:
            current = None if record.gone else self._push(record, file, keep_mine)
        except Refused as refusal:
            # A 404 can also be about the campaign that the file names.
            if refusal.status != 404 or not record.bases or self.server.read(record.id):
                raise
            current = None
        if current and current["version"] < record.latest:
            current = self.server.read(record.id)
        if current is None:
            self._let_go(record, file)
        elif current != file.document:
            self._expect(record, current)
            file.rewrite(current)
            self.report.did(file.name, f"now at version {current['version']}")

    def _push(self, record: Record, file: File, keep_mine: bool) -> Document | None:
        """Sends what the server lacks. Gives the character, or None if it is gone."""
        mine, base = file.document, record.base_of(file.document)
        if base is None:
            return self._push_without_base(record, file, keep_mine)
        _refuse_another_game(mine, base.server)
        changes = edits(base.file, mine)
        if not changes:
            return base.server
        if keep_mine:
            current = self.server.read(record.id)
            return current and self._patch(record, file, overruling_patch(current, mine, changes), current["version"])
        if conflicts := unseen_conflicts(base, changes):
            raise _conflict(conflicts)
        return self._patch(record, file, patch_of(changes), base.server["version"])

    def _push_without_base(self, record: Record, file: File, keep_mine: bool) -> Document | None:
        """Send a file whose version isn't on record: it is new, or old, or from another folder."""
        mine, current = file.document, self.server.read(record.id)
        version = mine.get("version")
        if current is None and record.bases:
            return None
        if current is None and version:
            self.state.forget(record)
            raise Problem(f"This character was deleted, or isn't one that you can see on this server. {AS_NEW}.")
        if current is None:
            body = {"id": record.id, "system": mine["system"], **editable(mine)}
            return self._write(record, file, "POST", "characters/", body)
        _refuse_another_game(mine, current)
        changes = edits(current, mine if version else merge(current, mine))
        if not changes:
            self._expect(record, current)
            return current
        if keep_mine:
            return self._patch(record, file, patch_of(changes), current["version"])
        if not version or version > current["version"]:
            # There is no telling which side changed what.
            raise _conflict([{"path": ".".join(path), "yours": new, "theirs": old} for path, old, new in changes])
        return self._patch(record, file, whole_patch(current, mine), version)

    def _patch(self, record: Record, file: File, patch: Document, version: int) -> Document:
        return self._write(record, file, "PATCH", f"characters/{record.id}/", patch | {"base_version": version})

    def _write(self, record: Record, file: File, method: str, route: str, body: Document) -> Document:
        record.unanswered = Write(method=method, route=route, body=body, key=str(uuid4()), file=file.document)
        self.state.save(record)
        return self._deliver(record, record.unanswered)

    def _deliver(self, record: Record, write: Write) -> Document:
        try:
            character = self.server.send(write)
        except Refused:
            record.unanswered = None
            self.state.save(record)
            raise
        record.remember(write.file.get("version") or 0, Base(file=write.file, server=character))
        record.unanswered = None
        self.state.save(record)
        self.report.did(record.file, "created" if write.method == "POST" else "sent")
        return character

    def _expect(self, record: Record, character: Document) -> None:
        """Record a version before the file is given it."""
        record.remember(character["version"], Base(file=character, server=character))
        self.state.save(record)

    def _let_go(self, record: Record, file: File) -> None:
        base = record.base_of(file.document)
        news = "deleted on the server, or no longer yours to see"
        if base and not edits(base.file, file.document):
            file.remove()
            self.report.did(file.name, f"removed, as it was {news}")
        else:
            advice = f"Your unsent edits are in {folder.set_aside(file.path)}.\n{AS_NEW} and move it back."
            self.report.problem(file.name, f"It was {news}. {advice}")
        self.state.forget(record)


def _refuse_another_game(mine: Document, theirs: Document) -> None:
    if mine["system"] != theirs["system"]:
        raise Problem(f'A character can\'t change games. Put "system" back to "{theirs["system"]}". {AS_NEW}.')


def _conflict(conflicts: list[Document]) -> Refused:
    return Refused(409, {"message": "Conflict.", "conflicts": conflicts})
