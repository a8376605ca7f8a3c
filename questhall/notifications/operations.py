"""A user's notification preferences, and what has been sent to them."""

from datetime import datetime
from typing import Literal
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest

from campaigns.shapes import View
from questhall.accounts.models import User
from questhall.deliveries.models import Delivery
from questhall.http.patches import Patch
from questhall.notifications.devices import list_devices
from questhall.notifications.models import Recipient
from questhall.notifications.preferences import NotificationPreferences, kind_labels, time_zones
from questhall.notifications.recipients import (
    EMAIL,
    PUSH,
    enrol,
    look_now,
    mailbox_of,
    preferences_of,
    start_telling,
    targets_of,
)
from questhall.notifications.web_push import push_key
from rules.documents import Document
from rules.validation import Malformed
from sheets.models import Seat

RECENT = 20


class NotificationSettings(NotificationPreferences):
    kinds: dict[str, str]
    """Every kind of inbox entry, with its name."""
    push_key: str
    """For a browser's `applicationServerKey`."""
    email_state: Literal["unavailable", "no_address", "unconfirmed", "asked", "confirmed"]


class NotificationDelivery(View):
    way: Literal["push", "email"]
    device: UUID | None
    about: str
    state: str
    """`waiting`, `sent`, `skipped` or `failed`."""
    attempts: int
    detail: str
    created_at: datetime


def read_settings(user: User) -> NotificationSettings:
    """Read your preferences for push and email."""
    fields = dict(preferences_of(Recipient.objects.filter(pk=user.pk).first()))
    fields |= {"kinds": kind_labels(), "push_key": push_key().for_browsers, "email_state": _email_state(user)}
    return NotificationSettings(**fields)


def _email_state(user: User) -> str:
    if not settings.MAIL_CONFIGURED:
        return "unavailable"
    if mailbox := mailbox_of(user):
        return "confirmed" if mailbox.confirmed_at else "asked"
    return "unconfirmed" if user.email else "no_address"


def change_preferences(request: HttpRequest, user: User, patch: Patch[NotificationPreferences]) -> NotificationSettings:
    """Change your preferences, with a merge patch. A null returns to the default."""
    recipient = enrol(request, user)
    before, were_on = preferences_of(recipient), targets_of(recipient)
    after = patch.onto(NotificationPreferences, recipient.preferences)
    if after.time_zone not in (None, before.time_zone, *time_zones()):
        raise Malformed({"time_zone": "There is no such time zone. Give one such as Europe/Paris."})
    recipient.preferences = after.model_dump(mode="json", exclude_defaults=True)
    seated = set(map(str, Seat.objects.filter(user=user).values_list("table", flat=True)))
    for way in ("push", "email"):
        chosen = recipient.preferences.get(way, {}).get("campaigns", {})
        for key in sorted(chosen.keys() - seated):
            if key not in getattr(before, way).campaigns:
                raise Malformed({f"{way}.campaigns.{key}": "You aren't in that campaign."})
            # They have left it since.
            del chosen[key]
    recipient.save(update_fields=["preferences"])
    start_telling(recipient, [each for each in targets_of(recipient) if each not in were_on])
    if were_on:
        # What was held may be due now.
        look_now(user.pk)
    return read_settings(user)


def list_notification_deliveries(user: User) -> list[NotificationDelivery]:
    """List your latest 20 pushes and emails, with the state of each, newest first."""
    return _deliveries(user, RECENT)


def _deliveries(user: User, most: int | None) -> list[NotificationDelivery]:
    rows = Delivery.objects.filter(user=user, sender__in=(PUSH, EMAIL)).order_by("-pk")
    return [
        NotificationDelivery(
            way="push" if row.sender == PUSH else "email",
            device=row.contents["to"] if row.sender == PUSH else None,
            about=row.about,
            state=row.state,
            attempts=row.attempts,
            detail=row.detail,
            created_at=row.created_at,
        )
        for row in rows[:most]
    ]


def notification_data(user: User) -> Document:
    """Export a user's part. It has no endpoint, key or token, as each of those lets its holder act."""
    mailbox = mailbox_of(user)
    return {
        "preferences": preferences_of(Recipient.objects.filter(pk=user.pk).first()).document(),
        "email_confirmed_at": mailbox and mailbox.confirmed_at,
        "devices": [each.model_dump() for each in list_devices(user)],
        "deliveries": [each.model_dump() for each in _deliveries(user, None)],
    }
