"""Guests: real accounts with no password, which expire unless their visitor signs up."""

import secrets

from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest
from django.utils import timezone

from questhall.accounts.backends import BACKEND
from questhall.accounts.models import User
from questhall.http.throttles import NewAccountThrottle


def user_or_new_guest(request: HttpRequest) -> User:
    if isinstance(request.user, User):
        return request.user
    NewAccountThrottle.check(request)
    remove_expired_guests()
    expiry = timezone.now() + settings.GUEST_LIFETIME
    guest = User.objects.create_user(f"guest-{secrets.token_hex(8)}", guest_until=expiry)
    login(request, guest, BACKEND)
    return guest


def current_guest(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) and request.user.is_guest else None


def remove_expired_guests() -> None:
    User.objects.filter(guest_until__lte=timezone.now()).delete()
