"""Putting a transaction's events off until its end.

Publishing locks the event counter until the commit, and every other write on the site waits for that lock. So a
transaction that goes on working after its first write publishes nothing until it has finished.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial, wraps
from typing import ParamSpec

P = ParamSpec("P")
_waiting: ContextVar[list[Callable[[], None]] | None] = ContextVar("waiting", default=None)


def can_wait(tell: Callable[P, None]) -> Callable[P, None]:
    """Mark a function that publishes, so that `publishing_last` puts it off."""

    @wraps(tell)
    def now_or_last(*arguments: P.args, **options: P.kwargs) -> None:
        _now_or_last(partial(tell, *arguments, **options))

    return now_or_last


@contextmanager
def publishing_last() -> Iterator[None]:
    """Publish in order once the outermost of these blocks ends, which must be inside the transaction.

    A block that raises publishes nothing, so each savepoint that may be rolled back needs a block of its own.
    """
    waiting: list[Callable[[], None]] = []
    token = _waiting.set(waiting)
    try:
        yield
    finally:
        _waiting.reset(token)
    for tell in waiting:
        _now_or_last(tell)


def _now_or_last(tell: Callable[[], None]) -> None:
    if (waiting := _waiting.get()) is None:
        tell()
    else:
        waiting.append(tell)
