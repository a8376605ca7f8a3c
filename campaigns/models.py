from typing import Any, ClassVar, Self
from uuid import UUID, uuid4

from django.conf import settings
from django.db import models
from django.utils import timezone

from rules.documents import Change, value_at
from sheets.models import MAX_SUMMARY, Authored, Character, LoggedRoll, Seat, Table, new_token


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
