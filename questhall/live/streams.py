"""Server-sent events. A view authorises and hands off, and this holds the stream once Django has finished.

A streaming view would pin a thread and a database connection for as long as its client stayed.
"""

import asyncio
import random
from collections.abc import Callable, MutableMapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db import Error
from django.db.models import Q

from questhall.http.body_limits import Application, Message, Receive, Send
from questhall.live.audience import TABLE_WIDE, Notice, frame
from questhall.live.hub import MOST_QUEUED, Hub, Listener
from questhall.live.models import Event
from questhall.threads import CAN_WAIT

HAND_OFF = "questhall.stream"
HEARTBEAT = 25
# Then the client reconnects, so a sign-out or a revoked token is noticed.
LIFETIME = (480, 600)


@dataclass(slots=True)
class HandOff:
    """Where a view leaves the stream that it has authorised."""

    hub: Hub
    listener: Listener | None = None

    def streams_of(self, user_id: UUID) -> int:
        return len(self.hub.listeners.get(user_id, ()))


class WithStreams:
    def __init__(self, django: Application, report_count: Callable[[int], None] | None = None) -> None:
        self.django, self.hub = django, Hub()
        self.count, self.report_count = 0, report_count

    async def __call__(self, scope: MutableMapping[str, Any], receive: Receive, send: Send) -> None:
        if not scope.get("path", "").endswith("/events/"):
            await self.django(scope, receive, send)
        elif stream := await self._authorise(scope, receive, send):
            self._add_to_count(1)
            try:
                await stream.hold(receive)
            finally:
                self._add_to_count(-1)

    async def _authorise(self, scope: MutableMapping[str, Any], receive: Receive, send: Send) -> "Stream | None":
        hand_off = HandOff(self.hub)

        async def send_unless_handed_off(message: Message) -> None:
            if not hand_off.listener:
                await send(message)
            elif message["type"] == "http.response.start":
                headers = [header for header in message["headers"] if header[0].lower() != b"content-length"]
                await send({**message, "headers": headers})

        await self.django({**scope, HAND_OFF: hand_off, CAN_WAIT: True}, receive, send_unless_handed_off)
        return Stream(hand_off.listener, self.hub, send) if hand_off.listener else None

    def _add_to_count(self, change: int) -> None:
        self.count += change
        if self.report_count:
            self.report_count(self.count)


class Stream(Listener):
    """It has a task for writing only while there is something to write.

    Thousands wait at once, and each object that one keeps or renews lengthens the garbage collector's pauses.
    """

    __slots__ = ("deadline", "heartbeat", "hub", "send", "writer")

    def __init__(self, listener: Listener, hub: Hub, send: Send) -> None:
        super().__init__(listener.audience, listener.sent, listener.checked_at)
        self.hub, self.send = hub, send
        self.deadline = asyncio.timeout(random.uniform(*LIFETIME))
        self.heartbeat = asyncio.get_running_loop().call_later(HEARTBEAT, self._beat)
        self.writer: asyncio.Task[None] | None = asyncio.create_task(self._start())

    async def hold(self, receive: Receive) -> None:
        # Only shutting down cancels it, and that is no error.
        with suppress(TimeoutError, asyncio.CancelledError):
            async with self.deadline:
                while (await receive())["type"] != "http.disconnect":
                    pass
        self.heartbeat.cancel()
        if self.writer:
            self.writer.cancel()
        self.hub.leave(self)
        with suppress(TimeoutError):
            async with asyncio.timeout(1):
                await self.send({"type": "http.response.body", "body": b""})

    def queue(self, frames: list[bytes]) -> None:
        super().queue(frames)
        self.writer = self.writer or asyncio.create_task(self._write())

    def end(self) -> None:
        super().end()
        if not self.deadline.expired():
            self.deadline.reschedule(0)

    async def _start(self) -> None:
        try:
            until = await self.hub.join(self)
            missed = [] if self.sent >= until else await self.hub.catch_up(lambda: _missed(self, until))
        except Error:
            missed = None
        if missed is None:
            self.end()
        else:
            self.frames[:0] = [f"retry: 1000\nid: {self.sent}\n\n".encode(), *missed]
            await self._write()

    async def _write(self) -> None:
        while self.frames:
            body, self.frames = b"".join(self.frames), []
            await self.send({"type": "http.response.body", "body": body, "more_body": True})
        self.writer = None

    def _beat(self) -> None:
        self.heartbeat = asyncio.get_running_loop().call_later(HEARTBEAT, self._beat)
        if not self.writer and not self.is_ended:
            # With the id, a quiet stream that reconnects has only the last few seconds' events to look through.
            self.queue([f": still here\nid: {max(self.sent, self.hub.latest)}\n\n".encode()])


def _missed(listener: Listener, until: int) -> list[bytes] | None:
    """Load the events that a stream missed, or one `reset` if they are too many. None means its access changed."""
    audience, since = listener.audience, listener.sent
    if since >= until:
        return []
    events = Event.objects.filter(number__gt=since, number__lte=until).order_by("number")
    if listener.checked_at < until and any(
        listener.is_ended_by(Notice.of(each))
        for each in events.filter(number__gt=listener.checked_at, object_id__in=audience.keys)
    ):
        return None
    wanted = Q(object_id=audience.subject) | Q(object_id=audience.table_id, type=TABLE_WIDE)
    wanted = wanted if audience.character_id else Q(table_id__in=[audience.table_id])
    notices = [Notice.of(each) for each in events.filter(wanted | Q(table_id__in=audience.inbox.tables))[:MOST_QUEUED]]
    pruned = not Event.objects.filter(number=since + 1).exists()
    if pruned or len(notices) == MOST_QUEUED:
        return [frame(until, "reset", audience.subject, 0)]
    return [each for notice in notices for each in audience.frames_for(notice)]
