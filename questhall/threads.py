"""The threads that answer requests, shared so that neither one client nor one long wait can take them all."""

import asyncio
import sys
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from contextvars import ContextVar
from threading import BoundedSemaphore
from typing import TypeVar
from weakref import WeakValueDictionary

# Fewer than a worker's PostgreSQL connections, which leaves one for heavy work and one for the event hub.
THREADS = 8
THREADS_PER_CLIENT = 2
SPARE_THREADS = 16
# Visitors can share an address, so a request that hangs counts against the address for only this many seconds.
LONGEST_CLAIM = 2
# A page gives up Python's lock at every query. By default it then waits 5 ms for a busy thread to hand the lock back.
SWITCH_INTERVAL = 0.0001
# In the scope of a request that nobody is waiting for, such as one that opens an event stream.
CAN_WAIT = "questhall.can_wait"

T = TypeVar("T")


class RequestThreads:
    """Requests wait here without a thread, in the order that they came."""

    def __init__(self) -> None:
        sys.setswitchinterval(SWITCH_INTERVAL)
        self.pool = ThreadPoolExecutor(THREADS + SPARE_THREADS, "request")
        self.line, self.places = asyncio.Lock(), asyncio.Semaphore(THREADS)
        self.spares = BoundedSemaphore(SPARE_THREADS)
        self.shares: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()

    async def run(
        self, client: Hashable, respond: Callable[[], T], *, is_address: bool = False, can_wait: bool = False
    ) -> T:
        if can_wait:
            # Together these count as one client, or after a restart each page would wait behind every stream.
            async with self._share((CAN_WAIT, client)):
                return await self.run((CAN_WAIT,), respond)
        share = self._share(client)
        await share.acquire()
        # Only the head of the line waits for a place, and streams skip the line. With their two threads, going to
        # its back each time would keep a busy server's pages deaf for minutes.
        async with nullcontext() if client == (CAN_WAIT,) else self.line:
            await self.places.acquire()
        place = _Place(self, share)
        if is_address:
            place.loop.call_later(LONGEST_CLAIM, place.release, share)
        try:
            return await place.loop.run_in_executor(self.pool, place.run, respond)
        finally:
            place.release(share, self.places)

    def _share(self, client: Hashable) -> asyncio.Semaphore:
        return self.shares.setdefault(client, asyncio.Semaphore(THREADS_PER_CLIENT))


class _Place:
    """One running request's hold on the threads."""

    def __init__(self, threads: RequestThreads, share: asyncio.Semaphore) -> None:
        self.loop, self.spares = asyncio.get_running_loop(), threads.spares
        self.held = {share, threads.places}
        self.stepped_aside = False

    def run(self, respond: Callable[[], T]) -> T:
        _place.set(self)
        try:
            return respond()
        finally:
            if self.stepped_aside:
                self.spares.release()

    def step_aside(self) -> bool:
        if not self.stepped_aside and self.spares.acquire(blocking=False):
            self.stepped_aside = True
            self.loop.call_soon_threadsafe(lambda: self.release(*self.held))
        return self.stepped_aside

    def release(self, *semaphores: asyncio.Semaphore) -> None:
        """Let go of these. Call it only on the event loop's thread."""
        for semaphore in self.held.intersection(semaphores):
            self.held.remove(semaphore)
            semaphore.release()


_place: ContextVar[_Place | None] = ContextVar("place", default=None)


def step_aside() -> bool:
    """Let another request start while this one waits. False means that too many wait already, so it should give up."""
    place = _place.get()
    return place is None or place.step_aside()
