"""Times each request from its arrival, so that its wait for a thread counts too."""

import logging
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.functional import LazyObject

from questhall.http.body_limits import Message
from questhall.http.handler import PooledHandler
from questhall.monitoring.logs import request_id

NOTES = "questhall.notes"
METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}

logger = logging.getLogger("questhall.requests")


@dataclass(slots=True)
class Notes:
    """What is known of a request. Never its address, which may be a secret one."""

    id: str | None
    route: str
    user_id: object = None
    is_answered: bool = False


class MonitoredHandler(PooledHandler):
    def __init__(self, observe: Callable[[str, int, float], None] | None) -> None:
        super().__init__()
        self.observe, self.logs = observe, settings.JSON_LOGS

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        start, is_static = time.perf_counter(), scope.get("path", "").startswith(settings.STATIC_URL)
        notes = scope[NOTES] = Notes(secrets.token_hex(8) if self.logs else None, "static" if is_static else "other")
        if notes.id:
            # Each request has a task of its own, so this needs no undoing, and uvicorn's errors have it too.
            request_id.set(notes.id)

        async def note_and_send(message: Message) -> None:
            if message["type"] == "http.response.start":
                notes.is_answered = True
                self._record(notes, scope["method"], message["status"], time.perf_counter() - start)
                if notes.id:
                    message = {**message, "headers": [*message["headers"], (b"X-Request-ID", notes.id.encode())]}
            await send(message)

        try:
            await super().__call__(scope, receive, note_and_send)
        except Exception:
            if not notes.is_answered:
                # The server answers for it.
                self._record(notes, scope["method"], 500, time.perf_counter() - start)
            raise

    def get_response(self, request: HttpRequest) -> HttpResponseBase:
        notes: Notes = request.scope[NOTES]  # type: ignore[attr-defined]
        if request.path == "/metrics":
            # Each server is read at its own address, which needn't be one of the site's names.
            request.META["HTTP_HOST"] = "localhost"
        outside = request_id.set(notes.id)
        try:
            return super().get_response(request)
        finally:
            request_id.reset(outside)
            if request.resolver_match:
                notes.route = f"/{request.resolver_match.route}"
            notes.user_id = _user_id(request) if self.logs else None

    def _record(self, notes: Notes, method: str, status: int, seconds: float) -> None:
        if self.observe:
            self.observe(notes.route, status, seconds)
        if self.logs:
            line = {"route": notes.route, "method": method if method in METHODS else "other", "status": status}
            logger.info("Request", extra=line | {"ms": round(1000 * seconds, 1), "user_id": notes.user_id})


def _user_id(request: HttpRequest) -> object:
    """Only if the request has found out already, so that logging makes no query."""
    user = getattr(request, "user", None)
    return getattr(vars(user)["_wrapped"] if issubclass(type(user), LazyObject) else user, "pk", None)
