"""A campaign's Discord webhooks."""

from django.db import models

from campaigns.models.missions import Mission
from campaigns.models.parts import Part


class Webhook(Part):
    name = models.CharField(max_length=200, default="")
    url = models.TextField(help_text="It holds the token, so it is never shown, logged or exported.")
    origin = models.TextField(help_text="Of the request that added it, for links when the site has no public address.")
    topics = models.JSONField()
    switched_off_at = models.DateTimeField(null=True)
    problem = models.CharField(max_length=300, default="", help_text="Why it was switched off, unless a GM did that.")

    def __str__(self) -> str:
        return self.name or "Discord channel"

    @property
    def is_secret(self) -> bool:
        return True

    @property
    def channel(self) -> str:
        return f"webhook:{self.pk}"


class WebhookMission(models.Model):
    """What one webhook has been told of a mission."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="missions", db_index=False)
    mission = models.ForeignKey(Mission, models.CASCADE, related_name="+")
    message_id = models.CharField(max_length=32, default="", help_text="Discord's, for editing the message.")
    embed = models.JSONField(null=True, help_text="As it was last sent.")
    roster = models.JSONField(default=dict, help_text="A name and a status for each character's id.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["webhook", "mission"], name="one_message_per_mission")]

    def __str__(self) -> str:
        return f"{self.mission_id} on {self.webhook_id}"
