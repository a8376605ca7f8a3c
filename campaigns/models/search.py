"""The search index."""

from django.db import models

from campaigns.models.parts import Campaign


class SearchEntry(models.Model):
    """The tokens of one thing that has been indexed. Its id gives the order of equal matches.

    The migration has the database keep its own full-text index of them. On SQLite that is by triggers, which a later
    migration must make again if it alters this table.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    target = models.UUIDField(unique=True)
    target_type = models.CharField(max_length=16)
    tokens = models.TextField(help_text="With a space between each and the next.")

    def __str__(self) -> str:
        return f"{self.target_type} {self.target}"
