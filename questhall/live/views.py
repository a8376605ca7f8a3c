from abc import abstractmethod
from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.views import APIView

from questhall.http.downloads import AlwaysJson
from questhall.http.errors import BadInput
from questhall.http.openapi import replies
from questhall.live.audience import Audience
from questhall.live.publishing import latest_number
from questhall.live.streams import HAND_OFF, HandOff

EVENT_STREAM = "text/event-stream"


class EventsView(APIView):
    content_negotiation_class = AlwaysJson

    @abstractmethod
    def audience(self, **route: Any) -> Audience:
        """Raises a refusal for whoever may not listen."""

    @extend_schema(
        summary="Listen for changes, as server-sent events",
        description='Each event\'s data is `{"type", "id", "version"}`. After a `reset`, fetch everything again.',
        parameters=[
            OpenApiParameter("Last-Event-ID", int, OpenApiParameter.HEADER, description="Resume after this event."),
            OpenApiParameter("since", int, description="The same, for a client that can't set the header."),
        ],
        responses=replies({(200, EVENT_STREAM): OpenApiTypes.STR}),
    )
    def get(self, request: Request, **route: Any) -> HttpResponse:
        # Read before the check, so that no later loss of access is missed.
        latest = latest_number()
        audience = self.audience(**route)
        since = request.headers.get("Last-Event-ID") or request.query_params.get("since") or str(latest)
        if not (since.isascii() and since.isdecimal() and len(since) < 19):
            raise BadInput("An event's id is a whole number.", field="since")
        getattr(request._request, "scope", {}).get(HAND_OFF, []).append(
            HandOff(audience, min(int(since), latest), latest)
        )
        return HttpResponse(content_type=EVENT_STREAM, headers={"Cache-Control": "no-store", "X-Accel-Buffering": "no"})
