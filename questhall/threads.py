"""The threads that answer requests. A request that faces a long wait steps aside, so that it holds nobody up."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from dataclasses import dataclass
from threading import BoundedSemaphore
from typing import TypeVar

# Fewer than a worker's PostgreSQL connections, which leaves one for heavy work and one for the event hub.
THREADS = 8
SPARE_THREADS = 16

T = TypeVar("T")


class RequestThreads:
    def __init__(self) -> None:
        self.pool = ThreadPoolExecutor(THREADS + SPARE_THREADS, "request")
        self.places = asyncio.Semaphore(THREADS)
        self.spares = BoundedSemaphore(SPARE_THREADS)

    async def run(self, respond: Callable[[], T]) -> T:
        await self.places.acquire()
        place = _Place(self, asyncio.get_running_loop())
        return await place.loop.run_in_executor(self.pool, place.run, respond)


@dataclass
class _Place:
    threads: RequestThreads
    loop: asyncio.AbstractEventLoop
    stepped_aside: bool = False

    def run(self, respond: Callable[[], T]) -> T:
        _place.set(self)
        try:
            return respond()
        finally:
            if self.stepped_aside:
                self.threads.spares.release()
            else:
                self._free()

    def step_aside(self) -> bool:
        if not self.stepped_aside and self.threads.spares.acquire(blocking=False):
            self.stepped_aside = True
            self._free()
        return self.stepped_aside

    def _free(self) -> None:
        self.loop.call_soon_threadsafe(self.threads.places.release)


_place: ContextVar[_Place | None] = ContextVar("place", default=None)


def step_aside() -> bool:
    """Let another request start in this one's place. False means that too many have done so: don't wait."""
    place = _place.get()
    return place is None or place.step_aside()
