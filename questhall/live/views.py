"""The request that opens an event stream. It only authorises the stream, and hands it over."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter

from questhall.http.errors import BadInput, TooFast
from questhall.http.openapi import Operation, documented
from questhall.live.audience import Audience
from questhall.live.hub import Listener
from questhall.live.publishing import latest_number
from questhall.live.streams import HAND_OFF

EVENT_STREAM = "text/event-stream"
# For one account in one worker, so that a client which never closes its streams can't use up the open files.
MOST_STREAMS = 100


def documented_stream(operation: Operation) -> Operation:
    operation.__doc__ = """Listen for changes, as server-sent events.

    Each event's data is `{"type", "id", "version"}`. After a `reset`, fetch everything again.
    """
    parameters = [
        OpenApiParameter("Last-Event-ID", int, OpenApiParameter.HEADER, description="Resume after this event."),
        OpenApiParameter("since", int, description="The same, for a client that can't set the header."),
        OpenApiParameter("inbox", bool, description="Also send an `inbox` event when yours may have changed."),
    ]
    return documented(parameters=parameters, responses={(200, EVENT_STREAM): OpenApiTypes.STR})(operation)


def event_stream(request: HttpRequest, audience: Callable[[], Audience]) -> HttpResponse:
    """`audience` checks the listener's access, and raises a refusal if they have none."""
    # Read before the check, so that no later loss of access is missed.
    latest = latest_number()
    allowed = audience()
    since = request.headers.get("Last-Event-ID") or request.GET.get("since") or str(latest)
    if not (since.isascii() and since.isdecimal() and len(since) < 19):
        raise BadInput("An event's id is a whole number.", field="since")
    if hand_off := getattr(request, "scope", {}).get(HAND_OFF):
        if settings.THROTTLE and hand_off.streams_of(allowed.user_id) >= MOST_STREAMS:
            refusal = TooFast(f"An account can have {MOST_STREAMS} event streams open at once. Close one first.")
            refusal.retry_after = 10
            raise refusal
        hand_off.listener = Listener(allowed, min(int(since), latest), latest)
    return HttpResponse(content_type=EVENT_STREAM, headers={"Cache-Control": "no-store", "X-Accel-Buffering": "no"})


def follows_inbox(request: HttpRequest) -> bool:
    """A browser allows a site only six connections, so a page's one stream carries its inbox too."""
    return request.GET.get("inbox") in ("true", "1")
