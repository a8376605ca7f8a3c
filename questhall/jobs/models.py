from django.db import models


class Job(models.Model):
    """A call to make later. It is written in the transaction that causes it, and deleted once it has been made."""

    name = models.CharField(max_length=64)
    arguments = models.JSONField(default=dict)
    run_at = models.DateTimeField(db_index=True, help_text="Taking it puts this off, in case the worker is killed.")
    attempts = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.name} at {self.run_at}"
