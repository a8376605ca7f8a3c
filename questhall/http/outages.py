"""The reply while the database is away. The pages' queues send the request again."""

import logging

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse

from questhall.http.errors import error_page

logger = logging.getLogger(__name__)


def unavailable(request: HttpRequest, error: BaseException) -> HttpResponse:
    logger.warning("The database didn't answer: %s", error)
    # The page's header would ask the database who is signed in.
    request.user = AnonymousUser()
    response = error_page(request, 503, "unavailable", "The database doesn't answer. Try again in a moment.")
    response["Retry-After"] = "2"
    # Or Django would log it again, with a traceback.
    response._has_been_logged = True  # type: ignore[attr-defined]
    return response
