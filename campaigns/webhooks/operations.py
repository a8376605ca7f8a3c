"""Setting up a campaign's webhooks, and seeing what became of each delivery."""

from datetime import datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from django.http import HttpRequest
from django.utils import timezone
from pydantic import Field

from campaigns.access import Access
from campaigns.expeditions import gm_ids
from campaigns.models import Webhook
from campaigns.saving import check_room, delete, save
from campaigns.shapes import View
from campaigns.webhooks import addresses
from campaigns.webhooks.calling import ASKED_TO_WAIT
from campaigns.webhooks.missions import start_from_now
from campaigns.webhooks.topics import TOPICS, USUAL_TOPICS, Topic, queue_for
from questhall.deliveries.models import Delivery
from questhall.deliveries.sending import abandon, retry_now, waiting
from questhall.http.errors import Conflict
from questhall.http.paging import Listing
from questhall.http.patches import Patch
from questhall.live.publishing import tell_inboxes
from rules.fields import Keyed, Model, Name
from rules.validation import Malformed

MOST_WEBHOOKS = 5

Topics = Annotated[list[Topic], Field(max_length=4 * len(TOPICS))]


class NewWebhook(Model):
    url: str = ""
    """From Discord's Copy Webhook URL. For a thread or a forum's post, add `?thread_id=` and its id."""
    topics: Topics = USUAL_TOPICS
    name: Name = ""
    """To tell it from the campaign's others."""


class WebhookSettings(Model):
    name: Name = ""
    topics: Topics = USUAL_TOPICS
    topic: Keyed[bool] = {}
    """Switches single topics, as in `{"rolls": false}`, and leaves the rest as they are."""
    active: bool = True
    """Nothing is sent while it is off, or kept for later."""


class WebhookView(View):
    id: UUID
    name: str
    url: str
    """Without its token."""
    topics: list[Topic]
    active: bool
    problem: str
    """Why it switched itself off, if it did."""
    created_at: datetime


class DeliveryView(View):
    id: int
    about: str
    state: Literal["waiting", "sent", "skipped", "failed"]
    attempts: int
    detail: str
    """Why it waits, was skipped or failed."""
    created_at: datetime
    finished_at: datetime | None


def list_webhooks(access: Access) -> list[WebhookView]:
    """List the campaign's Discord webhooks."""
    return [_view(each) for each in access.campaign.webhooks.order_by("created_at")]


def create_webhook(request: HttpRequest, access: Access, asked: NewWebhook) -> WebhookView:
    """Add a Discord webhook. It is told only what every player may see."""
    url = addresses.checked(asked.url)
    if not asked.topics:
        raise Malformed({"topics": "Choose at least one topic."})
    check_room(access.campaign.webhooks.all(), "webhooks", MOST_WEBHOOKS)
    webhook = Webhook(campaign=access.campaign, name=asked.name.strip(), url=url)
    webhook.origin = f"{request.scheme}://{request.get_host()}"
    webhook.topics = [topic for topic in TOPICS if topic in asked.topics]
    save(webhook)
    start_from_now(webhook)
    return _view(webhook)


def read_webhook(access: Access, webhook: Webhook) -> WebhookView:
    """Read a webhook."""
    return _view(webhook)


def change_webhook(access: Access, webhook: Webhook, patch: Patch[WebhookSettings]) -> WebhookView:
    """Change a webhook's name or topics, or switch it off or on."""
    before = _view(webhook)
    asked = patch.onto(WebhookSettings, before.model_dump(include={"name", "topics", "active"}))
    if unknown := asked.topic.keys() - TOPICS.keys():
        raise Malformed({f"topic.{min(unknown)}": f"Must be one of {', '.join(TOPICS)}."})
    webhook.name = asked.name.strip()
    webhook.topics = [topic for topic in TOPICS if asked.topic.get(topic, topic in asked.topics)]
    if asked.active != before.active:
        webhook.switched_off_at, webhook.problem = None if asked.active else timezone.now(), ""
        abandon(webhook.channel, "The webhook was switched off.", Delivery.State.SKIPPED)
        retry_now(webhook.channel)
    start_from_now(webhook)
    save(webhook)
    if before.problem:
        tell_inboxes(gm_ids(webhook.campaign_id), webhook.campaign_id)
    return _view(webhook)


def delete_webhook(access: Access, webhook: Webhook) -> None:
    """Remove a webhook, with whatever still waits for it. Its messages stay in Discord."""
    delete(webhook)
    if webhook.problem:
        tell_inboxes(gm_ids(webhook.campaign_id), webhook.campaign_id)


def send_test(access: Access, webhook: Webhook) -> DeliveryView:
    """Queue a test message, unless one is waiting already. The list of deliveries shows what became of it.

    If the channel is waiting to try again, it tries at once, unless Discord asked for that wait.
    """
    if webhook.switched_off_at:
        raise Conflict("This webhook is switched off. Switch it on first.")
    in_line = waiting().filter(channel=webhook.channel).order_by("pk")
    if (oldest := in_line.first()) and oldest.attempts and oldest.detail != ASKED_TO_WAIT:
        retry_now(webhook.channel)
    queued = in_line.filter(contents__kind="test").first()
    return DeliveryView.model_validate(queued or queue_for(webhook, "test", "A test message"))


def list_deliveries(access: Access, webhook: Webhook) -> Listing[DeliveryView]:
    """List a webhook's deliveries of the last week, newest first."""
    rows = Delivery.objects.filter(channel=webhook.channel)
    return Listing(rows, "-id", lambda page: [DeliveryView.model_validate(each) for each in page])


def forget_deliveries(instance: Webhook, **signal: Any) -> None:
    """A webhook's deliveries go with it, also when its whole campaign is deleted."""
    Delivery.objects.filter(channel=instance.channel).delete()


def _view(webhook: Webhook) -> WebhookView:
    own = {"url": addresses.without_token(webhook.url), "active": webhook.switched_off_at is None}
    return WebhookView.model_validate(vars(webhook) | own)
