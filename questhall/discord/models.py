from django.conf import settings
from django.db import models


class DiscordLink(models.Model):
    """A Discord user whose slash commands act as this account."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    discord_id = models.CharField(max_length=20, unique=True)
    discord_name = models.CharField(max_length=100, help_text="As it was when the link was made.")
    character = models.ForeignKey(
        "sheets.Character", models.SET_NULL, null=True, related_name="+", help_text="For commands that name none."
    )
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.discord_name


class LinkCode(models.Model):
    """A code that `/link` takes once. Only a hash of it is kept."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"A code until {self.expires_at}"
