"""Runs Django on a few threads that stay, with their database connections.

Django's own handler starts a thread, and so opens SQLite anew, for every request, and puts no limit on how many run.
"""

from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse

from questhall.threads import RequestThreads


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
        response = await self.threads.run(lambda: self._respond(scope, body))
        await self.send_response(response, send)

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        with body:
            signals.request_started.send(sender=type(self), scope=scope)
            request, refusal = self.create_request(scope, body)
            response = self.get_response(request) if request else refusal
            assert response is not None
            try:
                # Only static files are streamed, and they are small.
                if isinstance(response, StreamingHttpResponse):
                    return HttpResponse(response.getvalue(), status=response.status_code, headers=response.headers)
                return response
            finally:
                response.close()
