"""What a folder remembers between runs. SQLite makes each save atomic, and its lock dies with the process."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pydantic import BaseModel

from questhall.sync.errors import Stop
from rules.documents import Document

STATE_FOLDER = ".questhall"
BASES_KEPT = 4


class Base(BaseModel):
    """A file as it was when the server last had all that it said, and the character at that moment."""

    file: Document
    server: Document


class Write(BaseModel):
    """A request, saved before it is sent, so that a run which never heard the reply can send the very same again."""

    method: str
    route: str
    body: Document
    key: str
    file: Document


class Record(BaseModel):
    id: str
    file: str = ""
    """Empty until there has been one, so that a fetch cut short isn't taken for a deletion."""
    bases: dict[int, Base] = {}
    """By the file's `version`. An editor that was left open can bring an older one back."""
    latest: int = 0
    gone: bool = False
    held: bool = False
    """Its file went missing along with too many others."""
    unanswered: Write | None = None

    def remember(self, version: int, base: Base) -> None:
        earlier = [(key, value) for key, value in self.bases.items() if key != version]
        self.bases = dict([*earlier, (version, base)][-BASES_KEPT:])
        self.latest = max(self.latest, base.server["version"])

    def base_of(self, document: Document) -> Base | None:
        return self.bases.get(document.get("version") or 0)


class State:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self.facts: dict[str, str] = dict(database.execute("SELECT name, value FROM facts"))
        self.records = {key: Record.model_validate_json(row) for key, row in database.execute("SELECT * FROM records")}

    def save(self, *records: Record, **facts: str) -> None:
        with self._database as database:
            database.executemany("REPLACE INTO facts VALUES (?, ?)", facts.items())
            rows = [(record.id, record.model_dump_json()) for record in records]
            database.executemany("REPLACE INTO records VALUES (?, ?)", rows)
        self.facts |= facts
        self.records |= {record.id: record for record in records}

    def forget(self, record: Record) -> None:
        with self._database as database:
            database.execute("DELETE FROM records WHERE id = ?", [record.id])
        self.records.pop(record.id, None)


@contextmanager
def locked_state(folder: Path) -> Iterator[State]:
    home = folder / STATE_FOLDER
    folder.mkdir(parents=True, exist_ok=True)
    home.mkdir(mode=0o700, exist_ok=True)
    try:
        with closing(sqlite3.connect(home / "state.sqlite3", timeout=1)) as database:
            database.executescript("""
                BEGIN EXCLUSIVE;
                PRAGMA locking_mode = EXCLUSIVE;
                CREATE TABLE IF NOT EXISTS facts (name TEXT PRIMARY KEY, value TEXT);
                CREATE TABLE IF NOT EXISTS records (id TEXT PRIMARY KEY, record TEXT);
                COMMIT;
            """)
            yield State(database)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname == "SQLITE_BUSY":
            raise Stop("Another sync is running in this folder. Let it finish.") from None
        raise Stop(f"{home} can't be used ({error}). If it is damaged, delete it: no edit is lost.") from None
