"""Posting and editing a webhook's messages, and what Discord's answers mean."""

from collections.abc import Sequence
from typing import NamedTuple

from campaigns.webhooks import addresses
from questhall.deliveries.outgoing import RefusedAddress, Reply, request
from questhall.deliveries.sending import TryLater
from questhall.http import discord
from questhall.http.discord import Embed

UNKNOWN_MESSAGE, NEEDS_A_THREAD = 10008, 220001
ASKED_TO_WAIT = "Discord asked for a wait."


class DeadWebhook(Exception):
    """It must not be called again. Discord bans an address that goes on trying."""


class MessageRefused(Exception):
    """This message won't do, though another may."""


class Posted(NamedTuple):
    message_id: str
    pause: float
    """Seconds until Discord takes another."""


def send(url: str, origin: str, embeds: Sequence[Embed], message_id: str = "") -> Posted | None:
    """Post a message, or edit the one with this id. Return None if that one has been deleted."""
    reply = _call(url, origin, embeds, message_id)
    if reply.status == 400 and b'"url"' in reply.body:
        # Discord may not take a link to a private host name. The words matter more.
        reply = _call(url, origin, [{key: each[key] for key in each if key != "url"} for each in embeds], message_id)
    answer = reply.json()
    code = answer.get("code") if isinstance(answer.get("code"), int) else None
    if message_id and (reply.status, code) == (404, UNKNOWN_MESSAGE):
        return None
    _raise_for(reply, code)
    given, is_last = str(answer.get("id", "")), reply.headers.get("x-ratelimit-remaining") == "0"
    is_id = given.isascii() and given.isalnum() and len(given) <= 32
    return Posted(message_id or (given if is_id else ""), (is_last and reply.seconds("x-ratelimit-reset-after")) or 0)


def _call(url: str, origin: str, embeds: Sequence[Embed], message_id: str) -> Reply:
    method, address = (
        ("PATCH", addresses.for_editing(url, message_id)) if message_id else ("POST", addresses.for_posting(url))
    )
    body = discord.message(embeds=embeds)
    try:
        return request(method, address, addresses.allowed_hosts(), json=body, headers=discord.headers(origin))
    except RefusedAddress as refusal:
        raise DeadWebhook(refusal.reason) from None


def _raise_for(reply: Reply, code: int | None) -> None:
    """No reason quotes the reply, which might repeat the address."""
    status = reply.status
    if status == 429:
        wait = reply.json().get("retry_after")
        raise TryLater(ASKED_TO_WAIT, wait if isinstance(wait, int | float) else reply.seconds())
    # 501 is a relay's way of saying that it will never edit a message.
    if (status >= 500 and status != 501) or status == 408:
        raise TryLater(f"Discord is having trouble ({status}).", reply.seconds())
    if status in (404, 410):
        raise DeadWebhook("Discord says that this webhook has been deleted. Make a new one, and add that.")
    if status in (401, 403):
        raise DeadWebhook(f"Discord doesn't accept this address ({status}). Copy it afresh, and add it again.")
    if code == NEEDS_A_THREAD:
        raise DeadWebhook("This is a forum channel. Add the address again, with ?thread_id= and a post's id after it.")
    if status >= 400:
        raise MessageRefused(f"Discord refused it ({status}{f', code {code}' if code else ''}).")
    if status >= 300:
        raise MessageRefused("The answer was a redirect, which is never followed.")
