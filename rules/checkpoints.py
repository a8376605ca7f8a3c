"""Points in a long calculation at which whoever asked for it can pause it, or give it up."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from time import monotonic, thread_time

_watchers: ContextVar[tuple[Callable[[], None], ...]] = ContextVar("watchers", default=())


class TooMuchWork(Exception):
    """A calculation was given up."""


def checkpoint() -> None:
    """Call this in any loop whose length a user's numbers decide. It does nothing unless someone is watching."""
    for watcher in _watchers.get():
        watcher()


@contextmanager
def watched_by(watcher: Callable[[], None]) -> Iterator[None]:
    """Call the watcher at each checkpoint inside this block. It may raise `TooMuchWork`."""
    token = _watchers.set((*_watchers.get(), watcher))
    try:
        yield
    finally:
        _watchers.reset(token)


def cpu_timer(seconds: float) -> Callable[[], bool]:
    """Make a check of whether this thread has used that much CPU time. The cheaper wall clock is read first."""
    soonest, end = monotonic() + seconds, thread_time() + seconds
    return lambda: monotonic() >= soonest and thread_time() > end


def time_limit(seconds: float) -> AbstractContextManager[None]:
    """Once the time is up, every checkpoint raises `TooMuchWork`."""
    is_late = cpu_timer(seconds)

    def give_up_if_late() -> None:
        if is_late():
            raise TooMuchWork

    return watched_by(give_up_if_late)
