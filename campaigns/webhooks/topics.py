"""What a webhook can be told, and queueing it.

A delivery only names its cause. Its words are made as it is sent, from what a player can see by then.
"""

from collections.abc import Iterable
from typing import Any, Literal
from uuid import UUID

from campaigns.models import Webhook
from questhall.databases.compiled_queries import ID, CompiledQuery
from questhall.deliveries.models import Delivery
from questhall.deliveries.sending import deliver

Topic = Literal["missions", "rosters", "rolls", "posts", "turns", "rewards"]
TOPICS: dict[Topic, tuple[str, str]] = {
    "missions": ("Missions", "A notice for each, kept up to date as its roster fills, and how it ends"),
    "rosters": ("Rosters", "A new message when someone signs up, withdraws or moves up"),
    "rolls": ("Rolls", "Public rolls, and what happens in fights"),
    "posts": ("Posts", "Posts in the threads that every player can read"),
    "turns": ("Turns", "Whose turn or defence a fight is waiting for"),
    "rewards": ("Rewards", "EXP, money and items, given or taken back"),
}
USUAL_TOPICS: list[Topic] = ["missions", "rolls", "posts", "turns"]
SENDER = "webhook"
_SWITCHED_ON = CompiledQuery(lambda: Webhook.objects.filter(campaign=ID, switched_off_at=None).defer("url"))


def switched_on(campaign_id: UUID) -> list[Webhook]:
    return _SWITCHED_ON.all(id=campaign_id)


def queue(webhooks: Iterable[Webhook], topic: Topic, kind: str, about: str, **cause: Any) -> None:
    """Queue something for those of these webhooks that have its topic. A kind is stored, so it never changes."""
    for webhook in webhooks:
        if topic in webhook.topics:
            queue_for(webhook, kind, about, topic=topic, **cause)


def queue_for(webhook: Webhook, kind: str, about: str, **cause: Any) -> Delivery:
    return deliver(SENDER, webhook.channel, {"kind": kind, **cause}, table_id=webhook.campaign_id, about=about)
