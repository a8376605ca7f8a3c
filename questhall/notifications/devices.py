"""A user's devices: subscribing one to push, trying it, and ending it."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Annotated
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from pydantic import AfterValidator, Field
from rest_framework.response import Response

from campaigns.shapes import View
from questhall.accounts.models import User
from questhall.deliveries.outgoing import AllowedHosts, RefusedAddress
from questhall.deliveries.sending import deliver, waiting
from questhall.http.errors import BadInput, Conflict, NotFound
from questhall.http.idempotency import once
from questhall.http.openapi import SAFE_WRITE, documented
from questhall.locks import exclusive_transaction
from questhall.notifications.models import LONGEST_ENDPOINT, Device, Told
from questhall.notifications.recipients import PUSH, enrol, start_telling
from questhall.notifications.web_push import check_auth_secret, check_public_key
from rules.documents import Document
from rules.fields import Model, Name

# Of Chrome and its relatives, Chromium, Firefox, Safari, and Edge on Windows.
PUSH_SERVICES = (
    "fcm.googleapis.com",
    "jmt17.google.com",
    "*.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",
)
MOST_DEVICES = 10
TEST = "A test"
# It names the browser's device. A session can't, as a subscription outlives many, and a restore ends them all.
COOKIE, COOKIE_LIFETIME = "questhall_device", timedelta(days=400)
# The first match counts, as each browser also gives the names of older ones.
BROWSERS = {"Edg": "Edge", "Firefox": "Firefox", "SamsungBrowser": "Samsung Internet", "Chrome": "Chrome"}
BROWSERS |= {"Safari": "Safari"}
SYSTEMS = {"Android": "Android", "iPhone": "iPhone", "iPad": "iPad", "Windows": "Windows", "Mac": "Mac"}
SYSTEMS |= {"CrOS": "ChromeOS", "Linux": "Linux"}


class SubscriptionKeys(Model):
    p256dh: Annotated[Name, AfterValidator(check_public_key)]
    auth: Annotated[Name, AfterValidator(check_auth_secret)]


class PushSubscription(Model):
    """What a browser's `PushSubscription.toJSON()` gives, and a name."""

    endpoint: Annotated[str, Field(max_length=LONGEST_ENDPOINT)]
    keys: SubscriptionKeys
    expirationTime: float | None = None
    """It is ignored, as the push service says when a subscription has expired."""
    name: Name = ""
    """By default, the browser's."""
    renewal: bool = False
    """The browser replaced its subscription unasked. It is refused unless this browser is one of your devices."""


class DeviceView(View):
    id: UUID
    name: str
    created_at: datetime


def push_hosts() -> AllowedHosts:
    return AllowedHosts(PUSH_SERVICES, settings.PUSH_HOSTS)


def list_devices(user: User) -> list[DeviceView]:
    """List the devices that get your push notifications."""
    return [DeviceView.model_validate(each) for each in Device.objects.filter(recipient=user.pk).order_by("created_at")]


@documented(parameters=SAFE_WRITE, responses={201: DeviceView})
def add_device(request: HttpRequest, user: User, asked: PushSubscription) -> HttpResponseBase:
    """Subscribe a device to push notifications, from now on.

    An endpoint that you have already keeps its device. One that another account has moves to yours.
    """
    try:
        push_hosts().check(asked.endpoint)
    except RefusedAddress as refused:
        raise BadInput(f"Pushes can't go to this browser's push service. {refused.reason}", field="endpoint") from None

    @exclusive_transaction("devices")
    def subscribe() -> Document:
        if asked.renewal and not this_device(request).filter(recipient=user.pk).exists():
            raise Conflict("Push isn't on for this browser, so there is nothing to renew.")
        recipient = enrol(request, user)
        end_devices(Device.objects.filter(endpoint=asked.endpoint).exclude(recipient=recipient))
        # A browser has one subscription, so its last is over.
        end_devices(this_device(request).exclude(endpoint=asked.endpoint))
        if recipient.devices.exclude(endpoint=asked.endpoint).count() >= MOST_DEVICES:
            raise Conflict(f"Push can go to {MOST_DEVICES} devices at most. Remove one first.")
        fields = {"name": asked.name.strip() or _browser_name(request), **asked.keys.document()}
        device, is_new = recipient.devices.update_or_create(endpoint=asked.endpoint, defaults=fields)
        start_telling(recipient, [device] if is_new else [])
        return DeviceView.model_validate(device).model_dump(mode="json")

    response = Response(device := once(request, subscribe), status=201)
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(COOKIE, device["id"], COOKIE_LIFETIME, secure=secure, httponly=True, samesite="Lax")
    return response


def remove_device(user: User, device_id: UUID) -> None:
    """Stop pushing to one of your devices."""
    end_devices(Device.objects.filter(pk=_own(user, device_id).pk))


def try_device(request: HttpRequest, user: User, device_id: UUID) -> None:
    """Send a test to one of your devices, even in quiet hours. Your deliveries say how it went."""
    enrol(request, user)
    device = _own(user, device_id)
    if not waiting().filter(channel=device.channel, about=TEST).exists():
        deliver(PUSH, device.channel, {"to": str(device.pk)}, user_id=user.pk, about=TEST)


def this_device(request: HttpRequest) -> QuerySet[Device]:
    """Find the device that this browser subscribed, whoever's it is."""
    with suppress(ValueError):
        return Device.objects.filter(pk=UUID(request.COOKIES.get(COOKIE, "")))
    return Device.objects.none()


def end_devices(devices: QuerySet[Device]) -> None:
    for device in devices:
        with transaction.atomic():
            Told.objects.filter(recipient=device.recipient_id, channel=device.channel).delete()
            device.delete()


def _own(user: User, device_id: UUID) -> Device:
    if device := Device.objects.filter(recipient=user.pk, pk=device_id).first():
        return device
    raise NotFound("You have no such device. It may have been removed already.")


def _browser_name(request: HttpRequest) -> str:
    agent = request.headers.get("User-Agent", "")
    found = (next((name for mark, name in names.items() if mark in agent), "") for names in (BROWSERS, SYSTEMS))
    return " on ".join(filter(None, found)) or "A device"
