from typing import ClassVar
from uuid import uuid4

from django.contrib.auth import models as auth
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from knox.models import AbstractAuthToken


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


class ApiToken(AbstractAuthToken):
    """Only a hash of the token is kept."""

    id = models.UUIDField(default=uuid4, unique=True, editable=False)
    name = models.CharField(max_length=200)
    read_only = models.BooleanField(default=False)
