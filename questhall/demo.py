"""The accounts, sample characters and campaign that `serve --demo` adds."""

from contextlib import suppress
from uuid import UUID, uuid5

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils.crypto import salted_hmac

from campaigns.demo import play_campaign
from questhall.accounts.models import DEMO_FRIEND, DEMO_GM, DEMO_USER, User
from questhall.http.errors import Conflict
from rules.registry import games
from sheets.characters.lifecycle import create_character


@transaction.atomic
def install_demo() -> tuple[str, str, str]:
    """Returns the player's and the GM's usernames, and the password of both.

    The password comes from the secret key, so each site's is its own.
    """
    password = salted_hmac("questhall.demo", "password", algorithm="sha256").hexdigest()[:12]
    is_new = not User.objects.filter(pk=DEMO_GM).exists()
    player, gm = _account(DEMO_USER, "demo", password), _account(DEMO_GM, "demo-gm", password)
    played = next(game for game in games().values() if game.starter)
    for game in games().values():
        for key, sample in game.samples.items() if game is not played else ():
            # A sample that was binned stays in the bin.
            with suppress(Conflict):
                create_character(player, game, sample.document(), uuid5(DEMO_USER, f"{game.key}/{key}"), status="ready")
    if is_new:
        friend = _account(DEMO_FRIEND, "demo-friend", None)
        play_campaign(played, gm, [player, friend, friend])
    return player.username, gm.username, password


def _account(user_id: UUID, username: str, password: str | None) -> User:
    if User.objects.filter(folded_username=username).exists():
        username += f"-{user_id.hex[:6]}"
    user = User.objects.filter(pk=user_id).first() or User(pk=user_id, username=username)
    if not user.check_password(password or ""):
        # Not `set_password`: a site that moves to a new secret key keeps its tokens, and so does its demo.
        user.password = make_password(password)
        user.save()
    return user
