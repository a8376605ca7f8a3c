"""Signing in, and the hooks of the lock-out."""

from typing import Any

from django.conf import settings
from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest, HttpResponse

from questhall.accounts.models import User
from questhall.http.errors import error_page

BACKEND = "questhall.accounts.backends.AccountBackend"


class AccountBackend(ModelBackend):
    def user_can_authenticate(self, user: Any) -> bool:
        return super().user_can_authenticate(user) and not user.is_shut_out


def signed_in(request: HttpRequest) -> User:
    """For views that have already required a sign-in."""
    assert isinstance(request.user, User)
    return request.user


def attempted_username(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    # Sign-in ignores case, so each spelling must not get its own five tries.
    return str((credentials or {}).get("username") or "").lower()


def locked_out(request: HttpRequest, response: HttpResponse, credentials: Any = None) -> HttpResponse:
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    page = error_page(request, 429, "locked_out", f"Too many failed sign-ins. Try again in {seconds // 60} minutes.")
    page["Retry-After"] = str(seconds)
    return page
