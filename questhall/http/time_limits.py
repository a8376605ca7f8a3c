"""Bounds on rules' work whose size can't be told beforehand, such as exact odds. They count a thread's CPU time."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from time import thread_time

from django.db import connection

from questhall.http.heavy_work import heavy_work
from rules.checkpoints import TooMuchWork, watched_by

LIGHT_SECONDS = 0.25


def time_limit(seconds: float) -> AbstractContextManager[None]:
    """Once the time is up, every checkpoint raises `TooMuchWork`."""
    end = thread_time() + seconds

    def give_up_if_late() -> None:
        if thread_time() > end:
            raise TooMuchWork

    return watched_by(give_up_if_late)


@contextmanager
def heavy_if_slow() -> Iterator[None]:
    """For a read that is nearly always quick. If it turns out not to be, it waits its turn as heavy work."""
    end, is_heavy = thread_time() + LIGHT_SECONDS, False

    def take_turn_if_late() -> None:
        nonlocal is_heavy
        # Whoever holds a transaction mustn't wait, as others may be waiting for them.
        if not is_heavy and thread_time() > end and not connection.in_atomic_block:
            is_heavy = True
            turn.enter_context(heavy_work())

    with ExitStack() as turn, watched_by(take_turn_if_late):
        yield
