from django.conf import settings
from django.db import models
from django.utils import timezone


class Delivery(models.Model):
    """Something to send. It is written in the transaction that causes it, and kept for a while after it has gone."""

    class State(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        SKIPPED = "skipped"
        FAILED = "failed"

    sender = models.CharField(max_length=32, help_text="A name in `senders`.")
    channel = models.CharField(max_length=128, help_text="One receiver, whose deliveries go in order by one sender.")
    table_id = models.UUIDField(null=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    about = models.CharField(max_length=200, blank=True)
    contents = models.JSONField(default=dict)
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    attempts = models.PositiveIntegerField(default=0)
    detail = models.CharField(max_length=300, blank=True, help_text="Why it hasn't gone. Never a token or an address.")
    created_at = models.DateTimeField(default=timezone.now)
    not_before = models.DateTimeField(default=timezone.now, help_text="Until then it holds up no other.")
    finished_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        verbose_name_plural = "deliveries"
        indexes = [
            models.Index(fields=["channel", "id"], name="deliveries_by_channel"),
            models.Index(fields=["state", "channel", "id"], name="deliveries_by_state"),
        ]

    def __str__(self) -> str:
        return f"{self.about} to {self.channel}"


class Hold(models.Model):
    """Keeps workers off a channel: while one of them sends on it, or until its retry."""

    channel = models.CharField(max_length=128, primary_key=True)
    worker = models.UUIDField(null=True, help_text="It keeps putting `until` off, so the hold ends if it is killed.")
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.channel} until {self.until}"
