from typing import Any

import psycopg
from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        # After a restart every pooled connection is dead. The pool's own check sleeps twice as long after each
        # one that it finds, so requests would time out on a database that is back.
        pool = self.pool  # type: ignore[attr-defined]
        for _ in range(pool.max_size if pool else 0):
            connection = super().get_new_connection(conn_params)
            try:
                pool.check_connection(connection)
            except psycopg.Error:
                connection.close()
                pool.putconn(connection)
            else:
                return connection
        return super().get_new_connection(conn_params)
