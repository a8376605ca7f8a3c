"""Webhooks that have switched themselves off."""

from collections.abc import Iterator

from django.urls import reverse

from campaigns.inbox.entries import Inbox, InboxEntry
from campaigns.models import Webhook


def dead_webhooks(inbox: Inbox) -> Iterator[InboxEntry]:
    for row in Webhook.objects.filter(campaign__in=inbox.run).exclude(problem="").defer("url"):
        assert row.switched_off_at
        text = f"Nothing more is sent to {row.name or 'a Discord channel'}. {row.problem}"
        link = reverse("webhooks", args=[row.campaign_id]) + f"#webhook:{row.pk}"
        about = row.pk, row.switched_off_at.timestamp()
        yield inbox.entry("webhook_off", about, row.campaign_id, text, link, row.switched_off_at)
