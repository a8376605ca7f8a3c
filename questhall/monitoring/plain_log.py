"""The plain log. Whoever reads it mustn't get an invite, a share link or any other secret address from it."""

import logging
from copy import copy

from django.http import HttpRequest

SECRET_PARTS = ("code", "token")
"""The names that routes give to the secret part of an address."""
# No real one is shorter, and a made-up letter or two would be found all through a traceback.
SHORTEST_SECRET = 8


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        request = getattr(record, "request", None)
        if not isinstance(request, HttpRequest):
            return super().format(record)
        match, record = request.resolver_match, copy(record)
        if record.name == "django.request" and isinstance(record.args, tuple) and record.args:
            # Django ends each of these with the address.
            route = f"/{match.route}" if match else "(before its route was found)"
            record.args = (*record.args[:-1], route)
        text = super().format(record)
        # An error's own words may quote it too.
        for name in SECRET_PARTS:
            if match and len(secret := match.kwargs.get(name, "")) >= SHORTEST_SECRET:
                text = text.replace(secret, f"<{name}>")
        return text
