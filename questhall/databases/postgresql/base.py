from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from django.core.exceptions import ImproperlyConfigured
from django.db import connections
from django.db.backends.postgresql import base
from psycopg.pq import TransactionStatus

from questhall.databases.postgresql.connections import Connection


class DeadConnection(psycopg.OperationalError):
    pass


class DatabaseWrapper(base.DatabaseWrapper):
    def direct(self) -> "DatabaseWrapper":
        """Give a connection that goes past the pooler, if there is one. `LISTEN` and a session's locks need it."""
        if direct := self.settings_dict.get("DIRECT"):
            return DatabaseWrapper(self.settings_dict | direct | {"DIRECT": None}, self.alias)
        return self

    @contextmanager
    def one_session(self) -> Iterator[None]:
        """Run all this thread's queries inside in the same session of PostgreSQL, whatever their transactions."""
        connections[self.alias] = direct = self.direct()
        try:
            direct.refuse_shared_sessions()
            yield
        finally:
            connections[self.alias] = self
            if direct is not self:
                direct.close()

    def refuse_shared_sessions(self) -> None:
        """A pooler in transaction mode hands a session that has just been used to the next client, locks and all."""
        question = "SELECT pg_backend_pid()"
        with self.cursor() as ours, self.wrap_database_errors, psycopg.connect(**self.get_connection_params()) as other:
            ours.execute(question)
            if ours.fetchone() == other.execute(question).fetchone():
                raise ImproperlyConfigured(
                    "The database is behind a pooler in transaction mode. "
                    "Set QUESTHALL_DIRECT_DATABASE_URL to PostgreSQL's own address."
                )

    def chunked_cursor(self) -> Any:
        # Behind a pooler, a cursor that outlived its transaction would be looked for in another session.
        self.ensure_connection()
        if self.settings_dict.get("DIRECT") and self.get_autocommit() and self._is_idle():
            return self.cursor()
        return super().chunked_cursor()

    def _is_idle(self) -> bool:
        """Django doesn't know of the transaction that `snapshot()` opens."""
        return bool(self.connection.info.transaction_status == TransactionStatus.IDLE)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        try:
            return self._checked_connection(conn_params)
        except DeadConnection:
            # After a restart or a cut, all of them are dead. The pool's own check would try one at a time, and sleep
            # twice as long after each, so requests would time out on a database that is back.
            self.pool.drain()  # type: ignore[attr-defined]
            return self._checked_connection(conn_params)

    def _checked_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        # Django's own connections for making a test database aren't pooled.
        if isinstance(connection, Connection):
            try:
                connection.check()
            except psycopg.Error as error:
                connection.close()
                self.pool.putconn(connection)  # type: ignore[attr-defined]
                raise DeadConnection(str(error)) from error
        return connection
