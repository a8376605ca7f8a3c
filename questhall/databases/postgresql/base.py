from typing import Any

import psycopg
from django.db.backends.postgresql import base

from questhall.databases.postgresql.connections import Connection


class DeadConnection(psycopg.OperationalError):
    pass


class DatabaseWrapper(base.DatabaseWrapper):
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
