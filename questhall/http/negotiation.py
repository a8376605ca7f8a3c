"""How Django REST framework is to treat a request's format, and choose a reply's."""

from typing import Any

from django.http import HttpRequest, QueryDict
from django.utils.html import escape
from rest_framework.exceptions import NotAcceptable
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer


class UnreadBody(BaseParser):
    """The CSRF check would parse the body. Its token comes in a header, so this leaves the body for the route."""

    media_type = "application/json"

    def parse(self, stream: Any, media_type: Any = None, parser_context: Any = None) -> Any:
        return QueryDict()


class JsonByDefault(DefaultContentNegotiation):
    """A download or a stream makes its own reply, and its refusals are JSON whatever the client accepts."""

    def select_parser(self, request: Any, parsers: Any) -> Any:
        return parsers[0]

    def select_renderer(self, request: Any, renderers: Any, format_suffix: Any = None) -> Any:
        # Idempotency keys depend on the media type, so it comes without the client's parameters.
        try:
            renderer = super().select_renderer(request, renderers, format_suffix)[0]
        except NotAcceptable:
            renderer = renderers[0]
        return renderer, renderer.media_type


class FragmentRenderer(BaseRenderer):
    """The sheet's fragments are built before this. It renders only errors that have no sheet to show."""

    media_type, format = "text/html", "html"

    def render(self, data: Any, accepted_media_type: Any = None, renderer_context: Any = None) -> str:
        return escape(data["message"]) if data and "message" in data else ""


def wants_fragments(request: HttpRequest) -> bool:
    return isinstance(getattr(request, "accepted_renderer", None), FragmentRenderer)
