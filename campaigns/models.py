from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils import timezone

from sheets.models import MAX_SUMMARY, Character, LoggedRoll, Table, new_token


class Campaign(Table):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="campaigns")
    description = models.TextField(default="")
    has_starter = models.BooleanField(default=False)
    version = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)


class Part(models.Model):
    """Something that belongs to one campaign, and is changed only under its lock."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="%(class)ss")
    version = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    @property
    def is_secret(self) -> bool:
        """Then players aren't even told that it exists."""
        return False


class Invite(Part):
    code = models.CharField(max_length=32, default=new_token, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Invite to {self.campaign_id}"

    @property
    def is_secret(self) -> bool:
        return True


class Npc(Part):
    name = models.CharField(max_length=200)
    kind = models.CharField(max_length=64, help_text="One of the game's stat blocks, or “build”.")
    block = models.JSONField(default=dict)
    character = models.OneToOneField(Character, models.CASCADE, null=True, related_name="+")
    description = models.TextField(default="")
    gm_notes = models.TextField(default="")
    revealed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.character.name if self.character else self.name

    @property
    def is_secret(self) -> bool:
        return not self.revealed


class Clan(Part):
    name = models.CharField(max_length=200)
    rival = models.BooleanField(default=False)
    description = models.TextField(default="")
    gm_notes = models.TextField(default="")
    revealed = models.BooleanField(default=True)
    party_exp = models.BigIntegerField(default=0, help_text="The party's average when a rival last grew.")

    def __str__(self) -> str:
        return self.name

    @property
    def is_secret(self) -> bool:
        return not self.revealed


class ClanMember(models.Model):
    """A character in a player clan, or an NPC in any."""

    clan = models.ForeignKey(Clan, models.CASCADE, related_name="members")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    npc = models.ForeignKey(Npc, models.CASCADE, null=True, related_name="+")
    leader = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.character or self.npc)


class Mission(Part):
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

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_mission_per_number")]

    def __str__(self) -> str:
        return f"{self.number:03} {self.plan['name']}"

    @property
    def is_secret(self) -> bool:
        return self.status == self.Status.DRAFT

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.COMPLETED, self.Status.FAILED)


class Signup(models.Model):
    """Its place in line isn't stored, so a mission can't overfill and its waitlist moves up by itself."""

    mission = models.ForeignKey(Mission, models.CASCADE, related_name="signups", db_index=False)
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    # Filled in when the mission ends, so that the roster reads the same after a player has gone.
    attended = models.BooleanField(null=True)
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


class Award(Part):
    reason = models.CharField(max_length=MAX_SUMMARY)
    mission = models.ForeignKey(Mission, models.SET_NULL, null=True, related_name="awards")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    shares = models.JSONField(help_text="What each character really got, which is what a reversal takes back.")
    reversed_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.reason


class GameSession(Part):
    number = models.PositiveIntegerField()
    attendance = models.JSONField(default=dict, help_text="Names, by character id.")
    ended_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Game session {self.number}"


class Encounter(Part):
    class Status(models.TextChoices):
        PREPARING = "preparing"
        RUNNING = "running"
        ENDED = "ended"

    name = models.CharField(max_length=200)
    status = models.CharField(max_length=16, choices=Status, default=Status.PREPARING)
    mission = models.ForeignKey(Mission, models.SET_NULL, null=True, related_name="encounters")
    state = models.JSONField(default=dict, help_text="A BattleState.")
    npcs = models.JSONField(default=dict, help_text="By unit: its own copy of an NPC, with its health and statuses.")
    award = models.ForeignKey(Award, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return self.name

    @property
    def is_secret(self) -> bool:
        return self.status == self.Status.PREPARING


class Step(models.Model):
    """One thing done in an encounter, with all that it takes to undo it."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="steps", db_index=False)
    number = models.PositiveIntegerField()
    summary = models.CharField(max_length=MAX_SUMMARY)
    changes = models.JSONField(help_text="To the encounter: a list of [path, before, after].")
    revisions = models.JSONField(help_text="The version that it made of each character, by id.")
    rolls = models.ManyToManyField(LoggedRoll, related_name="steps")
    undone = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["encounter", "number"], name="one_step_per_number")]

    def __str__(self) -> str:
        return self.summary


class JournalEntry(Part):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="journal")
    title = models.CharField(max_length=200)
    text = models.TextField(default="")
    shared = models.BooleanField(default=True)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return self.title

    @property
    def is_secret(self) -> bool:
        return not self.shared
