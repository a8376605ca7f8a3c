from secrets import token_urlsafe
from uuid import uuid4

from django.conf import settings
from django.db import models

LONGEST_ENDPOINT = 2000


def new_token() -> str:
    return token_urlsafe(24)


class PushKey(models.Model):
    """One row, with the pair that signs every push. It is here so that all servers share it, and a backup holds it."""

    private_pem = models.TextField()
    public_pem = models.TextField()
    for_browsers = models.CharField(max_length=100, help_text="The public key, as `applicationServerKey` takes it.")

    def __str__(self) -> str:
        return self.for_browsers


class Cursor(models.Model):
    """One row, with the number of the last event that has been followed up."""

    number = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.number)


class Recipient(models.Model):
    """A user who has set something up. Whatever decides what they are told locks this row first."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    preferences = models.JSONField(default=dict)
    origin = models.CharField(max_length=300, default="", help_text="For links, on a site with no QUESTHALL_URL.")

    def __str__(self) -> str:
        return str(self.user)


class Device(models.Model):
    """One browser's push subscription."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    recipient = models.ForeignKey(Recipient, models.CASCADE, related_name="devices")
    name = models.CharField(max_length=200)
    endpoint = models.CharField(max_length=LONGEST_ENDPOINT, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=32)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    @property
    def channel(self) -> str:
        return f"push:{self.pk}"


class Mailbox(models.Model):
    """An account's email address, from when its user asks to confirm it until they change it."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    recipient = models.OneToOneField(Recipient, models.CASCADE, related_name="+")
    address = models.EmailField()
    asked_at = models.DateTimeField()
    confirmed_at = models.DateTimeField(null=True)
    # Stored, not signed, as a backup leaves the secret key out and a link to unsubscribe must outlive a restore.
    confirm_token = models.CharField(max_length=32, default=new_token, unique=True)
    unsubscribe_token = models.CharField(max_length=32, default=new_token, unique=True)
    gathering_since = models.DateTimeField(null=True, help_text="When the next digest got its first entry.")

    def __str__(self) -> str:
        return self.address

    @property
    def channel(self) -> str:
        return f"email:{self.pk}"


class Told(models.Model):
    """An inbox entry that one device or mailbox has been told of, or is never to be."""

    recipient = models.ForeignKey(Recipient, models.CASCADE, related_name="told", db_index=False)
    channel = models.CharField(max_length=64)
    entry = models.UUIDField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["recipient", "channel", "entry"], name="told_once")]

    def __str__(self) -> str:
        return f"{self.entry} by {self.channel}"
