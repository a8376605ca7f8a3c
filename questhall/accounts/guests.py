"""Guests: real accounts with no password, which expire unless their visitor signs up."""

import secrets

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.decorators import user_passes_test
from django.http import HttpRequest
from django.utils import timezone

from questhall.accounts.backends import BACKEND
from questhall.accounts.models import User
from questhall.http.errors import Forbidden
from questhall.http.throttles import NewAccountThrottle

account_or_guest_required = user_passes_test(lambda user: user.is_authenticated or settings.SIGN_UP == "open")


def user_or_new_guest(request: HttpRequest) -> User:
    if isinstance(request.user, User):
        return request.user
    if settings.SIGN_UP != "open":
        raise Forbidden("This site has no guests. Sign in first.")
    NewAccountThrottle.check(request)
    expiry = timezone.now() + settings.GUEST_LIFETIME
    guest = User.objects.create_user(f"guest-{secrets.token_hex(8)}", guest_until=expiry)
    login(request, guest, BACKEND)
    return guest


def current_guest(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) and request.user.is_guest else None
