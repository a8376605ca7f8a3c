"""Requests to Discord's API."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings

from questhall.deliveries.outgoing import AllowedHosts, Reply, request
from questhall.http import discord


def call_discord(method: str, path: str, body: Any, authorization: str = "") -> Reply:
    base = settings.DISCORD_API_URL
    # Only the operator sets the address, so its host is the one that is allowed.
    hosts = AllowedHosts((), [urlsplit(base).netloc])
    headers = discord.headers(settings.PUBLIC_URL) | ({"Authorization": authorization} if authorization else {})
    return request(method, base + path, hosts, json=body, headers=headers)
