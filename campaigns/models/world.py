"""The pages of a campaign's world, their pictures, and the index of the links between all that is written."""

from typing import Any
from uuid import UUID

from django.db import models
from django.utils import timezone

from campaigns.models.parts import Binnable, Campaign, Part
from rules.collation import MAX_SORT_KEY, sort_key
from sheets.models import Authored

GMS, ALL = "gms", "all"
TIME_DIGITS = "%Y%m%d%H%M%S%f"


def for_gms() -> str:
    return GMS


def includes(audience: str | list[str], player: UUID) -> bool:
    return audience == ALL or (audience != GMS and str(player) in audience)


class HasAudience(models.Model):
    shown_to = models.JSONField(default=for_gms, help_text="“gms”, “all”, or a list of members' ids.")

    class Meta:
        abstract = True

    @property
    def is_secret(self) -> bool:
        return bool(self.shown_to != ALL)

    def is_shown_to(self, player: UUID) -> bool:
        return includes(self.shown_to, player)


class Page(HasAudience, Binnable, Authored):
    """Players have a text, a version and a time of their own, so that none of them moves when only a secret does."""

    class Kind(models.TextChoices):
        PLACE = "place"
        PERSON = "person"
        FACTION = "faction"
        ITEM = "item"
        LORE = "lore"
        HANDOUT = "handout"
        FOLDER = "folder"

    title = models.CharField(max_length=200)
    sort_name = models.TextField(default="")
    kind = models.CharField(max_length=16, choices=Kind, default=Kind.LORE)
    parent = models.ForeignKey("self", models.SET_NULL, null=True, related_name="children")
    tags = models.JSONField(default=list)
    text_tags = models.JSONField(default=list, help_text="The #tags in the players' text.")
    aliases = models.JSONField(default=list)
    properties = models.TextField(default="", help_text="An imported note's other front matter, as YAML. For GMs.")
    text = models.TextField(default="")
    players_text = models.TextField(default="", help_text="The text without its secret passages.")
    players_versions = models.JSONField(default=dict, help_text="How many changes each member, or “all”, has seen.")
    updated_at = models.DateTimeField(default=timezone.now)
    players_updated_at = models.DateTimeField(default=timezone.now)
    revealed_at = models.DateTimeField(null=True, help_text="The latest of `reveals`.")
    reveals = models.JSONField(default=dict, help_text="When a GM last revealed any of it to each member, or to “all”.")

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "sort_name"], name="pages_by_title"),
            models.Index(fields=["campaign", "parent", "sort_name"], name="pages_by_parent"),
            models.Index(fields=["campaign", "revealed_at"], name="pages_by_reveal"),
            # Without it, SQLite reads all of a campaign's pages to find a few by their ids.
            models.Index(fields=["campaign", "id"], name="pages_by_id"),
        ]

    def __str__(self) -> str:
        return self.title

    def save(self, **options: Any) -> None:
        self.fill_sort_name()
        super().save(**options)

    def fill_sort_name(self) -> None:
        """Pages that share a title go oldest first, so that a long list has one order."""
        self.sort_name = f"{sort_key(self.title)[: MAX_SORT_KEY // 2]}000{self.created_at:{TIME_DIGITS}}"


class PageRevision(HasAudience, Authored):
    """One version of a page. It is shown to GMs alone if it changed nothing that the page's readers can see."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="revisions", db_index=False)
    version = models.PositiveIntegerField()
    players_versions = models.JSONField(default=dict)
    fields = models.JSONField(help_text="All that people edit, as a GM has it.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["page", "version"], name="one_page_revision_per_version")]

    def __str__(self) -> str:
        return f"{self.page_id} v{self.version}"


class Picture(Part, Authored):
    """A picture that texts embed by its name. A player may see it if a text that they may see does."""

    path = models.CharField(max_length=1000, help_text="Its name, after its folders if it came from a vault.")
    pasted = models.BooleanField(default=False, help_text="Its name can't be guessed, so anyone who has it may use it.")
    image = models.BinaryField(help_text="WebP.")
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()

    def __str__(self) -> str:
        return self.path.rpartition("/")[2]


class LinkName(models.Model):
    """A name or an alias by which a new link can reach something."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=200, help_text="Folded, and only what follows any slash.")
    name = models.CharField(max_length=1000)
    is_alias = models.BooleanField(default=False)
    target = models.UUIDField(db_index=True)
    target_type = models.CharField(max_length=16)

    class Meta:
        indexes = [models.Index(fields=["campaign", "key"], name="link_names_by_key")]

    def __str__(self) -> str:
        return self.name


class LinksInTheText(models.Manager["Link"]):
    def get_queryset(self) -> models.QuerySet["Link"]:
        return super().get_queryset().filter(removed=False)


class Link(models.Model):
    """Something that a link in a text has named. A reader follows the first of its rows that they may see.

    Rows are added as things take the name, and none goes when they give it up, so a link survives renaming.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    source = models.UUIDField(db_index=True)
    source_type = models.CharField(max_length=16)
    secret = models.BooleanField(help_text="Whether it stands in a text or passage for GMs.")
    address = models.CharField(max_length=1000, help_text="As typed, without its heading or label.")
    key = models.CharField(max_length=200)
    target = models.UUIDField(null=True, db_index=True, help_text="Absent if nothing had the name at first.")
    target_type = models.CharField(max_length=16, default="")
    removed = models.BooleanField(default=False, help_text="It has left the text, and is kept in case it comes back.")

    with_removed = models.Manager()
    objects = LinksInTheText()

    class Meta:
        default_manager_name = "objects"
        indexes = [models.Index(fields=["campaign", "key"], name="links_by_key")]

    def __str__(self) -> str:
        return self.address
