"""Turning a webhook's waiting deliveries into its next message."""

from itertools import takewhile

from django.db import transaction
from django.utils import timezone

from campaigns.access import lock_campaign
from campaigns.expeditions import gm_ids
from campaigns.models import Webhook
from campaigns.saving import save
from campaigns.webhooks import calling, embeds
from campaigns.webhooks.embeds import Reader
from questhall.deliveries.models import Delivery
from questhall.deliveries.sending import Outcome, TryLater, Undeliverable, abandon
from questhall.http import discord
from questhall.http.discord import Embed
from questhall.live.publishing import tell_inboxes

GATHERING_SECONDS = 0.5
"""After a message, the channel waits this long for the rest of a burst."""
OUT_OF_DATE = "By its turn it was out of date, deleted or hidden."
ONE_BY_ONE = "Discord refused a gathered message, so this is tried alone."


def send_next(deliveries: list[Delivery]) -> Outcome:
    key = deliveries[0].channel.removeprefix("webhook:")
    webhook = Webhook.objects.select_related("campaign").filter(pk=key, switched_off_at=None).first()
    if webhook is None:
        return Outcome(skipped=deliveries, why_skipped="The webhook was switched off.")
    if unwanted := [each for each in deliveries if each.contents.get("topic") not in (None, *webhook.topics)]:
        return Outcome(skipped=unwanted, why_skipped="Its topic was switched off.")
    try:
        return (_send_notice if _is_notice(deliveries[0]) else _send_gathered)(Reader(webhook), deliveries)
    except calling.MessageRefused as refusal:
        raise Undeliverable(str(refusal)) from None
    except calling.DeadWebhook as death:
        _switch_off(webhook, str(death))
        raise Undeliverable(str(death)) from None


def _send_gathered(reader: Reader, deliveries: list[Delivery]) -> Outcome:
    """Send as many as one message holds."""
    gathered: list[Embed] = []
    sent: list[Delivery] = []
    skipped: list[Delivery] = []
    for delivery in takewhile(lambda each: not _is_notice(each), deliveries):
        try:
            embed = embeds.BY_KIND[delivery.contents["kind"]](reader, delivery.contents)
        except Exception:
            # A fault counts against the oldest delivery, so this one waits until it is that.
            if sent or skipped:
                break
            raise
        if embed is None:
            skipped.append(delivery)
        elif skipped and not sent:
            # So that a wait or a refusal, too, is put down to one that was really tried.
            break
        elif discord.fit([*gathered, embed]):
            gathered.append(embed)
            sent.append(delivery)
            if delivery.detail == ONE_BY_ONE:
                break
        else:
            break
    if not sent:
        return Outcome(skipped=skipped, why_skipped=OUT_OF_DATE)
    try:
        posted = calling.send(reader.webhook.url, reader.origin, gathered)
    except calling.MessageRefused:
        if len(sent) > 1:
            raise TryLater(ONE_BY_ONE, 0) from None
        raise
    assert posted
    return Outcome(sent, skipped, OUT_OF_DATE, _pause(posted, len(sent) + len(skipped) == len(deliveries)))


def _send_notice(reader: Reader, deliveries: list[Delivery]) -> Outcome:
    """Post a mission's notice, or bring it up to date."""
    cause, url = deliveries[0].contents, reader.webhook.url
    changes = list(takewhile(lambda each: each.contents == cause, deliveries))
    rows = reader.webhook.missions.filter(mission=cause["mission"])
    told, notice = rows.first(), embeds.mission_notice(reader, cause)
    if told is None or (notice is None and not told.message_id):
        return Outcome(skipped=changes, why_skipped=OUT_OF_DATE)
    embed = notice or embeds.withdrawn_notice(reader)
    if embed == told.embed:
        return Outcome(skipped=changes, why_skipped="Its notice was up to date already.")
    posted = calling.send(url, reader.origin, [embed], told.message_id)
    if posted is None:
        rows.update(message_id="", embed=None)
        return _send_notice(reader, deliveries)
    rows.update(message_id=posted.message_id, embed=embed)
    return Outcome(changes, pause=_pause(posted, len(changes) == len(deliveries)))


def _is_notice(delivery: Delivery) -> bool:
    return bool(delivery.contents["kind"] == "mission")


def _pause(posted: calling.Posted, has_caught_up: bool) -> float:
    return max(posted.pause, GATHERING_SECONDS if has_caught_up else 0)


@transaction.atomic
def _switch_off(webhook: Webhook, problem: str) -> None:
    lock_campaign(webhook.campaign_id)
    # Read again, as a GM may have changed or removed it during the call.
    if row := Webhook.objects.filter(pk=webhook.pk).first():
        row.switched_off_at, row.problem = timezone.now(), problem[:300]
        abandon(row.channel, row.problem)
        save(row)
        tell_inboxes(gm_ids(row.campaign_id), row.campaign_id)
