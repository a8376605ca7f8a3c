from django.conf import settings
from django.db import models


class Counter(models.Model):
    """One row, which numbers events. PostgreSQL's own ids commit out of order, so a reader could skip one."""

    value = models.BigIntegerField(default=0)
    restored_at = models.DateTimeField(null=True, help_text="Versions and numbers from before it may be given again.")

    def __str__(self) -> str:
        return str(self.value)


class Event(models.Model):
    """Says only that something changed. Whoever hears it fetches what they may see."""

    number = models.BigIntegerField(primary_key=True)
    type = models.CharField(max_length=32)
    object_id = models.UUIDField()
    version = models.PositiveIntegerField()
    table_id = models.UUIDField(null=True)
    secret = models.BooleanField(default=False, help_text="For the table's GMs only.")
    user_id = models.UUIDField(null=True, help_text="For this user only.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [
            models.Index(fields=["table_id", "number"], name="events_by_table"),
            models.Index(fields=["object_id", "number"], name="events_by_object"),
        ]

    def __str__(self) -> str:
        return f"{self.type} {self.object_id} v{self.version}"


class FeedEntry(models.Model):
    """A character's line in one user's feed. It outlives the character, so a client still learns of its deletion."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    object_id = models.UUIDField()
    version = models.PositiveIntegerField()
    deleted = models.BooleanField(default=False)
    number = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["object_id", "user"], name="one_entry_per_reader")]
        indexes = [models.Index(fields=["user", "number", "object_id"], name="feed_by_user")]

    def __str__(self) -> str:
        return f"{self.object_id} v{self.version}"
