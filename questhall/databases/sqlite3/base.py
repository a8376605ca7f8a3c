import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Any
from uuid import UUID

from django.db import OperationalError
from django.db.backends.sqlite3 import base, operations

from questhall.threads import step_aside

if sys.platform != "win32":
    import fcntl

# In seconds. No ordinary write takes this long, so the lock is with a large import or with another program.
STUCK_AFTER = 0.5
IDS_CACHED = 4096


class _Writers:
    """This process's queue to write. While it stands still, those in it give their threads to readers."""

    def __init__(self) -> None:
        self.lock, self.last_moved = Lock(), 0.0

    @contextmanager
    def turn(self, timeout: float) -> Iterator[None]:
        while not self.lock.acquire(timeout=self._until_stuck()):
            if not self._until_stuck():
                if step_aside() and self.lock.acquire(timeout=timeout):
                    break
                raise OperationalError("database is locked")
        self.last_moved = time.monotonic()
        try:
            yield
        finally:
            self.lock.release()

    def _until_stuck(self) -> float:
        return max(self.last_moved + STUCK_AFTER - time.monotonic(), 0)


_writers = _Writers()
_parsed_id = lru_cache(IDS_CACHED)(UUID)


class DatabaseOperations(operations.DatabaseOperations):
    def convert_uuidfield_value(self, value: str | None, expression: Any, connection: Any) -> UUID | None:
        """SQLite gives ids as text. A page reads the same few hundred again and again, and each is slow to parse."""
        return None if value is None else _parsed_id(value)


class DatabaseWrapper(base.DatabaseWrapper):
    """SQLite's waiting writers poll, so on a busy site an unlucky one times out. These queue for a file's lock."""

    ops_class = DatabaseOperations

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._turn = ExitStack()
        self.execute_wrappers.append(self._execute_in_turn)

    def _execute_in_turn(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        is_write = sql.startswith(("BEGIN IMMEDIATE", "INSERT", "UPDATE", "DELETE"))
        if not is_write or self.connection.in_transaction:
            return execute(sql, *rest)
        try:
            self._turn.enter_context(_writers.turn(self.settings_dict["OPTIONS"]["timeout"]))
            if sys.platform != "win32":
                queue = self._turn.enter_context(Path(f"{self.settings_dict['NAME']}-writers.lock").open("ab"))  # noqa: SIM115
                fcntl.flock(queue, fcntl.LOCK_EX)
            return execute(sql, *rest)
        finally:
            if not self.connection.in_transaction:
                self._turn.close()

    def commit(self) -> None:
        # One that fails is rolled back next.
        super().commit()
        self._turn.close()

    def rollback(self) -> None:
        with self._turn:
            super().rollback()

    def close(self) -> None:
        with self._turn:
            super().close()
