"""Encounters, their steps and their boards' pictures."""

from django.db import models

from campaigns.models.missions import Award, Mission
from campaigns.models.parts import Binnable, Campaign
from sheets.models import MAX_SUMMARY, LoggedRoll


class Encounter(Binnable):
    class Status(models.TextChoices):
        PREPARING = "preparing"
        RUNNING = "running"
        ENDED = "ended"

    name = models.CharField(max_length=200)
    status = models.CharField(max_length=16, choices=Status, default=Status.PREPARING)
    mission = models.ForeignKey(Mission, models.SET_NULL, null=True, related_name="encounters")
    scene = models.CharField(max_length=64, default="", help_text="The key of the mission's scene that it plays.")
    state = models.JSONField(default=dict, help_text="A BattleState.")
    npcs = models.JSONField(default=dict, help_text="By unit: its own copy of an NPC, with its health and statuses.")
    award = models.ForeignKey(Award, models.SET_NULL, null=True, related_name="+")
    auto_foes = models.BooleanField(default=False)
    turn_limit = models.PositiveIntegerField(null=True, help_text="In seconds.")
    deadline = models.DateTimeField(null=True, help_text="When the present turn or defence runs out.")
    due_at = models.DateTimeField(null=True, help_text="When it next moves on by itself.")
    unattended = models.PositiveIntegerField(default=0, help_text="Automatic steps since a person last took one.")
    waiting_since = models.DateTimeField(null=True, help_text="When the present turn or defence began.")

    edited_fields = ("name", "auto_foes", "turn_limit")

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


class MapPicture(models.Model):
    """A picture that boards name by its digest. It is in the database, so that every worker and backup has it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    digest = models.CharField(max_length=16)
    image = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "digest"], name="one_map_picture_per_digest")]

    def __str__(self) -> str:
        return self.digest
