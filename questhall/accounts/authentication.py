"""Recognises who calls the API, by a token or by a browser's session, and what a token may do."""

from typing import Any

from drf_spectacular.authentication import SessionScheme
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from knox.auth import TokenAuthentication
from rest_framework.authentication import SessionAuthentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from questhall.http.errors import Forbidden, NotSignedIn

ACCOUNT_HEADER = "Questhall-Account"


class BearerAuthentication(TokenAuthentication):
    """A read-only token may use GET, and any view that declares `writes = False`."""

    def authenticate(self, request: Request) -> Any:
        found = super().authenticate(request)  # type: ignore[no-untyped-call]
        if found and found[0].is_shut_out:
            raise AuthenticationFailed
        if found and found[1].read_only and _writes(request):
            raise Forbidden("This token can only read.")
        return found

    def authenticate_credentials(self, token: bytes) -> Any:
        # Knox would raise on bytes that aren't UTF-8.
        if not token.isalnum():
            raise AuthenticationFailed
        return super().authenticate_credentials(token)  # type: ignore[no-untyped-call]

    def _cleanup_token(self, auth_token: Any) -> bool:
        # No token expires, and Knox would load all of the user's on every request to look for one that has.
        return False


def _writes(request: Request) -> bool:
    view = (request.parser_context or {})["view"]
    return request.method not in SAFE_METHODS and getattr(view, "writes", True)


class BrowserAuthentication(SessionAuthentication):
    """A page names the account that made an edit, so that one which waited is never saved as someone else's."""

    def authenticate(self, request: Request) -> Any:
        user, named = request._request.user, request.headers.get(ACCOUNT_HEADER)
        if user.is_authenticated and named not in (None, str(user.pk)):
            message = "This browser is now signed in to another account. Sign in again to carry on."
            raise NotSignedIn(message, reason="other_account")
        return super().authenticate(request)

    def enforce_csrf(self, request: Request) -> None:
        try:
            super().enforce_csrf(request)
        except PermissionDenied:
            raise Forbidden("This page has expired. Reload it and try again.", reason="csrf") from None


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "bearer"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class BrowserScheme(SessionScheme):
    target_class = "questhall.accounts.authentication.BrowserAuthentication"
