"""Ends what should end when a browser signs out, or an account's password or address changes."""

from typing import Any

from django.http import HttpRequest

from questhall.accounts.models import User
from questhall.notifications.devices import end_devices, this_device
from questhall.notifications.mailboxes import forget_old_address
from questhall.notifications.models import Device


def signed_out(request: HttpRequest, **details: Any) -> None:
    end_devices(this_device(request))


def signed_in(request: HttpRequest, user: User, **details: Any) -> None:
    """The last user's session may simply have expired, and their whispers mustn't show to the next."""
    end_devices(this_device(request).exclude(recipient=user.pk))


def account_saved(instance: User, created: bool, update_fields: frozenset[str] | None, **details: Any) -> None:
    if created:
        return
    # As with tokens, whoever knew the old password could have added a device.
    if instance._password is not None:  # type: ignore[attr-defined]
        end_devices(Device.objects.filter(recipient=instance.pk))
    if update_fields is None or "email" in update_fields:
        forget_old_address(instance)
