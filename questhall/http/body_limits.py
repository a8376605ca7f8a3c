"""Refuses an oversized body as it arrives. Django would first spool all of it to disk."""

import re
from collections.abc import Awaitable, Callable, Mapping, MutableMapping
from typing import Any, NamedTuple
from urllib.parse import urljoin

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from questhall.http.errors import TooLarge, error_page

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Any, Receive, Send], Awaitable[None]]

MB = 1024 * 1024
# A page's upload comes wrapped in a form.
FORM_WRAPPING = 16 * 1024
# A browser that is answered while it still sends shows "connection reset", so this much of a form is read and dropped.
MOST_DROPPED = 100 * MB
EXCEEDED = "questhall.exceeded"


class Limit(NamedTuple):
    what: str
    megabytes: int
    form: str | None = None
    """The page whose form uploads it, relative to the address that it is sent to: "" if that is the same."""

    @property
    def most(self) -> int:
        return self.megabytes * MB + (0 if self.form is None else FORM_WRAPPING)


ORDINARY = Limit("A request's body", 1)
UPLOADS = {
    re.compile(r"/api/v1/characters/[^/]+/portrait/"): Limit("A portrait", 10),
    re.compile(r"/characters/[^/]+/portrait/"): Limit("A portrait", 10, "../?tab=story"),
    re.compile(r"/api/v1/encounters/[^/]+/board/map/"): Limit("A map", 50),
    re.compile(r"/encounters/[^/]+/map/"): Limit("A map", 50, "../"),
    re.compile(r"/api/v1/campaigns/[^/]+/pictures/"): Limit("A picture", 20),
    re.compile(r"/api/v1/maps/[^/]+/picture/"): Limit("A map", 50),
    re.compile(r"/maps/[^/]+/picture/"): Limit("A map", 50, "../"),
    re.compile(r"/characters/import/"): Limit("A character's file", 1, ""),
    re.compile(r"/api/v1/campaigns/[^/]+/pages/import/(preview/)?"): Limit("A zipped vault", 50),
    re.compile(r"/api/v1/campaigns/import/"): Limit("A campaign archive", 50),
    re.compile(r"/campaigns/import/"): Limit("A campaign archive", 50, ""),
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
            while max(declared, received) <= (limit.most if limit.form is None else MOST_DROPPED):
                message = await receive()
                received += len(message.get("body", b""))
                if max(declared, received) <= limit.most:
                    return message
                if not message.get("more_body"):
                    break
            exceeded.append(limit)
            return {"type": "http.request"}

        await self.application({**scope, EXCEEDED: exceeded}, receive_within_limit, send)


def refuse_oversized(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        if exceeded := getattr(request, "scope", {}).get(EXCEEDED):
            limit = exceeded[0]
            message = f"{limit.what} can be {limit.megabytes} MB at most."
            if limit.form is not None:
                messages.error(request, message)
                return HttpResponseRedirect(urljoin(request.get_full_path(), limit.form))
            return error_page(request, TooLarge.status, TooLarge.code, message)
        return get_response(request)

    return middleware
