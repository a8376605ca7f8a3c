import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base

if sys.platform != "win32":
    import fcntl


class DatabaseWrapper(base.DatabaseWrapper):
    """SQLite's waiting writers poll, so on a busy site an unlucky one times out. These queue for a file's lock."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._turn = ExitStack()
        self.execute_wrappers.append(self._execute_in_turn)

    def _execute_in_turn(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        is_write = sql.startswith(("BEGIN IMMEDIATE", "INSERT", "UPDATE", "DELETE"))
        if not is_write or self.connection.in_transaction or sys.platform == "win32":
            return execute(sql, *rest)
        try:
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
