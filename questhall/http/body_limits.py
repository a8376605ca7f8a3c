"""Refuses an oversized body as it arrives. Django would first spool all of it to disk."""

import re
from collections.abc import Awaitable, Callable, Mapping, MutableMapping
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse

from questhall.http.errors import TooLarge, error_page

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Any, Receive, Send], Awaitable[None]]

MB = 1024 * 1024
# A page's upload comes wrapped in a form.
FORM_WRAPPING = 16 * 1024
EXCEEDED = "questhall.exceeded"


class Limit(NamedTuple):
    what: str
    megabytes: int
    wrapping: int = 0

    @property
    def most(self) -> int:
        return self.megabytes * MB + self.wrapping


ORDINARY = Limit("A request's body", 1)
UPLOADS = {
    re.compile(r"/api/v1/characters/[^/]+/portrait/"): Limit("A portrait", 10),
    re.compile(r"/characters/[^/]+/portrait/"): Limit("A portrait", 10, FORM_WRAPPING),
    re.compile(r"/api/v1/campaigns/import/"): Limit("A campaign archive", 50),
    re.compile(r"/campaigns/import/"): Limit("A campaign archive", 50, FORM_WRAPPING),
}


class WithBodyLimits:
    """Cuts the body short and marks the request, which `refuse_oversized` then answers like any other refusal."""

    def __init__(self, application: Application) -> None:
        self.application = application

    async def __call__(self, scope: MutableMapping[str, Any], receive: Receive, send: Send) -> None:
        limit = next((limit for route, limit in UPLOADS.items() if route.fullmatch(scope.get("path", ""))), ORDINARY)
        declared = int(dict(scope.get("headers", ())).get(b"content-length", 0))
        exceeded: list[Limit] = []
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            if declared <= limit.most:
                message = await receive()
                received += len(message.get("body", b""))
                if received <= limit.most:
                    return message
            exceeded.append(limit)
            return {"type": "http.request"}

        await self.application({**scope, EXCEEDED: exceeded}, receive_within_limit, send)


def refuse_oversized(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        if exceeded := getattr(request, "scope", {}).get(EXCEEDED):
            message = f"{exceeded[0].what} can be {exceeded[0].megabytes} MB at most."
            return error_page(request, TooLarge.status, TooLarge.code, message)
        return get_response(request)

    return middleware
