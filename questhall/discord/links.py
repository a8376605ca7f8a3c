"""Joining a Discord user to an account by a one-time code, and parting them again."""

from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import get_random_string, salted_hmac
from pydantic import BaseModel
from rest_framework.request import Request

from questhall.accounts.models import User
from questhall.discord.models import DiscordLink, LinkCode
from questhall.http.errors import Conflict
from questhall.http.preconditions import if_match
from rules.fields import Model
from rules.validation import Malformed
from sheets.characters.loading import own_characters
from sheets.characters.shapes import Id

CODE_MINUTES = 10
# Without those that look alike. Ten of them make 49 bits.
CODE_LETTERS, CODE_LENGTH = "ABCDEFGHJKMNPQRSTVWXYZ23456789", 10


class LinkedUser(BaseModel):
    discord_id: str
    discord_name: str
    character: UUID | None
    """The one that a command means if it names none."""
    created_at: datetime


class DiscordAccount(BaseModel):
    available: bool
    """Whether this site has slash commands."""
    link: LinkedUser | None


class NewLinkCode(BaseModel):
    code: str
    expires_at: datetime


class LinkSettings(Model):
    character: Id | None
    """One of your own, for commands that name none."""


def read_link(user: User) -> DiscordAccount:
    """See which Discord user is linked to your account."""
    link = DiscordLink.objects.filter(user=user).values(*LinkedUser.model_fields).first()
    return DiscordAccount.model_validate({"available": bool(settings.DISCORD_PUBLIC_KEY), "link": link})


def create_link_code(request: Request, user: User) -> NewLinkCode:
    """Get a code for `/link` in Discord.

    It works once, within ten minutes, and replaces any earlier one.
    """
    # Not through `once`, which would store the code with the reply.
    return if_match(request, lambda: issue_code(user))


def change_link(user: User, asked: LinkSettings) -> DiscordAccount:
    """Choose the character that your slash commands mean if they name none."""
    if asked.character and not own_characters(user).filter(pk=asked.character).exists():
        raise Malformed({"character": "You have no such character."})
    if not DiscordLink.objects.filter(user=user).update(character=asked.character):
        raise Conflict("Your account isn't linked to Discord.")
    return read_link(user)


def unlink(user: User) -> None:
    """Unlink Discord from your account, and void any code that is unused."""
    LinkCode.objects.filter(user=user).delete()
    DiscordLink.objects.filter(user=user).delete()


def issue_code(user: User) -> NewLinkCode:
    if not settings.DISCORD_PUBLIC_KEY:
        raise Conflict("This site has no slash commands. Whoever runs it can set them up.")
    code, expires_at = get_random_string(CODE_LENGTH, CODE_LETTERS), timezone.now() + timedelta(minutes=CODE_MINUTES)
    LinkCode.objects.update_or_create(user=user, defaults={"digest": _digest(code), "expires_at": expires_at})
    return NewLinkCode(code=f"{code[:5]}-{code[5:]}", expires_at=expires_at)


@transaction.atomic
def redeem_code(code: str, discord_id: str, discord_name: str) -> User | None:
    """Link the code's account, in place of any link that either side had. None means that the code is no good."""
    codes = LinkCode.objects.filter(digest=_digest(code), expires_at__gt=timezone.now())
    found = codes.select_for_update().first()
    if found is None or not may_act(user := found.user):
        return None
    unlink(user)
    DiscordLink.objects.filter(discord_id=discord_id).delete()
    DiscordLink.objects.create(user=user, discord_id=discord_id, discord_name=discord_name)
    return user


def link_of(discord_id: str) -> DiscordLink | None:
    link = DiscordLink.objects.select_related("user").filter(discord_id=discord_id).first()
    return link if link and may_act(link.user) else None


def may_act(user: User) -> bool:
    return user.is_active and not user.is_shut_out


def unlink_on_new_password(instance: User, created: bool, **signal: Any) -> None:
    """As with tokens, whoever knew the old password could have made the link."""
    if not created and instance._password is not None:  # type: ignore[attr-defined]
        unlink(instance)


def _digest(code: str) -> str:
    letters = "".join(letter for letter in code.upper() if letter.isalnum())
    return salted_hmac("discord link code", letters, algorithm="sha256").hexdigest()
