"""Connections that give up on a silent server. TCP's own timeouts miss one that is frozen, or behind a stuck proxy."""

from typing import Any, ClassVar

import psycopg
from django.core.signals import request_started
from django.dispatch import receiver
from psycopg.abc import RV, PQGen
from psycopg.pq import TransactionStatus

CHECK_TIMEOUT, QUERY_TIMEOUT, ABANDONED_AFTER = 3.0, 15.0, 30


class Connection(psycopg.Connection[Any]):
    is_serving: ClassVar[bool] = False
    """A command waits as long as it takes, as a migration's query can be slow."""
    is_checking = False

    def wait(self, gen: PQGen[RV], interval: float = 0.1, timeout: float | None = None) -> RV:
        if timeout is None and self.is_serving:
            timeout = CHECK_TIMEOUT if self.is_checking else QUERY_TIMEOUT
        try:
            return super().wait(gen, interval, timeout)
        except psycopg.OperationalError as error:
            if self.info.transaction_status != TransactionStatus.ACTIVE:
                raise
            # With a query still unanswered, it is of no more use.
            self.pgconn.finish()
            raise psycopg.OperationalError("PostgreSQL stopped answering.") from error

    def check(self) -> None:
        """Raises if the connection is dead."""
        self.autocommit = self.is_checking = True
        # PostgreSQL would keep the locks of a transaction that was given up on, and every writer would wait for them.
        self.execute(f"SET idle_in_transaction_session_timeout = '{ABANDONED_AFTER if self.is_serving else 0}s'")
        self.is_checking = False


@receiver(request_started)
def start_serving(**signal: Any) -> None:
    Connection.is_serving = True
