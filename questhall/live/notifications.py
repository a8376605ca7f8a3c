"""Hears PostgreSQL say that there are new events. It has a thread, as psycopg can't use Windows' usual event loop."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread
from typing import Any

import psycopg
from django.db import connection

from questhall.databases.postgresql.connections import Connection
from questhall.live.publishing import CHANNEL

# In seconds: between checks that the connection still answers, and before trying a new one.
CHECK_EVERY, RETRY_AFTER = 5, 1


async def hear_notifications(news: asyncio.Event) -> None:
    """Sets `news` on each one, until it is cancelled."""
    loop, stopped = asyncio.get_running_loop(), Event()
    options = connection.direct().get_connection_params()  # type: ignore[attr-defined]
    options = {name: value for name, value in options.items() if name not in ("cursor_factory", "context")}

    def tell() -> None:
        # The loop may have closed since `stopped` was looked at.
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(news.set)

    Thread(target=_listen, args=(options, tell, stopped), name="notifications", daemon=True).start()
    try:
        await loop.create_future()
    finally:
        stopped.set()


def _listen(options: dict[str, Any], tell: Callable[[], None], stopped: Event) -> None:
    while not stopped.is_set():
        with suppress(psycopg.Error), Connection.connect(**options, autocommit=True) as listening:
            listening.execute(f"LISTEN {CHANNEL}")
            tell()
            while not stopped.is_set():
                for _ in listening.notifies(timeout=CHECK_EVERY):
                    tell()
                listening.check()
        stopped.wait(RETRY_AFTER)
