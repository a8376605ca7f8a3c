from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from questhall.databases.outages import OUTAGES
from questhall.http.errors import Refusal, as_refusal, error_page
from questhall.http.outages import unavailable
from rules.registry import MissingGame
from rules.validation import Malformed


class RefusalMiddleware(MiddlewareMixin):
    """Lets page views call the same services as the API, and leave their refusals uncaught."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OUTAGES):
            return unavailable(request, error)
        if not isinstance(error, Refusal | Malformed | MissingGame):
            return None
        refusal = as_refusal(error)
        response = error_page(request, refusal.status, refusal.code, refusal.message)
        refusal.add_headers(response)
        return response
