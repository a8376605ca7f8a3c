"""Runs Django on a few threads that stay, with their database connections.

Django's own handler starts a thread, and so opens SQLite anew, for every request, and puts no limit on how many run.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import closing, contextmanager
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBadRequest, HttpResponseBase, StreamingHttpResponse, parse_cookie

from questhall.threads import CAN_WAIT, RequestThreads

MOST_IN_MEMORY = 1024 * 1024


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.threads = RequestThreads()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http":
            raise ValueError(f"Questhall serves only HTTP, not {scope['type']}.")
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        credential = _credential(scope)
        client = credential or (scope.get("client") or [""])[0]
        with _watching(scope, receive) as was_given_up:
            response = await self.threads.run(
                client,
                lambda: body.close() if was_given_up() else self._respond(scope, body),
                is_address=not credential,
                can_wait=CAN_WAIT in scope,
            )
        if response is not None:
            await self.send_response(response, send)

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        with body:
            signals.request_started.send(sender=type(self), scope=scope)
            try:
                request, refusal = self.create_request(scope, body)
            except ValueError:
                # Django lets this out for a Content-Type with a parameter in an unknown encoding.
                request, refusal = None, HttpResponseBadRequest()
            response = self.get_response(request) if request else refusal
            assert response is not None
            with closing(response):
                return self._spooled(response) if isinstance(response, StreamingHttpResponse) else response

    def _spooled(self, response: StreamingHttpResponse) -> StreamingHttpResponse:
        """Copies a static file or a large export, so that a slow reader holds no thread and little memory."""
        copy = SpooledTemporaryFile(MOST_IN_MEMORY)  # noqa: SIM115
        for chunk in response:
            copy.write(chunk)
        copy.seek(0)

        async def chunks() -> AsyncIterator[bytes]:
            with copy:
                while chunk := copy.read(self.chunk_size):
                    yield chunk

        spooled = StreamingHttpResponse(chunks(), status=response.status_code)
        spooled.headers, spooled.cookies = response.headers, response.cookies
        return spooled


@contextmanager
def _watching(scope: Any, receive: Any) -> Iterator[Callable[[], bool]]:
    """Tell whether a read's client has left. Pages that time out ask again, so an overload would feed itself."""
    if scope["method"] != "GET" or CAN_WAIT in scope:
        yield lambda: False
        return
    news = asyncio.ensure_future(receive())
    try:
        yield lambda: news.done() and not news.cancelled() and news.result()["type"] == "http.disconnect"
    finally:
        news.cancel()


def _credential(scope: Any) -> str | None:
    """Find a request's token or session, which nothing has checked yet."""
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    session = parse_cookie(headers.get(b"cookie", "")).get(settings.SESSION_COOKIE_NAME)
    return headers.get(b"authorization") or session
