"""Rate limits. `QUESTHALL_THROTTLE=off` lifts them.

Those that count every request are kept in each worker's memory, so that counting never waits for the database.
"""

import math
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from threading import Lock
from typing import Any

from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest, HttpResponse
from rest_framework.throttling import SimpleRateThrottle

from questhall.http.errors import TooFast, error_page
from questhall.locks import exclusive_transaction

# In seconds of processor time: what a client may use at once, how much comes back each second, and a request's least
# cost. That allows 1,000 ordinary requests at once, and 10 a second for good.
ALLOWANCE, RECOVERY, LEAST_COST = 50, 0.5, 0.05

counts = LocMemCache("throttles", {"TIMEOUT": 60 * 60, "OPTIONS": {"MAX_ENTRIES": 10_000}})
_counting = Lock()


class AddressThrottle(SimpleRateThrottle):
    """A limit on rare requests from one address. It is counted in the database, so all servers share it."""

    num_requests: int
    duration: int

    def get_cache_key(self, request: Any, view: Any) -> str | None:
        return f"throttle:{self.scope}:{self.get_ident(request)}" if settings.THROTTLE else None

    def allow_request(self, request: Any, view: Any) -> bool:
        if (key := self.get_cache_key(request, view)) is None:
            return True
        # A client that keeps trying past its limit takes no lock.
        self.now = self.timer()
        self.history = [moment for moment in self.cache.get(key, []) if moment > self.now - self.duration]
        if len(self.history) >= self.num_requests:
            return False
        # The count is read and written back, so requests at the same moment would count as one.
        with self.lock(key):
            return super().allow_request(request, view)

    def lock(self, key: str) -> AbstractContextManager[object]:
        return exclusive_transaction(key)

    @classmethod
    def check(cls, request: HttpRequest) -> None:
        """Apply the limit in a page's view. An API route is marked `throttled` instead."""
        throttle = cls()
        if not throttle.allow_request(request, None):
            raise _too_fast("That has been tried too often from your address. Try again later.", throttle.wait() or 1)


class CalculationThrottle(AddressThrottle):
    scope, rate, cache = "calculations", "600/min", counts

    def lock(self, key: str) -> AbstractContextManager[object]:
        return _counting


class NewAccountThrottle(AddressThrottle):
    scope, rate = "accounts", "60/hour"


class MailThrottle(AddressThrottle):
    scope, rate = "mail", "10/hour"


def limit_each_client(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Charges each request's processor time to its account, or to a visitor's address, and refuses one who is over."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not settings.THROTTLE or request.path == "/healthz":
            return get_response(request)
        # Only the view finds out whose token this is, so that is remembered from the client's last request.
        credential = request.headers.get("Authorization") or request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        remembered = f"client:{hash(credential)}"
        client = counts.get(remembered, f"work:{request.META.get('REMOTE_ADDR')}")
        if (wait := counts.get(client, 0) - time.monotonic() - ALLOWANCE / RECOVERY) > 0:
            refusal = _too_fast("You have sent too many requests. Wait a moment, then try again.", wait)
            response = error_page(request, refusal.status, refusal.code, refusal.message)
            refusal.add_headers(response)
            return response
        start = time.thread_time()
        response = get_response(request)
        if credential and request.user.is_authenticated:
            counts.set(remembered, client := f"work:{request.user.pk}")
        _charge(client, max(time.thread_time() - start, LEAST_COST))
        return response

    return middleware


def _charge(client: str, seconds: float) -> None:
    """Charge a client for its work, by putting off the moment at which its allowance will be whole again."""
    with _counting:
        counts.set(client, max(counts.get(client, 0), time.monotonic()) + seconds / RECOVERY)


def _too_fast(message: str, wait: float) -> TooFast:
    refusal = TooFast(message)
    refusal.retry_after = math.ceil(wait)
    return refusal
