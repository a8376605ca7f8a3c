"""The other services of a pinned site. No host has a name that ends in `.invalid`, and nothing here opens a socket."""

import json
from contextlib import contextmanager
from unittest.mock import patch

import httpx
from django.test import override_settings

from tests.questhall.discord.users import PUBLIC_KEY

CHAT, PUSH = "chat.invalid", "push.invalid"
GONE = "gone"
"""A webhook with this token is told that it has been deleted."""
SETTINGS = {
    "WEBHOOK_HOSTS": [CHAT],
    "PUSH_HOSTS": [PUSH],
    "DISCORD_API_URL": f"https://{CHAT}/api/v10",
    "DISCORD_PUBLIC_KEY": PUBLIC_KEY,
    "MAIL_CONFIGURED": True,
    "EMAIL_BACKEND": "django.core.mail.backends.locmem.EmailBackend",
}


@contextmanager
def services():
    """Gives the list of the requests that the site would have sent."""
    requests = []

    def answer(request):
        requests.append(request)
        status = 404 if request.url.path.endswith(GONE) else 200
        return httpx.Response(status, stream=httpx.ByteStream(json.dumps({"id": str(len(requests))}).encode()))

    with override_settings(**SETTINGS), patch("httpx.AsyncHTTPTransport", lambda verify: httpx.MockTransport(answer)):
        yield requests
