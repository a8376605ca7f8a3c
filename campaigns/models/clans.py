"""NPCs, clans and their members."""

from django.db import models
from django.utils import timezone

from campaigns.models.parts import Binnable
from sheets.models import Character


class Npc(Binnable):
    name = models.CharField(max_length=200)
    kind = models.CharField(max_length=64, help_text="One of the game's stat blocks, or “build”.")
    block = models.JSONField(default=dict)
    character = models.OneToOneField(Character, models.CASCADE, null=True, related_name="+")
    description = models.TextField(default="")
    gm_notes = models.TextField(default="")
    revealed = models.BooleanField(default=False)

    edited_fields = ("name", "block", "description", "gm_notes", "revealed")

    def __str__(self) -> str:
        return self.character.name if self.character else self.name

    @property
    def is_secret(self) -> bool:
        return not self.revealed


class Clan(Binnable):
    name = models.CharField(max_length=200)
    rival = models.BooleanField(default=False)
    description = models.TextField(default="")
    gm_notes = models.TextField(default="")
    revealed = models.BooleanField(default=True)
    party_exp = models.BigIntegerField(default=0, help_text="The party's average when a rival last grew.")
    motto = models.CharField(max_length=200, default="")
    emblem = models.JSONField(default=dict)
    stash = models.JSONField(default=dict, help_text="Gear entries, as a character has them.")

    edited_fields = ("name", "description", "gm_notes", "revealed", "motto", "emblem")

    def __str__(self) -> str:
        return self.name

    @property
    def is_secret(self) -> bool:
        return not self.revealed


class MembersOutsideTheBin(models.Manager["ClanMember"]):
    def get_queryset(self) -> models.QuerySet["ClanMember"]:
        return super().get_queryset().filter(clan__binned_at=None, npc__binned_at=None)


class ClanMember(models.Model):
    """A character in a player clan, or an NPC in any."""

    class Rank(models.TextChoices):
        OFFICER = "officer"
        MEMBER = "member"
        RECRUIT = "recruit"

    clan = models.ForeignKey(Clan, models.CASCADE, related_name="members")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    npc = models.ForeignKey(Npc, models.CASCADE, null=True, related_name="+")
    leader = models.BooleanField(default=False)
    accepted = models.BooleanField(default=True, help_text="False while the clan's leader has yet to let them in.")
    rank = models.CharField(max_length=16, choices=Rank, default=Rank.MEMBER)
    title = models.CharField(max_length=200, default="")
    created_at = models.DateTimeField(default=timezone.now)

    with_binned = models.Manager()
    objects = MembersOutsideTheBin()

    class Meta:
        default_manager_name = "objects"

    def __str__(self) -> str:
        return str(self.character or self.npc)


class ClanInvitation(models.Model):
    clan = models.ForeignKey(Clan, models.CASCADE, related_name="invitations", db_index=False)
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["clan", "character"], name="one_invitation_per_character")]

    def __str__(self) -> str:
        return f"{self.character_id} to {self.clan_id}"
