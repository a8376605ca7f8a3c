"""`/link`, `/unlink` and `/character`."""

from typing import Any

from django.http import HttpRequest

from questhall.discord import links
from questhall.discord.commands.callers import Caller
from questhall.discord.commands.choosing import Suggestions, character_meant, meant, own, suggested
from questhall.discord.responses import said, told
from questhall.http.discord import escaped
from questhall.http.throttles import AddressThrottle
from rules.documents import Document


class GuessThrottle(AddressThrottle):
    """Counts one Discord user's codes, as every command comes from Discord's addresses. No setting lifts it."""

    scope, rate = "link", "5/hour"

    def __init__(self, discord_id: str) -> None:
        super().__init__()
        self.discord_id = discord_id

    def get_cache_key(self, request: Any, view: Any) -> str:
        return f"throttle:{self.scope}:{self.discord_id}"

    def forget(self) -> None:
        self.cache.delete(self.get_cache_key(None, None))


def link(caller: Caller, code: str = "") -> Document:
    """A wrong code isn't raised as a refusal, which would roll its count back."""
    if not code:
        return how_to_link(caller, f"You are linked to {caller.user.username}." if caller.link else "")
    sender = caller.interaction.sender
    throttle = GuessThrottle(sender.id)
    if not throttle.allow_request(HttpRequest(), None):
        return told("You have tried too many wrong codes. Try again in an hour.")
    # Pasted in whole, the page's line can end up inside the option.
    user = links.redeem_code(code.rpartition(":")[2], sender.id, sender.username or sender.id)
    if user is None:
        return how_to_link(caller, f"That code is wrong, used, or over {links.CODE_MINUTES} minutes old.")
    throttle.forget()
    return told(f"You are linked to {user.username}. Try /sheet.")


def how_to_link(caller: Caller, news: str) -> Document:
    steps = f"Get a code at <{caller.address('discord-link')}>, then send it with `/link`."
    return said(f"{escaped(news)} {steps}".strip(), private=True)


def unlink(caller: Caller) -> Document:
    if caller.link is None:
        return told("You aren't linked to an account.")
    caller.call(links.unlink)
    return told(f"You are no longer linked to {caller.user.username}.")


def choose_character(caller: Caller, name: str = "") -> Document:
    chosen = meant(name, "character of yours", own(caller)) if name else character_meant(caller, "")
    if name:
        caller.call(links.change_link, {"character": str(chosen)})
    label = next(each.label for each in own(caller) if each.thing == chosen)
    return told(f"Your commands are for {label}, unless they name another character.")


def suggest_own(caller: Caller, typed: str) -> Suggestions:
    return suggested(own(caller), typed)
