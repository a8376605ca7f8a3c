"""Refusals. Services raise them, and they become `{"code", "message", ...}` in the API or an error page."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.views import exception_handler

from rules.documents import Document
from rules.validation import Malformed


class Refusal(Exception):
    status: int
    code: str

    def __init__(self, message: str, **details: Any) -> None:
        super().__init__(message)
        self.message, self.details = message, details

    def document(self) -> Document:
        return {"code": self.code, "message": self.message, **self.details}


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


class TooLarge(Refusal):
    status, code = 413, "too_large"


class TooFast(Refusal):
    status, code = 429, "too_fast"


class AgainstRules(Refusal):
    status, code = 422, "against_rules"


def as_refusal(error: Refusal | Malformed) -> Refusal:
    if isinstance(error, Refusal):
        return error
    field = next(iter(error.errors))
    return BadInput(str(error), field=field, errors=error.errors) if field else BadInput(str(error))


def api_error(error: Exception, context: dict[str, Any]) -> Response | None:
    """Django REST framework's exception handler."""
    if isinstance(error, Refusal | Malformed):
        refusal = as_refusal(error)
        headers = {"WWW-Authenticate": "Bearer"} if isinstance(refusal, NotSignedIn) else None
        return Response(refusal.document(), status=refusal.status, headers=headers)
    response = exception_handler(error, context)
    if response is not None and isinstance(error, exceptions.APIException):
        codes = {kind.status: kind.code for kind in Refusal.__subclasses__()}
        response.data = {"code": codes.get(response.status_code, error.default_code), "message": str(error.detail)}
    return response


def error_page(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": code, "message": message}, status=status)
    return render(request, "site/error.html", {"status": status, "message": message}, status=status)
