"""Sends a mailbox's deliveries: the link that confirms it, and digests. No user's text goes in a header."""

from email.utils import parseaddr
from smtplib import SMTPDataError, SMTPRecipientsRefused
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse

from campaigns.inbox.entries import InboxEntry
from questhall.deliveries.models import Delivery
from questhall.deliveries.sending import Outcome, TryLater, Undeliverable, release_connection
from questhall.notifications.models import Mailbox
from questhall.notifications.recipients import mailbox_of, origin_of, preferences_of
from questhall.notifications.telling import still_to_tell, things_need_you

MOST_ENTRIES = 50


def send_mail(deliveries: list[Delivery]) -> Outcome:
    """Send the oldest. One that names no entries is the link to confirm the address."""
    oldest = deliveries[0]
    mailbox = Mailbox.objects.select_related("recipient__user").filter(pk=oldest.contents["to"]).first()
    if not mailbox or mailbox != mailbox_of(mailbox.recipient.user):
        return Outcome(skipped=deliveries, why_skipped="The address changed, or the site stopped sending email.")
    if "entries" not in oldest.contents:
        if mailbox.confirmed_at:
            return Outcome(skipped=[oldest], why_skipped="The address was confirmed first.")
        _send(oldest, mailbox, "Confirm your address for Questhall", _written("confirmation.txt", mailbox), {})
        return Outcome(sent=[oldest])
    # Digests that have piled up while the mail server was away go as one.
    digests = [each for each in deliveries if "entries" in each.contents]
    entries, reason = still_to_tell(mailbox, {key for each in digests for key in each.contents["entries"]})
    if not entries:
        return Outcome(skipped=digests, why_skipped=reason)
    unsubscribe = origin_of(mailbox.recipient) + reverse("unsubscribe", args=[mailbox.unsubscribe_token])
    campaigns, more = _by_campaign(mailbox, entries[:MOST_ENTRIES]), len(entries[MOST_ENTRIES:])
    body = _written("digest.txt", mailbox, campaigns=campaigns, more=more, unsubscribe=unsubscribe)
    headers = {"List-Unsubscribe": f"<{unsubscribe}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}
    _send(digests[-1], mailbox, f"{things_need_you(entries)} on Questhall", body, headers)
    return Outcome(sent=digests)


def _by_campaign(mailbox: Mailbox, entries: list[InboxEntry]) -> list[tuple[str, list[tuple[str, str, str]]]]:
    """Give each campaign's name, with the text, deadline and link of each of its entries."""
    zone = preferences_of(mailbox.recipient).zone

    def line(entry: InboxEntry) -> tuple[str, str, str]:
        word = "at" if entry.kind == "mission_soon" else "by"
        deadline = f"{word} {entry.deadline.astimezone(zone):%a %d %b, %H:%M %Z}" if entry.deadline else ""
        return _one_line(entry.text), deadline, entry.link

    names = {each.campaign: _one_line(each.campaign_name) for each in entries}
    return [(name, [line(each) for each in entries if each.campaign == key]) for key, name in names.items()]


def _one_line(text: str) -> str:
    """So that a user's text can't pass for a line of the site's own."""
    return " ".join(text.split())


def _written(template: str, mailbox: Mailbox, **context: Any) -> str:
    context |= {"mailbox": mailbox, "username": mailbox.recipient.user.username, "origin": origin_of(mailbox.recipient)}
    return render_to_string(f"questhall/notifications/{template}", context)


def _send(delivery: Delivery, mailbox: Mailbox, subject: str, body: str, headers: dict[str, str]) -> None:
    """Send one mail. The mail server's own words are left out of any reason, as they may quote the address."""
    # It is the same if a kill makes the mail go twice, so that a mail program can show it once.
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2].encode("idna").decode()
    message_id = f"<{delivery.pk}.{delivery.created_at:%Y%m%d%H%M%S%f}@{domain}>"
    headers = headers | {"Message-ID": message_id, "Auto-Submitted": "auto-generated"}
    release_connection()
    try:
        EmailMessage(subject, body, to=[mailbox.address], headers=headers).send()
    except SMTPRecipientsRefused as error:
        raise _refusal(next(iter(error.recipients.values()))[0], "the address") from None
    except SMTPDataError as error:
        raise _refusal(error.smtp_code, "the message") from None
    except OSError as error:
        # A wrong password or sender is the host's to mend, and the mail can go once they have.
        raise TryLater(f"The mail server couldn't be used ({type(error).__name__}).") from None


def _refusal(code: int, what: str) -> Exception:
    if code >= 500:
        return Undeliverable(f"The mail server refused {what} ({code}).")
    return TryLater(f"The mail server is busy ({code}).")
