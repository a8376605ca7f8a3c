"""Recognises API tokens."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from knox.auth import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

# These are POSTs only because they take a body.
QUESTIONS = ("/odds/", "/preview/")


class BearerAuthentication(TokenAuthentication):
    def authenticate(self, request: Request) -> Any:
        is_question = request.method == "POST" and request.path.endswith(QUESTIONS)
        found = super().authenticate(request)  # type: ignore[no-untyped-call]
        if found and found[0].is_shut_out:
            raise AuthenticationFailed("Invalid token.")
        if found and found[1].read_only and request.method not in SAFE_METHODS and not is_question:
            raise PermissionDenied("This token can only read.")
        return found

    def authenticate_credentials(self, token: bytes) -> Any:
        # Knox would raise on bytes that aren't UTF-8.
        if not token.isalnum():
            raise AuthenticationFailed("Invalid token.")
        return super().authenticate_credentials(token)  # type: ignore[no-untyped-call]


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "bearer"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
