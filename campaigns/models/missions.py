"""Missions, and the records that playing them leaves."""

from django.db import models
from django.utils import timezone

from campaigns.models.clans import Clan
from campaigns.models.parts import Binnable, Campaign, Part
from rules.documents import Change, value_at
from sheets.models import MAX_SUMMARY, Authored, Character


class Proposal(Part, Authored):
    """A mission that a member would like to see."""

    name = models.CharField(max_length=200)
    briefing = models.TextField(default="")

    def __str__(self) -> str:
        return self.name


class Mission(Binnable):
    class Status(models.TextChoices):
        DRAFT = "draft"
        OPEN = "open"
        UNDER_WAY = "under_way", "Under way"
        COMPLETED = "completed"
        FAILED = "failed"

    number = models.PositiveIntegerField()
    status = models.CharField(max_length=16, choices=Status)
    starts_at = models.DateTimeField(null=True)
    rival = models.ForeignKey(Clan, models.SET_NULL, null=True, related_name="+")
    rival_won = models.BooleanField(default=False)
    plan = models.JSONField(help_text="The fields of a MissionPlan that have no column.")

    edited_fields = ("number", "status", "starts_at", "rival_id", "plan")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "number"], condition=models.Q(binned_at=None), name="one_mission_per_number"
            )
        ]

    def __str__(self) -> str:
        return f"{self.number:03} {self.plan['name']}"

    @property
    def is_secret(self) -> bool:
        return self.status == self.Status.DRAFT

    def hides(self, change: Change) -> bool:
        match change.path:
            case ("plan", "gm_notes") | ("plan", "scenes", _, "gm_notes" | "board", *_):
                return True
            case ("plan", "scenes", _):
                return not (change.before or change.after)["revealed"]
            case ("plan", "scenes", scene, field, *_):
                return field != "revealed" and not value_at(self.plan, ("scenes", scene, "revealed"))
        return False

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.COMPLETED, self.Status.FAILED)


class Signup(models.Model):
    """A character's sign-up. Its place isn't stored, so a mission can't overfill and its waitlist moves by itself."""

    mission = models.ForeignKey(Mission, models.CASCADE, related_name="signups", db_index=False)
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    times = models.JSONField(null=True, help_text="The offered times that its player can make, once they have voted.")
    holds_place = models.BooleanField(default=False, help_text="So that a later sign-up with priority can't take it.")
    waited = models.BooleanField(default=False, help_text="Whether it has been on the waitlist.")
    # Filled in when the mission ends, so that the roster reads the same after a player has gone.
    attended = models.BooleanField(null=True)
    ended_at = models.DateTimeField(null=True)
    character_name = models.CharField(max_length=200, default="")
    player_name = models.CharField(max_length=200, default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["mission", "character"], name="one_signup_per_character")]

    def __str__(self) -> str:
        return f"{self.character_id} for {self.mission_id}"


class ClanEntry(models.Model):
    """A line in a clan's books. The amounts add up to its treasury, and the outcomes to its record."""

    clan = models.ForeignKey(Clan, models.CASCADE, related_name="entries")
    amount = models.BigIntegerField(default=0)
    reason = models.CharField(max_length=MAX_SUMMARY)
    mission = models.ForeignKey(Mission, models.SET_NULL, null=True, related_name="clan_entries")
    won = models.BooleanField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.reason


class Award(Part, Authored):
    reason = models.CharField(max_length=MAX_SUMMARY)
    mission = models.ForeignKey(Mission, models.SET_NULL, null=True, related_name="awards")
    shares = models.JSONField(help_text="What each character really got, which is what a reversal takes back.")
    reversed_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.reason


class GameSession(Part):
    number = models.PositiveIntegerField()
    mission = models.ForeignKey(Mission, models.SET_NULL, null=True, related_name="sessions")
    attendance = models.JSONField(default=dict, help_text="Names, by character id.")
    ended_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Game session {self.number}"


class JournalEntry(Binnable, Authored):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="journal")
    title = models.CharField(max_length=200)
    text = models.TextField(default="")
    shared = models.BooleanField(default=True)

    edited_fields = ("title", "text", "shared")

    def __str__(self) -> str:
        return self.title

    @property
    def is_secret(self) -> bool:
        return not self.shared
