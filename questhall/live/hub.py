"""One listener for each process, which hands every new event to the streams that want it."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context
from typing import TypeVar
from uuid import UUID

from django.db import Error, connection
from django.db.models import BigIntegerField

from questhall.databases.compiled_queries import CompiledQuery, Parameter
from questhall.live.audience import Audience, Notice
from questhall.live.models import Event
from questhall.live.notifications import hear_notifications
from questhall.live.publishing import ACCESS, latest_number

SQLITE_POLL = 0.02
# PostgreSQL says when there is news, so this only covers a lost connection.
POSTGRESQL_POLL = 1
MOST_QUEUED = 1000
_LATEST = Parameter("latest", BigIntegerField())
_NEXT_EVENTS = CompiledQuery(lambda: Event.objects.filter(number__gt=_LATEST).order_by("number")[: MOST_QUEUED // 2])

T = TypeVar("T")
logger = logging.getLogger(__name__)


class Listener:
    """One stream's queue. A client too slow to empty it is cut off, and catches up when it reconnects."""

    __slots__ = ("audience", "checked_at", "frames", "is_ended", "sent")

    def __init__(self, audience: Audience, sent: int, checked_at: int) -> None:
        """`checked_at` is the latest event before its access was checked."""
        self.audience, self.sent, self.checked_at = audience, sent, checked_at
        self.frames: list[bytes] = []
        self.is_ended = False

    def is_ended_by(self, notice: Notice) -> bool:
        return notice.type == ACCESS and notice.object_id in self.audience.keys and notice.number > self.checked_at

    def offer(self, notice: Notice) -> None:
        if self.is_ended_by(notice) or len(self.frames) >= MOST_QUEUED:
            self.end()
        elif notice.number > self.sent and not self.is_ended and (frames := self.audience.frames_for(notice)):
            self.queue(frames)

    def queue(self, frames: list[bytes]) -> None:
        self.frames += frames

    def end(self) -> None:
        self.is_ended = True


class Hub:
    def __init__(self) -> None:
        self.listeners: defaultdict[UUID, set[Listener]] = defaultdict(set)
        self.latest = 0
        self._reader = ThreadPoolExecutor(1, "events")
        self._starting, self._catching_up = asyncio.Lock(), asyncio.Lock()
        self._tasks: list[asyncio.Task[None]] = []

    async def join(self, listener: Listener) -> int:
        """Gives the latest event that won't be offered to it. The hub runs only while someone listens."""
        async with self._starting:
            if not self._tasks:
                self.latest, news = await self._read(latest_number), asyncio.Event()
                jobs = [self._pass_on(news), *([hear_notifications(news)] if connection.vendor == "postgresql" else [])]
                # A fresh context, or they would keep the first request's alive.
                self._tasks = [asyncio.create_task(job, context=Context()) for job in jobs]
            for key in listener.audience.keys:
                self.listeners[key].add(listener)
            return self.latest

    def leave(self, listener: Listener) -> None:
        for key in listener.audience.keys & self.listeners.keys():
            self.listeners[key].discard(listener)
            if not self.listeners[key]:
                del self.listeners[key]
        while self._tasks and not self.listeners:
            self._tasks.pop().cancel()

    async def catch_up(self, query: Callable[[], T]) -> T:
        """One at a time, so that new events never wait behind a crowd of streams that are reconnecting."""
        async with self._catching_up:
            return await self._read(query)

    async def _read(self, query: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._reader, _on_own_connection, query)

    async def _pass_on(self, news: asyncio.Event) -> None:
        pause = POSTGRESQL_POLL if connection.vendor == "postgresql" else SQLITE_POLL
        while True:
            news.clear()
            try:
                notices = await self._read(self._fetch)
            except Error as error:
                logger.warning("Live updates can't read the database, and will retry: %s", error)
                notices = []
                await asyncio.sleep(1)
            for notice in notices:
                self.latest = notice.number
                keys = (notice.user_id,) if notice.user_id else (notice.object_id, notice.table_id)
                for listener in {each for key in keys if key for each in self.listeners.get(key, ())}:
                    listener.offer(notice)
            if len(notices) < MOST_QUEUED // 2:
                with suppress(TimeoutError):
                    async with asyncio.timeout(pause):
                        await news.wait()

    def _fetch(self) -> list[Notice]:
        return [Notice.of(event) for event in _NEXT_EVENTS.all(latest=self.latest)]


def _on_own_connection(query: Callable[[], T]) -> T:
    try:
        return query()
    finally:
        # Back to the pool. SQLite's connection is only a file, and stays open between polls.
        if connection.vendor != "sqlite":
            connection.close()
