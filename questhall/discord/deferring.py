"""Answers Discord within its 3 seconds, whatever the view is waiting for.

The clock runs on the event loop, as the view may be waiting for the database, or still for a thread.
"""

import asyncio
from collections.abc import MutableMapping
from threading import Lock
from typing import Any

from pydantic_core import to_json

from questhall.discord.interactions import PATH, Kind, read_interaction
from questhall.discord.responses import DEFERRED, PONG, suggestions
from questhall.http.body_limits import Application, Message, Receive, Send
from questhall.http.errors import Refusal, as_refusal
from rules.documents import Document
from rules.validation import Malformed

RACE = "questhall.race"
# In seconds. The rest is for the network.
DEFER_AFTER = 2.0


class Race:
    """Settles which of the view and the clock responds to one request."""

    def __init__(self) -> None:
        self._lock, self._clock_won = Lock(), False

    @property
    def is_deferred(self) -> bool:
        return self._clock_won

    def view_wins(self) -> bool:
        return self._lock.acquire(blocking=False)

    def clock_wins(self) -> bool:
        self._clock_won = self._lock.acquire(blocking=False)
        return self._clock_won


class WithDeferral:
    def __init__(self, django: Application) -> None:
        self.django = django

    async def __call__(self, scope: MutableMapping[str, Any], receive: Receive, send: Send) -> None:
        if scope.get("path") != f"/{PATH}" or scope.get("method") != "POST":
            await self.django(scope, receive, send)
            return
        race, body, has_arrived, has_responded = Race(), bytearray(), asyncio.Event(), False

        async def receive_and_keep() -> Message:
            message = await receive()
            body.extend(message.get("body", b""))
            if not message.get("more_body"):
                has_arrived.set()
            return message

        async def send_unless_deferred(message: Message) -> None:
            nonlocal has_responded
            if not race.is_deferred:
                has_responded = True
                await send(message)

        async def keep_time() -> None:
            await asyncio.sleep(DEFER_AFTER)
            await has_arrived.wait()
            if not has_responded and race.clock_wins():
                await _send_json(send, *_without_the_view(scope, bytes(body)))

        clock = asyncio.create_task(keep_time())
        try:
            await self.django({**scope, RACE: race}, receive_and_keep, send_unless_deferred)
        finally:
            if race.is_deferred:
                await clock
            clock.cancel()


def _without_the_view(scope: MutableMapping[str, Any], body: bytes) -> tuple[int, Document]:
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    try:
        kind = read_interaction(headers, body).type
    except (Refusal, Malformed) as error:
        refusal = as_refusal(error)
        return refusal.status, refusal.document()
    # Neither of the first two can be deferred.
    return 200, {Kind.PING: PONG, Kind.AUTOCOMPLETE: suggestions([])}.get(kind, DEFERRED)


async def _send_json(send: Send, status: int, document: Document) -> None:
    body = to_json(document)
    headers = [(b"content-type", b"application/json"), (b"content-length", str(len(body)).encode())]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
