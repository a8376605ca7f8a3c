"""Webhooks that have switched themselves off."""

from collections.abc import Iterator

from django.urls import reverse

from campaigns.inbox.entries import Inbox, InboxEntry
from campaigns.models import Webhook
from questhall.databases.compiled_queries import IDS, CompiledQuery

_DEAD = CompiledQuery(lambda: Webhook.objects.filter(campaign__in=IDS).exclude(problem="").defer("url"))


def dead_webhooks(inbox: Inbox) -> Iterator[InboxEntry]:
    for row in _DEAD.all(ids=inbox.run):
        assert row.switched_off_at
        text = f"Nothing more is sent to {row.name or 'a Discord channel'}. {row.problem}"
        link = reverse("webhooks", args=[row.campaign_id]) + f"#webhook:{row.pk}"
        about = row.pk, row.switched_off_at.timestamp()
        yield inbox.entry("webhook_off", about, row.campaign_id, text, link, row.switched_off_at)
