"""The backup's format: gzipped lines of JSON.

First comes a header that lists the applied migrations. Then each table is an object that names its model and columns,
followed by an array for each row. The last line is `END`.
"""

import gzip
import json
import os
import tempfile
import zlib
from base64 import b64encode
from collections import deque
from collections.abc import Iterable, Iterator
from datetime import date, time
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple
from uuid import UUID

FORMAT, VERSION = "questhall-backup", 1
END = {"end": True}
GZIP_MAGIC = b"\x1f\x8b"

MigrationKey = tuple[str, str]


class BackupError(Exception):
    """A backup can't be written or read. The message is for the host."""


class TableStart(NamedTuple):
    model: str
    columns: list[str]


Line = TableStart | list[Any]


def write(file: Path, migrations: Iterable[MigrationKey], lines: Iterable[Line]) -> None:
    """Write a backup. The file appears whole or not at all, and only its owner can read it."""
    _refuse_to_overwrite_others(file)
    header = {"format": FORMAT, "version": VERSION, "migrations": sorted(migrations)}
    handle, partial = tempfile.mkstemp(dir=file.parent, prefix=f".{file.name}.", suffix=".partial")
    try:
        with os.fdopen(handle, "wb") as raw:
            with gzip.open(raw, "wt", compresslevel=6, encoding="ascii", newline="\n") as text:
                print(json.dumps(header), file=text)
                for line in lines:
                    plain = line._asdict() if isinstance(line, TableStart) else line
                    print(json.dumps(plain, default=_as_text, separators=(",", ":")), file=text)
                print(json.dumps(END), file=text)
            raw.flush()
            os.fsync(handle)
        Path(partial).replace(file)
    finally:
        Path(partial).unlink(missing_ok=True)


def check(file: Path) -> set[MigrationKey]:
    """Reads it to the end, where gzip keeps its checksum. Gives the migrations that it was taken at."""
    with file.open("rb") as raw:
        start = raw.read(100)
    is_gzip = start.startswith(GZIP_MAGIC)
    if not is_gzip and FORMAT.encode() in start:
        # Some browsers unpack what they download.
        raise BackupError(f"{file} is a backup that has been unpacked. Pack it again with gzip, and restore that.")
    try:
        lines = _parsed(file)
        header = next(lines, None) if is_gzip else None
        if not isinstance(header, dict) or header.get("format") != FORMAT:
            raise BackupError(f"{file} isn't a Questhall backup.")
        if header["version"] > VERSION:
            raise from_a_newer_release(file)
        if list(deque(lines, maxlen=1)) != [END]:
            raise EOFError("it ends too soon")
        return {(app, name) for app, name in header["migrations"]}
    except (EOFError, KeyError, TypeError, ValueError, gzip.BadGzipFile, zlib.error) as error:
        raise BackupError(f"{file} is damaged: {error}") from error


def read(file: Path) -> Iterator[Line]:
    """Yield the rows of a backup that has been checked."""
    lines = _parsed(file)
    next(lines)
    return (TableStart(**line) if isinstance(line, dict) else line for line in lines if line != END)


def from_a_newer_release(what: object) -> BackupError:
    return BackupError(f"{what} is from a newer release of Questhall. Upgrade, then try again.")


def _parsed(file: Path) -> Iterator[Any]:
    with gzip.open(file, "rb") as lines:
        yield from map(json.loads, lines)


def _as_text(value: object) -> str:
    """Encode a value as a field's `to_python` reads it. Django's own encoder would drop the microseconds."""
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    if isinstance(value, date | time | Decimal | UUID):
        return str(value)
    raise TypeError(f"A backup can't hold a {type(value).__name__}.")


def _refuse_to_overwrite_others(file: Path) -> None:
    # A slip of the shell's completion could name the database itself.
    if file.is_file():
        with file.open("rb") as existing:
            if existing.read(2) in (b"", GZIP_MAGIC):
                return
    if file.exists():
        raise BackupError(f"{file} exists and isn't a backup. Choose another name.")
