"""The account and sample characters that `serve --demo` adds."""

from contextlib import suppress
from uuid import UUID, uuid5

from django.db import transaction
from django.utils.crypto import salted_hmac

from questhall.accounts.models import User
from questhall.http.errors import Conflict
from rules.registry import games
from sheets.lifecycle import create_character

# Fixed ids make a second run find what the first one made, and never touch a real user's account.
DEMO_USER = UUID("6b1f0c1e-5d0a-4c56-9a53-0d3e7a9b7c10")


@transaction.atomic
def install_demo() -> tuple[str, str]:
    """Returns the username and password. The password comes from the secret key, so each site's is its own."""
    password = salted_hmac("questhall.demo", "password", algorithm="sha256").hexdigest()[:12]
    user = User.objects.filter(pk=DEMO_USER).first() or User(pk=DEMO_USER, username=_free_username())
    if not user.check_password(password):
        user.set_password(password)
        user.save()
    for game in games().values():
        for key, sample in game.samples.items():
            # A sample that was binned stays in the bin.
            with suppress(Conflict):
                create_character(user, game, sample.document(), uuid5(DEMO_USER, f"{game.key}/{key}"), status="ready")
    return user.username, password


def _free_username() -> str:
    return f"demo-{DEMO_USER.hex[:6]}" if User.objects.filter(username__iexact="demo").exists() else "demo"
