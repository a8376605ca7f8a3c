"""A webhook's address. Whoever has its token can post as it, so only `calling` ever gets it whole."""

import re
from urllib.parse import parse_qs, urlencode, urlsplit

from django.conf import settings

from questhall.deliveries.outgoing import AllowedHosts, RefusedAddress
from questhall.http import discord
from rules.validation import Malformed

PATH = re.compile(r"(?P<shown>/api(?:/v\d+)?/webhooks/\d+/)[\w-]+/?")
WHERE_TO_FIND_IT = "In Discord, open the channel's settings, then Integrations, Webhooks and Copy Webhook URL."


def allowed_hosts() -> AllowedHosts:
    return AllowedHosts(discord.HOSTS, settings.WEBHOOK_HOSTS)


def checked(pasted: str) -> str:
    """Check an address without connecting to it. Of a query for Discord, only the thread to post in is kept."""
    if not (url := pasted.strip()):
        raise Malformed({"url": f"Paste the webhook's address. {WHERE_TO_FIND_IT}"})
    try:
        allowed_hosts().check(url)
    except RefusedAddress as refusal:
        raise Malformed({"url": refusal.reason}) from None
    parts = urlsplit(url)
    if parts.hostname not in discord.HOSTS:
        # An operator's own relay may need its last slash, or take its key in the query.
        query = "&".join(pair for pair in parts.query.split("&") if pair.partition("=")[0] != "wait")
        return parts._replace(query=query).geturl()
    if not PATH.fullmatch(parts.path):
        raise Malformed({"url": f"That isn't a webhook's address. {WHERE_TO_FIND_IT}"})
    query = urlencode({"thread_id": parse_qs(parts.query).get("thread_id", [])[:1]}, doseq=True)
    return parts._replace(path=parts.path.rstrip("/"), query=query).geturl()


def without_token(url: str) -> str:
    parts = urlsplit(url)
    path = PATH.fullmatch(parts.path)
    return f"{parts.scheme}://{parts.netloc}{path['shown'] if path else '/'}…"


def for_posting(url: str) -> str:
    """Ask Discord to answer once it has stored the message. Otherwise it can lose one and still say yes."""
    return f"{url}{'&' if urlsplit(url).query else '?'}wait=true"


def for_editing(url: str, message_id: str) -> str:
    parts = urlsplit(url)
    return parts._replace(path=f"{parts.path.rstrip('/')}/messages/{message_id}").geturl()
