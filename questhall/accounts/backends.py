"""Signing in, and the hooks of the lock-out."""

from typing import Any

from axes.utils import reset
from django.conf import settings
from django.contrib.auth import authenticate
from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest, HttpResponse

from questhall.accounts.models import User, fold_username
from questhall.databases.compiled_queries import ID, CompiledQuery
from questhall.http.errors import error_page

BACKEND = "questhall.accounts.backends.AccountBackend"
_USER = CompiledQuery(lambda: User.objects.filter(pk=ID))


class AccountBackend(ModelBackend):
    def get_user(self, user_id: Any) -> User | None:
        user = _USER.first(id=user_id)
        return user if user and self.user_can_authenticate(user) else None

    def user_can_authenticate(self, user: Any) -> bool:
        return super().user_can_authenticate(user) and not user.is_shut_out


def signed_in(request: HttpRequest) -> User:
    """Return the user, in a view that has already required a sign-in."""
    assert isinstance(request.user, User)
    return request.user


def django_request(request: HttpRequest) -> HttpRequest:
    """Unwrap an API request, as the lock-out's middleware reads its verdict from Django's own."""
    return getattr(request, "_request", request)


def confirm_password(request: HttpRequest, password: str) -> bool:
    """Checks the signed-in user's password. A wrong one counts towards the lock-out, as it does when signing in."""
    user = signed_in(request)
    return authenticate(django_request(request), username=user.username, password=password) == user


def attempted_username(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    # Sign-in ignores case, so each spelling must not get its own five tries.
    return _lockout_name(str((credentials or {}).get("username") or ""))


def forget_failed_sign_ins(user: User, address: str | None = None) -> None:
    reset(ip=address, username=_lockout_name(user.username))


def _lockout_name(username: str) -> str:
    # Folding can make a name longer than the lock-out's column.
    return fold_username(username)[:255]


def locked_out(request: HttpRequest, response: HttpResponse, credentials: Any = None) -> HttpResponse:
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    page = error_page(request, 429, "locked_out", f"Too many failed sign-ins. Try again in {seconds // 60} minutes.")
    page["Retry-After"] = str(seconds)
    return page
