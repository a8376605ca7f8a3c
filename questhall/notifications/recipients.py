"""Who is told, on which channels, and what each has been told already."""

from collections.abc import Iterable
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone

from campaigns.inbox.entries import InboxEntry
from campaigns.inbox.operations import list_inbox
from questhall.accounts.models import User
from questhall.jobs.running import enqueue
from questhall.notifications.models import Device, Mailbox, Recipient, Told
from questhall.notifications.preferences import NotificationChoices, NotificationPreferences

# The names of jobs and senders. They are stored in rows, so they never change.
LOOK, LOOK_AGAIN = "notifications.look", "notifications.look_again"
PUSH, EMAIL = "push", "email"


def lock_recipient(user_id: UUID) -> Recipient | None:
    return Recipient.objects.select_for_update().filter(pk=user_id).first()


def enrol(request: HttpRequest, user: User) -> Recipient:
    """Lock the user's row, and make it if this is the first thing that they set up."""
    origin = f"{request.scheme}://{request.get_host()}"
    return Recipient.objects.update_or_create(user=user, defaults={"origin": origin})[0]


def origin_of(recipient: Recipient) -> str:
    return settings.PUBLIC_URL or recipient.origin


def preferences_of(recipient: Recipient | None) -> NotificationPreferences:
    return NotificationPreferences.model_validate(recipient.preferences if recipient else {})


def choices_for(preferences: NotificationPreferences, target: Device | Mailbox) -> NotificationChoices:
    return preferences.push if isinstance(target, Device) else preferences.email


def mailbox_of(user: User) -> Mailbox | None:
    """Find the user's mailbox, confirmed or not, if the site sends mail and the address is still theirs."""
    return Mailbox.objects.filter(recipient=user.pk, address=user.email).first() if settings.MAIL_CONFIGURED else None


def targets_of(recipient: Recipient) -> list[Device | Mailbox]:
    """List the devices and the mailbox that are switched on."""
    preferences = preferences_of(recipient)
    devices = list(recipient.devices.order_by("created_at")) if preferences.push.on else []
    mailbox = mailbox_of(recipient.user) if preferences.email.on else None
    return [*devices, mailbox] if mailbox and mailbox.confirmed_at else [*devices]


def unread_entries(user: User) -> list[InboxEntry]:
    return [each for each in list_inbox(user) if not each.read] if user.is_active and not user.is_shut_out else []


def mark_told(recipient: Recipient, channel: str, entries: Iterable[InboxEntry]) -> None:
    rows = [Told(recipient=recipient, channel=channel, entry=each.id) for each in entries]
    Told.objects.bulk_create(rows, ignore_conflicts=True)


def start_telling(recipient: Recipient, targets: Iterable[Device | Mailbox]) -> None:
    """Start from now. What is in the inbox already is no news."""
    if targets := list(targets):
        backlog = unread_entries(recipient.user)
        for target in targets:
            mark_told(recipient, target.channel, backlog)
        look_now(recipient.pk)


def look_now(user_id: UUID) -> None:
    enqueue(LOOK, timezone.now(), user_id=str(user_id))
