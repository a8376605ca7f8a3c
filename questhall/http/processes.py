"""Other processes for long calculations, which in a thread would hold Python's lock against every page."""

import os
from collections.abc import Callable, Sequence
from functools import cache
from threading import Thread
from time import sleep
from typing import Any, TypeVar

from django.conf import settings
from loky import BrokenProcessPool, ProcessPoolExecutor

from questhall.http.heavy_work import Busy
from rules.registry import games

IDLE_SECONDS = 60
"""A process ends once it has had nothing to do for this long."""
NICENESS = 10

T = TypeVar("T")


def in_processes(function: Callable[..., T], calls: Sequence[Sequence[Any]]) -> list[T]:
    """Call a function from `rules` with each list of arguments, side by side. Call this inside `heavy_work`."""
    if not settings.FORECAST_PROCESSES:
        return [function(*arguments) for arguments in calls]
    try:
        return [each.result() for each in [_pool().submit(function, *arguments) for arguments in calls]]
    except BrokenProcessPool:
        _pool.cache_clear()
        raise Busy("The calculation was interrupted. Try again in a moment.") from None


def warm_up() -> None:
    """Start the processes without waiting, as that takes about a second."""
    try:
        if settings.FORECAST_PROCESSES:
            _pool().submit(int)
    except BrokenProcessPool:
        _pool.cache_clear()


@cache
def _pool() -> Any:
    def end_with_the_server() -> None:
        server = os.getppid()
        while os.getppid() == server:
            sleep(1)
        os._exit(0)

    def prepare() -> None:
        Thread(target=end_with_the_server, daemon=True).start()
        # Pages come first, where the system can be told so.
        if hasattr(os, "nice"):
            os.nice(NICENESS)
        games()

    # Nested functions travel by value, so the processes import neither this module nor Django.
    return ProcessPoolExecutor(settings.FORECAST_PROCESSES, timeout=IDLE_SECONDS, initializer=prepare)
