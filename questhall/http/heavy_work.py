"""Imports, exports, pictures and forecasts take turns, so that they can't use up a worker's threads or memory."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from threading import RLock

from django.db import connection

from questhall.http.errors import Refusal
from questhall.threads import step_aside

LONGEST_WAIT = 3
# In bytes. An ordinary character is smaller, as JSON or as text.
LARGE_INPUT = 8 * 1024

# One at a time: under Python's lock, two would only be twice as slow, and need twice the memory.
_turn = RLock()


class Busy(Refusal):
    status, code = 503, "unavailable"
    retry_after = 2


@contextmanager
def heavy_work(longest_wait: float | None = None) -> Iterator[None]:
    """Wait for this worker's turn at heavy work, or raise `Busy`. It can be nested.

    Enter it before any transaction, compute inside it, and only then take the write lock to store the result.
    """
    if not (_turn.acquire(blocking=False) or _wait_for_turn(longest_wait or LONGEST_WAIT)):
        raise Busy("The server is busy with other large requests. Try again in a moment.")
    try:
        yield
    finally:
        _turn.release()


def heavy_if_large(given: bytes | str) -> AbstractContextManager[None]:
    """Treat work as heavy only if its input is large, so that a small request never waits behind a large one."""
    return heavy_work() if len(given) > LARGE_INPUT else nullcontext()


def _wait_for_turn(seconds: float) -> bool:
    if not step_aside():
        return False
    if not connection.in_atomic_block:
        # This hands a PostgreSQL connection back to the pool.
        connection.close_if_unusable_or_obsolete()
    return _turn.acquire(timeout=seconds)
