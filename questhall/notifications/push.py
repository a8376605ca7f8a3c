"""Sends a device's deliveries to its push service."""

from contextlib import suppress
from email.utils import parsedate_to_datetime

from django.urls import reverse
from django.utils import timezone

from campaigns.inbox.entries import InboxEntry
from questhall.deliveries.models import Delivery
from questhall.deliveries.outgoing import Reply, request
from questhall.deliveries.sending import Outcome, TryLater, Undeliverable
from questhall.notifications.devices import end_devices, push_hosts
from questhall.notifications.models import Device
from questhall.notifications.recipients import origin_of
from questhall.notifications.telling import still_to_tell, things_need_you
from questhall.notifications.web_push import Push, request_for

# In seconds, for which the push service keeps a message for a device that is off.
LONGEST_TTL, SHORTEST_TTL = 24 * 60 * 60, 60
MOST_LINES, LONGEST_LINE = 5, 300
REFUSALS = {
    401: "The push service refused this site's signature.",
    403: "The push service refused this site's signature.",
    413: "The push service found it too large.",
}


def send_push(deliveries: list[Delivery]) -> Outcome:
    """Send the oldest. One that names no entries is a test."""
    oldest = deliveries[0]
    device = Device.objects.select_related("recipient__user").filter(pk=oldest.contents["to"]).first()
    if not device:
        return Outcome(skipped=deliveries, why_skipped="The device was removed first.")
    if "entries" in oldest.contents:
        entries, reason = still_to_tell(device, oldest.contents["entries"])
        if not entries:
            return Outcome(skipped=[oldest], why_skipped=reason)
        push = _push_for(entries)
    else:
        push = Push("Questhall", "Push works on this device.", reverse("notifications"), "test", SHORTEST_TTL, True)
    body, headers = request_for(device, push, origin_of(device.recipient))
    reply = request("POST", device.endpoint, push_hosts(), content=body, headers=headers)
    if reply.status in (404, 410):
        end_devices(Device.objects.filter(pk=device.pk))
        raise Undeliverable("The subscription has expired. Turn push on again on that device.", deliveries)
    if reply.status in (408, 429) or reply.status >= 500:
        raise TryLater(f"The push service is busy ({reply.status}).", _wait(reply))
    if not 200 <= reply.status < 300:
        raise Undeliverable(REFUSALS.get(reply.status, f"The push service refused it ({reply.status})."))
    return Outcome(sent=[oldest])


def _push_for(entries: list[InboxEntry]) -> Push:
    first, ttl, urgent = entries[0], max(map(_ttl, entries)), any(each.waiting for each in entries)
    if len(entries) == 1:
        return Push(first.campaign_name, first.text, first.link, f"{first.kind} {first.link}", ttl, urgent)
    lines = "\n".join(each.text[:LONGEST_LINE] for each in entries[:MOST_LINES])
    return Push(things_need_you(entries), lines, reverse("front"), "several", ttl, urgent)


def _ttl(entry: InboxEntry) -> int:
    """A turn is no news once its deadline has passed."""
    left = int((entry.deadline - timezone.now()).total_seconds()) if entry.deadline else LONGEST_TTL
    return max(SHORTEST_TTL, min(left, LONGEST_TTL))


def _wait(reply: Reply) -> float | None:
    """`Retry-After` is a number of seconds, or a date."""
    with suppress(ValueError, TypeError):
        return (parsedate_to_datetime(reply.headers.get("retry-after", "")) - timezone.now()).total_seconds()
    return reply.seconds()
