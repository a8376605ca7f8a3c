"""Rate limits on what is costly, or open to anyone. `QUESTHALL_THROTTLE=off` lifts them."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest
from rest_framework.throttling import SimpleRateThrottle

from questhall.http.errors import TooFast
from questhall.locks import exclusive_transaction


class AddressThrottle(SimpleRateThrottle):
    def get_cache_key(self, request: Any, view: Any) -> str | None:
        return f"throttle:{self.scope}:{self.get_ident(request)}" if settings.THROTTLE else None

    def allow_request(self, request: Any, view: Any) -> bool:
        if (key := self.get_cache_key(request, view)) is None:
            return True
        # The count is read and written back, so requests at the same moment would count as one.
        with exclusive_transaction(key):
            return super().allow_request(request, view)

    @classmethod
    def check(cls, request: HttpRequest) -> None:
        """For page views; API views list the class in `throttle_classes`."""
        if not cls().allow_request(request, None):
            raise TooFast("That has been tried too often from your address. Try again later.")


class CalculationThrottle(AddressThrottle):
    scope, rate = "calculations", "600/min"


class NewAccountThrottle(AddressThrottle):
    scope, rate = "accounts", "60/hour"


class MailThrottle(AddressThrottle):
    scope, rate = "mail", "10/hour"
