"""Refusals. Services raise them, and they become `{"code", "message", ...}` in the API or an error page."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from rest_framework import exceptions
from rest_framework.renderers import JSONRenderer
from rest_framework.response import Response

from rules.documents import Document
from rules.registry import MissingGame
from rules.validation import Malformed


class Refusal(Exception):
    status: int
    code: str
    retry_after: int | None = None
    """In seconds."""

    def __init__(self, message: str, **details: Any) -> None:
        super().__init__(message)
        self.message, self.details = message, details

    def document(self) -> Document:
        return {"code": self.code, "message": self.message, **self.details}

    def add_headers(self, response: HttpResponse) -> None:
        if self.status == NotSignedIn.status:
            response["WWW-Authenticate"] = "Bearer"
        if self.retry_after is not None:
            response["Retry-After"] = str(self.retry_after)
        if self.status >= 500:
            # Django would log it as a fault of the server.
            response._has_been_logged = True  # type: ignore[attr-defined]


class BadInput(Refusal):
    status, code = 400, "malformed"


class NotSignedIn(Refusal):
    status, code = 401, "not_authenticated"


class Forbidden(Refusal):
    status, code = 403, "forbidden"


class NotFound(Refusal):
    status, code = 404, "not_found"


class Conflict(Refusal):
    status, code = 409, "conflict"


class Stale(Refusal):
    status, code = 412, "precondition_failed"


class TooLarge(Refusal):
    status, code = 413, "too_large"


class TooFast(Refusal):
    status, code = 429, "too_fast"


class AgainstRules(Refusal):
    status, code = 422, "against_rules"


# Django REST framework's own messages are written for programmers, and pages show these replies to players.
FRAMEWORK_REFUSALS = {
    400: (BadInput.code, "The request couldn't be read."),
    401: (NotSignedIn.code, "You aren't signed in, or your sign-in has expired. Sign in to carry on."),
    403: (Forbidden.code, "You may not do that."),
    404: (NotFound.code, "There is nothing here, or it isn't yours to see."),
    405: ("method_not_allowed", "This address doesn't take that method. The Allow header lists those that it takes."),
    415: ("unsupported_media_type", "Send JSON, with Content-Type: application/json."),
    429: (TooFast.code, "That has been tried too often. Wait a moment, then try again."),
}


def as_refusal(error: Refusal | Malformed | MissingGame) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, MissingGame):
        return Conflict(str(error))
    field = next(iter(error.errors))
    return BadInput(str(error), field=field, errors=error.errors) if field else BadInput(str(error))


def api_error(error: Exception, context: dict[str, Any]) -> Response | None:
    """Django REST framework's exception handler."""
    if isinstance(error, Refusal | Malformed | MissingGame):
        refusal = as_refusal(error)
    elif isinstance(error, exceptions.APIException):
        refusal = _in_plain_words(error, context["request"])
    else:
        return None
    if "reason" in refusal.details:
        # The page's script acts on the reason, even where it asked for HTML.
        request = context["request"]
        request.accepted_renderer, request.accepted_media_type = JSONRenderer(), JSONRenderer.media_type
    response = Response(refusal.document(), status=refusal.status)
    refusal.add_headers(response)
    return response


def _in_plain_words(error: exceptions.APIException, request: HttpRequest) -> Refusal:
    if isinstance(error, exceptions.AuthenticationFailed):
        return NotSignedIn("That token is wrong, or has been revoked.")
    # A proxy in front of the site may add Basic to a browser's requests.
    if error.status_code == 401 and not request.headers.get("Authorization", "Basic ").startswith("Basic "):
        return NotSignedIn("Send the token as Authorization: Bearer TOKEN.")
    code, message = FRAMEWORK_REFUSALS.get(error.status_code, FRAMEWORK_REFUSALS[400])
    refusal = Refusal(message)
    refusal.status, refusal.code, refusal.retry_after = error.status_code, code, getattr(error, "wait", None)
    return refusal


def error_page(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": code, "message": message}, status=status)
    return render(request, "site/error.html", {"status": status, "message": message}, status=status)
