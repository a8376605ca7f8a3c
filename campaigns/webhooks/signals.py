"""The causes that can't call a webhook themselves, as it imports them or they are below `campaigns`."""

from django.db.models.signals import post_delete

from campaigns.models import Mission, Webhook
from campaigns.saving import changed_in_public
from campaigns.webhooks import causes, missions
from campaigns.webhooks.operations import forget_deliveries
from campaigns.webhooks.sender import send_next
from campaigns.webhooks.topics import SENDER
from questhall.deliveries.sending import senders
from sheets.characters.readers import left_table
from sheets.play.operations import dice_rolled


def connect_webhooks() -> None:
    senders[SENDER] = send_next
    changed_in_public.connect(missions.mission_changed, Mission)
    left_table.connect(missions.character_left)
    dice_rolled.connect(causes.rolled)
    post_delete.connect(forget_deliveries, Webhook)
