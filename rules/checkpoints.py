"""Points in a long calculation at which whoever asked for it can pause it, or give it up."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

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
