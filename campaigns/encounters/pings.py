"""Pointing at a square, for everyone who has the encounter open. A ping is only an event."""

from typing import Any

from campaigns.access import Access
from campaigns.models import Encounter
from questhall.http.errors import Conflict, TooFast
from questhall.http.throttles import CalculationThrottle
from questhall.live.publishing import publish
from rules.fields import Model
from rules.space.board import Coordinates
from rules.space.squares import position_of
from rules.validation import Malformed


class Ping(Model):
    at: Coordinates


class PingThrottle(CalculationThrottle):
    """It counts by user, as a table often shares one address."""

    scope, rate = "pings", "20/min"

    def get_ident(self, request: Any) -> str:
        return str(request.user.pk)


def ping(access: Access, encounter: Encounter, asked: Ping) -> None:
    """Point at a square, up to 20 times a minute.

    The table's streams get a `ping` event with the encounter's id. Its `version` is the square: 1000 × y + x + 1.
    """
    board, (x, y) = encounter.state.get("board"), asked.at
    if board is None:
        raise Conflict("This encounter is on the line, which has no squares.")
    if x >= board["width"] or y >= board["height"]:
        raise Malformed({"at": f"Must be from [0, 0] to [{board['width'] - 1}, {board['height'] - 1}]."})
    throttle = PingThrottle()
    if not throttle.allow_request(access, None):
        refusal = TooFast("That is a lot of pings. Wait a moment.")
        refusal.retry_after = int(throttle.wait() or 0) + 1
        raise refusal
    publish("ping", encounter.pk, position_of(x, y), encounter.campaign_id, secret=encounter.is_secret)
