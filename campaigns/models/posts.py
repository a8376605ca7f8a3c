"""Threads, posts and how far each member has read."""

from typing import Any

from django.conf import settings
from django.db import models

from campaigns.models.clans import Clan
from campaigns.models.encounters import Encounter
from campaigns.models.missions import Mission
from campaigns.models.parts import Part
from sheets.models import MAX_SUMMARY, Authored, Character, Seat


class Thread(Part):
    """The posts about one subject: the campaign itself, or else whichever of these links is set."""

    subject = models.UUIDField(help_text="The id of the campaign, or of what the link names.")
    mission = models.ForeignKey(Mission, models.CASCADE, null=True, related_name="+")
    encounter = models.ForeignKey(Encounter, models.CASCADE, null=True, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    clan = models.ForeignKey(Clan, models.CASCADE, null=True, related_name="+")
    locked = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "subject"], name="one_thread_per_subject")]

    def __str__(self) -> str:
        return str(self.about or self.campaign)

    @property
    def about(self) -> Mission | Encounter | Character | Clan | None:
        return self.mission or self.encounter or self.character or self.clan

    @property
    def is_secret(self) -> bool:
        about = self.about
        return about.is_npc if isinstance(about, Character) else bool(about and about.is_secret)


class Post(Part, Authored):
    """Its rolls are made once. Neither an edit nor a deletion touches them."""

    thread = models.ForeignKey(Thread, models.CASCADE, related_name="posts", db_index=False)
    text = models.TextField()
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    character_name = models.CharField(max_length=200, default="", help_text="Of whoever speaks, if in character.")
    whisper = models.BooleanField(default=False)
    to_names = models.JSONField(default=list, help_text="Whom an archive's whisper was to. They have no accounts here.")
    rolls = models.JSONField(default=list)
    revision = models.ForeignKey("sheets.Revision", models.SET_NULL, null=True, related_name="+")
    edited_at = models.DateTimeField(null=True)
    removed_by = models.CharField(max_length=8, default="", help_text="“author” or “gm”, if only its rolls are left.")

    class Meta:
        indexes = [
            models.Index(fields=["thread", "-created_at"], name="posts_by_thread"),
            models.Index(fields=["author", "-created_at"], name="posts_by_author"),
        ]

    def __str__(self) -> str:
        return self.text[:MAX_SUMMARY]

    @property
    def marked_rolls(self) -> list[dict[str, Any]]:
        """The rolls, with the action marked if it has been undone. An action is the last of them."""
        if self.revision and self.revision.undone:
            return [*self.rolls[:-1], self.rolls[-1] | {"undone": True}]
        return list(self.rolls)


class Addressee(models.Model):
    """Someone whom a post is whispered to, or mentions."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="addressees", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    whispered = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["post", "user"], name="one_addressee_per_user")]

    def __str__(self) -> str:
        return f"{self.post_id} to {self.user_id}"


class ReadMark(models.Model):
    """How far a member has read: in a subject's thread, or else that they have seen one entry of their inbox."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+", db_index=False)
    subject = models.UUIDField()
    until = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "subject"], name="one_mark_per_subject")]

    def __str__(self) -> str:
        return f"{self.subject} until {self.until}"
