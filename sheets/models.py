"""Only choices are stored. Every total is derived when a character is opened."""

import secrets
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils import timezone

MAX_SUMMARY = 300


def new_token() -> str:
    return secrets.token_urlsafe(18)


class Table(models.Model):
    """A game with its house rules and homebrew, and the people who play it."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.CharField(max_length=200)
    system = models.CharField(max_length=64)
    house_rules = models.JSONField(default=dict)
    homebrew = models.JSONField(default=dict)
    respec = models.BooleanField(default=False, help_text="Whether approved characters may take spent points back.")
    in_session = models.BooleanField(default=False)
    in_encounter = models.BooleanField(default=False)
    archived = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name


class Seat(models.Model):
    class Role(models.TextChoices):
        GM = "gm"
        PLAYER = "player"

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="seats")
    role = models.CharField(max_length=16, choices=Role)
    calendar_token = models.CharField(max_length=32, default=new_token, unique=True)
    joined_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "user"], name="one_seat_per_user")]

    def __str__(self) -> str:
        return f"{self.user} as {self.role}"


class NewsItem(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="news", db_index=False)
    text = models.CharField(max_length=MAX_SUMMARY)
    link = models.CharField(max_length=200, default="")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["table", "-id"], name="news_by_table")]

    def __str__(self) -> str:
        return self.text


class Character(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="characters", db_index=False)
    table = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="characters")
    system = models.CharField(max_length=64)
    name = models.CharField(max_length=200)
    # The two databases match and order text differently, so they are given what rules/collation.py makes of the name.
    folded_name = models.TextField()
    sort_name = models.TextField(default="")
    status = models.CharField(max_length=16, default="draft")
    version = models.PositiveIntegerField(default=0)
    format_version = models.PositiveSmallIntegerField()
    build = models.JSONField(default=dict)
    play = models.JSONField(default=dict)
    kept_homebrew = models.JSONField(default=dict, help_text="What it uses of the homebrew of campaigns it has left.")
    portrait_digest = models.CharField(max_length=16, default="")
    share_token = models.CharField(max_length=32, default="")
    is_npc = models.BooleanField(default=False, help_text="A bestiary's full build, which only GMs can open.")
    seated_at = models.DateTimeField(null=True, help_text="When it last joined its table, or left the bin.")
    approved_at = models.DateTimeField(null=True)
    approved_version = models.PositiveIntegerField(null=True)
    sent_back_version = models.PositiveIntegerField(null=True, help_text="When a GM last sent it back.")
    review_comment = models.TextField(default="")
    waivers = models.JSONField(default=dict, help_text="By problem id: its size, the reason, and who gave it.")
    binned_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(auto_now=True)

    just_stored: "Revision | None" = None
    """The revision that this request made, if any."""

    class Meta:
        indexes = [models.Index(fields=["owner", "-updated_at"], name="characters_by_owner")]
        constraints = [
            models.UniqueConstraint(fields=["share_token"], condition=~models.Q(share_token=""), name="one_per_link")
        ]

    def __str__(self) -> str:
        return self.name


class GearItem(models.Model):
    character = models.ForeignKey(Character, models.CASCADE, related_name="gear", db_index=False)
    key = models.CharField(max_length=64)
    entry = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "key"], name="one_gear_item_per_key")]

    def __str__(self) -> str:
        return self.key


class Portrait(models.Model):
    character = models.OneToOneField(Character, models.CASCADE, primary_key=True)
    image = models.BinaryField(help_text="WebP.")

    def __str__(self) -> str:
        return f"Portrait of {self.character_id}"


class FormerPortrait(models.Model):
    """A portrait that was replaced or removed, and can be brought back."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="former_portraits", db_index=False)
    digest = models.CharField(max_length=16)
    image = models.BinaryField(help_text="WebP.")
    replaced_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "digest"], name="one_former_portrait_per_digest")]

    def __str__(self) -> str:
        return f"Former portrait of {self.character_id}"


class Authored(models.Model):
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    imported_author = models.CharField(
        max_length=200, default="", db_default="", help_text="An archive's author, who has no account here."
    )

    class Meta:
        abstract = True

    @property
    def author_name(self) -> str | None:
        return self.author.shown_name if self.author else self.imported_author or None

    @property
    def author_username(self) -> str | None:
        return self.author.username if self.author else self.imported_author or None


class LedgerEntry(Authored):
    """A line of a character's money, which is their sum. It is never edited: a mistake gets a second line."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="ledger")
    amount = models.BigIntegerField()
    reason = models.CharField(max_length=MAX_SUMMARY)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.amount:+}: {self.reason}"


class Revision(Authored):
    class Kind(models.TextChoices):
        CREATE = "create"
        EDIT = "edit"
        UNDO = "undo"
        RESTORE = "restore"
        BIN = "bin"
        UNBIN = "unbin"
        ACTION = "action"
        TRADE = "trade"
        GIFT = "gift", "Gift received"
        BATTLE = "battle"
        AWARD = "award"
        REVIEW = "review"
        PORTRAIT = "portrait"
        OTHER = "other"

    character = models.ForeignKey(Character, models.CASCADE, related_name="revisions", db_index=False)
    version = models.PositiveIntegerField()
    kind = models.CharField(max_length=16, choices=Kind)
    changes = models.JSONField(help_text="A list of [path, before, after].")
    summary = models.CharField(max_length=MAX_SUMMARY, default="")
    money = models.BigIntegerField(default=0, help_text="What it put in the ledger.")
    batch = models.UUIDField(null=True, help_text="Shared by revisions that are made and undone together.")
    undone = models.BooleanField(default=False)
    passed_over = models.BooleanField(default=False, help_text="Undo couldn't take it back, and offers earlier ones.")
    settled = models.BooleanField(default=False, help_text="It moved items whose award has since been taken back.")
    snapshot = models.JSONField(null=True, help_text="On a few: the whole state that it left, to rewind from.")
    imported_from_player = models.BooleanField(
        default=False, db_default=False, help_text="In an archive: its character's player made it."
    )
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "version"], name="one_revision_per_version")]
        indexes = [models.Index(fields=["batch"], condition=models.Q(batch__isnull=False), name="revisions_by_batch")]

    def __str__(self) -> str:
        return f"{self.character_id} v{self.version}"


BY_ITS_PLAYER = models.Q(author=models.F("character__owner")) | models.Q(imported_from_player=True)
"""A filter on revisions."""


class LoggedRoll(Authored):
    """A roll in the log. It stays when its action is undone, so a bad roll can't be hidden."""

    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="rolls")
    table = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="rolls", db_index=False)
    name = models.CharField(max_length=200, default="", help_text="Of whoever rolled or acted.")
    gm_only = models.BooleanField(default=False, help_text="Its author sees it too.")
    revision = models.ForeignKey(Revision, models.SET_NULL, null=True, related_name="+")
    report = models.JSONField()
    gm_report = models.JSONField(null=True, help_text="In full, where `report` leaves out an unrevealed NPC's numbers.")
    taken_back = models.BooleanField(default=False, help_text="For one that has no revision to say so.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["table", "-id"], name="rolls_by_table")]

    def __str__(self) -> str:
        return str(self.report["title"])

    @property
    def undone(self) -> bool:
        return self.taken_back or (self.revision is not None and self.revision.undone)
