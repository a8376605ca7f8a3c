"""Server-sent events. A view authorises and hands off, and this holds the stream once Django has finished.

A streaming view would pin a thread and a database connection for as long as its client stayed.
"""

import asyncio
import random
from collections.abc import MutableMapping
from contextlib import suppress
from typing import Any, NamedTuple

from django.db import Error
from django.db.models import Q

from questhall.http.body_limits import Application, Message, Receive, Send
from questhall.live.audience import TABLE_WIDE, Audience, Notice, frame
from questhall.live.hub import MOST_QUEUED, Hub, Listener
from questhall.live.models import Event

HAND_OFF = "questhall.stream"
HEARTBEAT = 25
# Then the client reconnects, so a sign-out or a revoked token is noticed.
LIFETIME = (480, 600)


class HandOff(NamedTuple):
    audience: Audience
    since: int
    checked_at: int


class WithStreams:
    def __init__(self, django: Application) -> None:
        self.django, self.hub = django, Hub()

    async def __call__(self, scope: MutableMapping[str, Any], receive: Receive, send: Send) -> None:
        if not scope.get("path", "").endswith("/events/"):
            await self.django(scope, receive, send)
            return
        handed: list[HandOff] = []

        async def send_unless_handed_off(message: Message) -> None:
            if not handed:
                await send(message)
            elif message["type"] == "http.response.start":
                headers = [header for header in message["headers"] if header[0].lower() != b"content-length"]
                await send({**message, "headers": headers})

        await self.django({**scope, HAND_OFF: handed}, receive, send_unless_handed_off)
        if handed:
            await self._hold(handed[0], receive, send)

    async def _hold(self, hand_off: HandOff, receive: Receive, send: Send) -> None:
        listener = Listener(*hand_off)
        tasks = [asyncio.create_task(self._write(listener, send)), asyncio.create_task(_disconnection(receive))]
        # Only shutting down cancels it, and that is no error.
        with suppress(asyncio.CancelledError):
            ends: list[asyncio.Future[None]] = [*tasks, listener.ended]
            await asyncio.wait(ends, timeout=random.uniform(*LIFETIME), return_when=asyncio.FIRST_COMPLETED)
        for task in tasks:
            task.cancel()
        self.hub.leave(listener)
        with suppress(TimeoutError):
            async with asyncio.timeout(1):
                await send({"type": "http.response.body", "body": b""})

    async def _write(self, listener: Listener, send: Send) -> None:
        try:
            live_from = await self.hub.join(listener)
            missed = await self.hub.read(lambda: _missed(listener, live_from))
        except Error:
            return
        if missed is None:
            return
        body = f"retry: 1000\nid: {listener.sent}\n\n".encode() + b"".join(missed)
        while True:
            await send({"type": "http.response.body", "body": body, "more_body": True})
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT):
                    await listener.woken.wait()
            listener.woken.clear()
            body, listener.frames = b"".join(listener.frames) or b": still here\n\n", []


def _missed(listener: Listener, until: int) -> list[bytes] | None:
    """Load the events that a stream missed, or one `reset` if they are too many. None means its access changed."""
    audience, since = listener.audience, listener.sent
    if since >= until:
        return []
    events = Event.objects.filter(number__gt=since, number__lte=until).order_by("number")
    if any(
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


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
