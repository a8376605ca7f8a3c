"""Locks between processes. Each is freed when its holder dies."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from zlib import crc32

from django.db import Error, connection, transaction

LONGEST_WAIT = 24 * 60 * 60


@contextmanager
def file_lock(file: Path) -> Iterator[None]:
    """Lock out the other processes of this machine. SQLite is the standard library's only portable file lock."""
    with closing(sqlite3.connect(file, timeout=LONGEST_WAIT, isolation_level=None)) as holder:
        # With a journal, the lock couldn't be taken on a full disk.
        holder.execute("PRAGMA journal_mode=OFF")
        holder.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def site_lock(name: str) -> Iterator[None]:
    """Lock out all other servers of this database, for work that takes many transactions."""
    if connection.vendor == "sqlite":
        with file_lock(Path(f"{connection.settings_dict['NAME']}-{name}.lock")):
            yield
        return
    with connection.one_session():  # type: ignore[attr-defined]
        _advisory("pg_advisory_lock", name)
        try:
            yield
        finally:
            # A lost connection has freed it already.
            with suppress(Error):
                _advisory("pg_advisory_unlock", name)


@contextmanager
def exclusive_transaction(name: str) -> Iterator[None]:
    """Open a transaction that takes turns with others of its name. On SQLite all transactions take turns."""
    with transaction.atomic():
        if connection.vendor == "postgresql":
            _advisory("pg_advisory_xact_lock", name)
        yield


def _advisory(function: str, name: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s)", [crc32(name.encode())])
