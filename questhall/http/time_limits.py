"""Bounds on rules' work whose size can't be told beforehand, such as exact odds. They count a thread's CPU time."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.db import connection

from questhall.http.errors import Conflict
from questhall.http.heavy_work import heavy_work
from rules.checkpoints import TooMuchWork, cpu_timer, time_limit, watched_by

LIGHT_SECONDS = 0.25
# A full campaign of veterans takes under half of this. Only hundreds of the largest sheets take more.
MOST_SECONDS = 20


@contextmanager
def heavy_if_slow() -> Iterator[None]:
    """Run a read that is nearly always quick. If it turns out not to be, it waits its turn as heavy work."""
    is_late, is_heavy = cpu_timer(LIGHT_SECONDS), False

    def take_turn_if_late() -> None:
        nonlocal is_heavy
        # Whoever holds a transaction mustn't wait, as others may be waiting for them.
        if not is_heavy and is_late() and not connection.in_atomic_block:
            is_heavy = True
            turn.enter_context(heavy_work())

    with ExitStack() as turn, watched_by(take_turn_if_late):
        yield


@contextmanager
def bounded_read() -> Iterator[None]:
    """Bound any read: it becomes heavy work if it is slow, and is refused if the rules would take too long."""
    try:
        with heavy_if_slow(), time_limit(MOST_SECONDS):
            yield
    except TooMuchWork:
        raise Conflict("These sheets are too large to work out together. Open them one at a time.") from None
