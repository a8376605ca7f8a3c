from typing import ClassVar
from uuid import UUID, uuid4, uuid5

from django.conf import settings
from django.contrib.auth import models as auth
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from knox.models import AbstractAuthToken

# Fixed ids make a second run of the demo find what the first one made, and never touch a real user's account.
DEMO_USER = UUID("6b1f0c1e-5d0a-4c56-9a53-0d3e7a9b7c10")
DEMO_GM, DEMO_FRIEND = (uuid5(DEMO_USER, name) for name in ("gm", "friend"))


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        # Phones capitalise the first letter unasked.
        return self.get(models.Q(username__iexact=username))


class User(auth.AbstractUser):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    guest_until = models.DateTimeField(null=True, blank=True, db_index=True)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="username_unique_in_any_case")]

    @property
    def is_guest(self) -> bool:
        return self.guest_until is not None

    @property
    def shown_name(self) -> str:
        return "Guest" if self.is_guest else self.username

    @property
    def has_expired(self) -> bool:
        return self.guest_until is not None and self.guest_until <= timezone.now()

    @property
    def is_shut_out(self) -> bool:
        """On any server that wasn't started with the demo, its passwords, sessions and tokens are all void."""
        return self.has_expired or (self.pk in (DEMO_USER, DEMO_GM, DEMO_FRIEND) and not settings.DEMO)


class ApiToken(AbstractAuthToken):
    """Only a hash of the token is kept."""

    id = models.UUIDField(default=uuid4, unique=True, editable=False)
    name = models.CharField(max_length=200)
    read_only = models.BooleanField(default=False)
