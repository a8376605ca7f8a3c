from typing import Any

from django.http import QueryDict
from rest_framework.parsers import FormParser


class UnreadForm(FormParser):
    """The CSRF check parses a posted form. This leaves the body for `read_form`, and the token comes in a header."""

    def parse(self, stream: Any, media_type: Any = None, parser_context: Any = None) -> Any:
        return QueryDict()


class Unread(UnreadForm):
    """For a view that reads a large body itself."""

    media_type = "*/*"
