"""A campaign, and what all of its parts share."""

from typing import Any, ClassVar, Self
from uuid import UUID, uuid4

from django.conf import settings
from django.db import models
from django.utils import timezone

from rules.documents import Change
from sheets.models import Table, new_token


class Versioned(models.Model):
    """A campaign or a part of one. Each change that is published raises its version."""

    version = models.PositiveIntegerField(default=0)
    secret_versions = models.PositiveIntegerField(
        default=0, help_text="How many of the latest versions changed nothing that players can see."
    )

    campaign_id: UUID
    edited_fields: ClassVar[tuple[str, ...]] = ()
    """The columns that people edit. Their earlier values are kept, so that two editors' changes can be merged."""

    class Meta:
        abstract = True

    def hides(self, change: Change) -> bool:
        """Say whether players can't see this change, whose path starts with a column."""
        return change.path == ("gm_notes",)

    def version_seen(self, *, by_gm: bool) -> int:
        return self.version if by_gm else self.version - self.secret_versions


class Campaign(Table, Versioned):  # noqa: DJ008
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="campaigns")
    description = models.TextField(default="")
    accepts_spending = models.BooleanField(default=False, help_text="Whether legal spending needs no review.")
    has_starter = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    edited_fields = ("name", "description", "respec", "accepts_spending", "archived", "house_rules", "homebrew")

    @property
    def campaign_id(self) -> UUID:  # type: ignore[override]
        return self.pk


class PartRevision(models.Model):
    """What one version of a campaign, or of a part of it, replaced."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    part = models.UUIDField(help_text="The id of the part, or of the campaign itself.")
    version = models.PositiveIntegerField()
    replaced = models.JSONField(help_text="A list of [path, value before], in which a path starts with a column.")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["part", "version"], name="one_part_revision_per_version")]

    def __str__(self) -> str:
        return f"{self.part} v{self.version}"


class Part(Versioned):
    """Something that belongs to one campaign, and is changed only under its lock."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="%(class)ss")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    @property
    def is_secret(self) -> bool:
        """Say whether this part is hidden from players, who then aren't even told that it exists."""
        return False

    def is_shown_to(self, player: UUID) -> bool:
        return not self.is_secret

    @property
    def is_binned(self) -> bool:
        return False

    @classmethod
    def type_name(cls) -> str:
        """Give the name that events and the bin use for this kind of part."""
        return str(cls._meta.verbose_name).replace(" ", "_")


class OutsideTheBin(models.Manager[Any]):
    def get_queryset(self) -> models.QuerySet[Any]:
        return super().get_queryset().filter(binned_at=None)


class Binnable(Part):
    """A part that goes in the bin when deleted. `objects`, and lists such as `campaign.missions`, then skip it."""

    binned_at = models.DateTimeField(null=True)

    objects: ClassVar[models.Manager[Self]] = OutsideTheBin()
    with_binned: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True

    @property
    def is_binned(self) -> bool:
        return self.binned_at is not None


class BinItem(Part):
    """A line in the bin. For a `Binnable` it has that row's id; for anything else, it holds all that is left."""

    type = models.CharField(max_length=32)
    name = models.CharField(max_length=200)
    holder = models.UUIDField(null=True, help_text="The mission or NPC that a scene or list entry was in.")
    contents = models.JSONField(help_text="What it takes to bring it back.")

    def __str__(self) -> str:
        return self.name

    @property
    def is_secret(self) -> bool:
        return True


class Invite(Part):
    code = models.CharField(max_length=32, default=new_token, unique=True)
    expires_at = models.DateTimeField()
    barred = models.ManyToManyField(
        settings.AUTH_USER_MODEL,
        related_name="+",
        help_text="Those who were removed from the campaign after it was made.",
    )

    def __str__(self) -> str:
        return f"Invite to {self.campaign_id}"

    @property
    def is_secret(self) -> bool:
        return True
