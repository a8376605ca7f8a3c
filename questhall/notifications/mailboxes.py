"""Confirming an email address, and unsubscribing it. Whoever has a link from the mail needs no account."""

from datetime import timedelta
from hashlib import sha256
from typing import Any

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from questhall.accounts.models import User
from questhall.deliveries.sending import deliver
from questhall.http.errors import Conflict, NotFound
from questhall.http.throttles import AddressThrottle, MailThrottle
from questhall.notifications.models import Mailbox, Recipient, Told
from questhall.notifications.recipients import EMAIL, enrol, lock_recipient, mailbox_of, start_telling
from rules.documents import merge

LINK_LIFETIME = timedelta(days=3)
# A second press this soon is taken for the same one.
SAME_REQUEST = timedelta(minutes=1)
MAIL_LINK = require_http_methods(["GET", "HEAD", "POST"])


class ConfirmationThrottle(AddressThrottle):
    """It counts the mails for one account, or to one email address, wherever they are asked from."""

    scope, rate = "confirmations", "5/day"

    def __init__(self, counted: str) -> None:
        super().__init__()
        self.counted = counted

    def get_ident(self, request: Any) -> str:
        return sha256(self.counted.encode()).hexdigest()


def ask_to_confirm(request: HttpRequest, user: User) -> None:
    """Send a link to your email address. No notification goes there until it has been followed."""
    if not settings.MAIL_CONFIGURED:
        raise Conflict("This site sends no email. Its host can set that up.")
    if not user.email:
        raise Conflict("Your account has no email address. Add one first.")
    recipient, mailbox, now = enrol(request, user), mailbox_of(user), timezone.now()
    if mailbox and (mailbox.confirmed_at or now - mailbox.asked_at < SAME_REQUEST):
        return
    for throttle in (ConfirmationThrottle(str(user.pk)), ConfirmationThrottle(user.email.lower()), MailThrottle()):
        if not throttle.allow_request(request, None):
            # A page would retry a 429 for hours, and hold up the user's edits behind it.
            raise Conflict("Too many links have been asked for. Look in your spam folder, or try again tomorrow.")
    forget_old_address(user)
    mailbox, _ = Mailbox.objects.update_or_create(recipient=recipient, address=user.email, defaults={"asked_at": now})
    deliver(EMAIL, mailbox.channel, {"to": str(mailbox.pk)}, user_id=user.pk, about="The link to confirm your address")


def forget_old_address(user: User) -> None:
    for mailbox in Mailbox.objects.filter(recipient=user.pk).exclude(address=user.email):
        Told.objects.filter(recipient=user.pk, channel=mailbox.channel).delete()
        mailbox.delete()


@never_cache
@MAIL_LINK
def confirm_page(request: HttpRequest, token: str) -> HttpResponse:
    """Scanners fetch the links in a mail, so only the page's button confirms."""
    mailbox = Mailbox.objects.filter(confirm_token=token).first()
    if not mailbox or (not mailbox.confirmed_at and mailbox.asked_at < timezone.now() - LINK_LIFETIME):
        raise NotFound("This link has expired, or the address has changed. Ask for another under Notifications.")
    if request.method == "POST":
        with transaction.atomic():
            recipient = lock_recipient(mailbox.recipient_id)
            unconfirmed = Mailbox.objects.filter(pk=mailbox.pk, confirmed_at=None)
            if recipient and unconfirmed.update(confirmed_at=timezone.now()):
                _switch_email(recipient, on=True)
                start_telling(recipient, [mailbox])
    context = {"mailbox": mailbox, "done": bool(mailbox.confirmed_at) or request.method == "POST"}
    return render(request, "questhall/notifications/confirm-email.html", context)


@csrf_exempt
@never_cache
@MAIL_LINK
def unsubscribe_page(request: HttpRequest, token: str) -> HttpResponse:
    """RFC 8058: a mail provider posts here with no cookie, and follows no redirect. A GET changes nothing."""
    mailbox = Mailbox.objects.filter(unsubscribe_token=token).first()
    if not mailbox:
        raise NotFound("This link is for an address that no account has any more, so no notification goes to it.")
    if request.method == "POST":
        with transaction.atomic():
            if recipient := lock_recipient(mailbox.recipient_id):
                _switch_email(recipient, on=False)
    context = {"mailbox": mailbox, "done": request.method == "POST"}
    return render(request, "questhall/notifications/unsubscribe.html", context)


def _switch_email(recipient: Recipient, *, on: bool) -> None:
    recipient.preferences = merge(recipient.preferences, {"email": {"on": on}})
    recipient.save(update_fields=["preferences"])
