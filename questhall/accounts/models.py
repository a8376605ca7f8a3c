from typing import Any, ClassVar
from unicodedata import normalize
from uuid import UUID, uuid4, uuid5

from django.conf import settings
from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.utils import timezone
from knox.models import AbstractAuthToken

# Fixed ids make a second run of the demo find what the first one made, and never touch a real user's account.
DEMO_USER = UUID("6b1f0c1e-5d0a-4c56-9a53-0d3e7a9b7c10")
DEMO_GM, DEMO_FRIEND = (uuid5(DEMO_USER, name) for name in ("gm", "friend"))
USERNAME_TAKEN = "That username is taken."


def fold_username(username: str) -> str:
    """Gives the same text for a name in any case. The two databases fold letters beyond ASCII differently."""
    # Through upper case, and without the dot that it leaves, Turkish's two kinds of i fold as one.
    return normalize("NFKC", username).upper().casefold().replace("i\N{COMBINING DOT ABOVE}", "i")


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        # Phones capitalise the first letter unasked.
        return self.filter(username=username).first() or self.get(folded_username=fold_username(username or ""))


class User(auth.AbstractUser):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    # Release 0.1.0 let in both Émile and émile. The later of such a pair has none, and signs in by its exact spelling.
    folded_username = models.TextField(unique=True, null=True, editable=False)  # noqa: DJ001
    guest_until = models.DateTimeField(null=True, blank=True, db_index=True)

    objects: ClassVar[UserManager] = UserManager()

    def save(self, **options: Any) -> None:
        """A new password revokes the account's tokens, as whoever knew the old one could have made them."""
        if self._state.adding or self.folded_username is not None:
            self.folded_username = fold_username(self.username)
        with transaction.atomic():
            # Django sets `_password` for a new password, and not when it only hashes the old one again.
            if not self._state.adding and self._password is not None:  # type: ignore[attr-defined]
                ApiToken.objects.filter(user=self).delete()
            super().save(**options)

    def clean(self) -> None:
        super().clean()
        others = User.objects.exclude(pk=self.pk).filter(folded_username=fold_username(self.username or ""))
        if (self._state.adding or self.folded_username is not None) and others.exists():
            raise ValidationError({"username": USERNAME_TAKEN})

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
