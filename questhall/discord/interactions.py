"""What Discord posts: checking that it is Discord's, and reading it."""

import time
from collections.abc import Mapping
from enum import IntEnum
from typing import Annotated, Self

from django.conf import settings
from pydantic import BaseModel, Field, StringConstraints, model_validator

from questhall.http.bodies import json_object, text_of
from questhall.http.errors import NotSignedIn
from rules.fields import TEXT_PATTERN
from rules.validation import parse

PATH = "discord/interactions/"
# In seconds, either way, as two clocks differ.
OLDEST_SIGNATURE = 5 * 60

Snowflake = Annotated[str, StringConstraints(pattern=r"^[0-9]{1,20}$")]
Typed = Annotated[str, StringConstraints(pattern=TEXT_PATTERN, max_length=6000)]


class Kind(IntEnum):
    PING = 1
    COMMAND = 2
    BUTTON = 3
    AUTOCOMPLETE = 4


class DiscordUser(BaseModel):
    id: Snowflake
    username: Annotated[str, StringConstraints(pattern=TEXT_PATTERN, max_length=100)] = ""


class Member(BaseModel):
    user: DiscordUser


class Argument(BaseModel):
    name: str
    value: Typed | bool | int | float = ""
    focused: bool = False


class Data(BaseModel):
    name: str = ""
    options: Annotated[list[Argument], Field(max_length=25)] = []
    custom_id: Typed = ""


class Interaction(BaseModel):
    """Only the fields that are used. Discord sends many more."""

    type: Kind
    id: Snowflake | None = None
    application_id: Snowflake | None = None
    # It goes into an address.
    token: Annotated[str, StringConstraints(pattern=r"^([A-Za-z0-9_-][A-Za-z0-9_.:=-]*)?$", max_length=1000)] = ""
    member: Member | None = None
    user: DiscordUser | None = None
    data: Data = Data()

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.type != Kind.PING and not (self.id and (self.member or self.user)):
            raise ValueError("An interaction needs an id and a user.")
        return self

    @property
    def sender(self) -> DiscordUser:
        """Discord names a member in a server, and a user in a direct message."""
        sender = self.member.user if self.member else self.user
        assert sender
        return sender


def read_interaction(headers: Mapping[str, str], body: bytes) -> Interaction:
    """Read a request that Discord has signed lately, or refuse it. `headers` has names in lower case."""
    if not settings.DISCORD_PUBLIC_KEY:
        raise NotSignedIn("This site has no slash commands.")
    timestamp = headers.get("x-signature-timestamp", "")
    if not (timestamp.isascii() and _is_signed(headers.get("x-signature-ed25519", ""), timestamp.encode() + body)):
        raise NotSignedIn("That isn't Discord's signature.")
    if not (timestamp.isdecimal() and len(timestamp) < 20 and abs(time.time() - int(timestamp)) <= OLDEST_SIGNATURE):
        raise NotSignedIn("That signature is too old, or this server's clock is wrong.")
    return parse(Interaction, json_object(text_of(body)))


def _is_signed(signature: str, message: bytes) -> bool:
    # Here, so that a site without Discord doesn't load it.
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(settings.DISCORD_PUBLIC_KEY))
    try:
        key.verify(bytes.fromhex(signature), message)
    except (InvalidSignature, ValueError):
        return False
    return True
