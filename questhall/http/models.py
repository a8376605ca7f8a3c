from django.conf import settings
from django.db import models


class RememberedWrite(models.Model):
    """The first successful reply to a write that carried an idempotency key."""

    # A Discord interaction's has none, as its sender may have no account.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+", db_index=False)
    key = models.CharField(max_length=255)
    fingerprint = models.CharField(max_length=64)
    # Text, as PostgreSQL's JSON would reorder the reply's keys.
    reply = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "key"], name="one_write_per_key"),
            models.UniqueConstraint(fields=["key"], condition=models.Q(user=None), name="one_write_per_site_key"),
        ]

    def __str__(self) -> str:
        return self.key
