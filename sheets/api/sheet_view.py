"""The base of the routes that both a client and the sheet page use: JSON or a form in, JSON or fragments out."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any, TypeVar
from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from pydantic import BaseModel
from rest_framework.renderers import BaseRenderer, JSONRenderer
from rest_framework.response import Response
from rest_framework.views import APIView

from questhall.accounts.backends import signed_in
from questhall.accounts.models import User
from questhall.http.bodies import is_form, read_form, read_json
from questhall.http.idempotency import once
from questhall.http.openapi import IDEMPOTENCY_KEY, replies
from rules.documents import Document
from rules.fields import Model
from sheets.builder.forms import read_typed
from sheets.builder.fragments import FragmentRenderer, wants_fragments, write_and_show
from sheets.characters import shapes
from sheets.characters.loading import OpenCharacter
from sheets.characters.storing import Receipt

# Fields that the page is still showing after they were refused as malformed. They are shown again, never applied.
UNSAVED = "unsaved."

RequestT = TypeVar("RequestT", bound=Model)


def sheet_replies(status: int = 200, shape: type[BaseModel] = shapes.FullCharacter) -> dict[Any, Any]:
    return replies({(status, "application/json"): shape, (200, "text/html"): OpenApiTypes.STR})


def documented_write(
    summary: str, request: type[Model] | None, status: int = 200, shape: type[BaseModel] = shapes.CharacterAndReport
) -> Callable[[Any], Any]:
    responses = sheet_replies(status, shape)
    return extend_schema(summary=summary, parameters=[IDEMPOTENCY_KEY], request=request, responses=responses)


class SheetView(APIView):
    renderer_classes: tuple[type[BaseRenderer], ...] = (JSONRenderer, FragmentRenderer)

    @property
    def user(self) -> User:
        return signed_in(self.request)

    def typed(self) -> tuple[dict[str, str], dict[str, str]]:
        """A form's fields: those to apply, and those only to show."""
        fields = read_form(self.request) if is_form(self.request) else {}
        sent = {name: text for name, text in fields.items() if not name.startswith(UNSAVED)}
        return sent, {name.removeprefix(UNSAVED): text for name, text in fields.items() if name not in sent}

    def read(self, model: type[RequestT]) -> RequestT:
        return read_typed(model, self.typed()[0]) if is_form(self.request) else read_json(self.request, model)

    def edits(self) -> dict[str, str]:
        """The character's own fields in the request, which a refusal leaves on the page."""
        return {}

    def write(
        self, character_id: UUID, write: Callable[[], OpenCharacter | Receipt], status: int = 200
    ) -> HttpResponse:
        if wants_fragments(self.request):
            return write_and_show(self.request, character_id, write, self.edits(), self.typed()[1])
        return Response(once(self.request, lambda: _reply(write())), status=status)


def _reply(result: OpenCharacter | Receipt) -> Document:
    if isinstance(result, Receipt):
        return shapes.full(result.character) | {"report": asdict(result.report)}
    return shapes.full(result)
