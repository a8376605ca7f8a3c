from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from questhall.accounts.authentication import ACCOUNT_HEADER
from questhall.http.release import release

RELEASE_HEADER = "Questhall-Release"


def account_of(request: HttpRequest) -> str:
    return str(request.user.pk or "visitor")


def label_replies(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Says which release made each reply, and whose each page is, so that a device never mixes two of either."""
    # Read at the start, as an upgrade replaces the files before it restarts the server.
    running = release()

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response[RELEASE_HEADER] = running
        is_page = response.status_code in (200, 403, 404) and response.get("Content-Type", "").startswith("text/html")
        if is_page and hasattr(request, "user"):
            response[ACCOUNT_HEADER] = account_of(request)
        return response

    return middleware
