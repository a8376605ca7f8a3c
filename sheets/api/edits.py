"""Reading and changing one character. Sync clients and the sheet page use the same routes."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from uuid import UUID

from django.http import HttpResponse, HttpResponseBase
from django.utils.cache import get_conditional_response
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from pydantic_core import to_json
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from questhall.accounts.backends import signed_in
from questhall.http.bodies import is_form, read_form, read_json
from questhall.http.errors import Refusal
from questhall.http.idempotency import idempotent, once
from questhall.http.openapi import IDEMPOTENCY_KEY, replies
from rules.validation import Malformed, parse
from sheets.api import shapes
from sheets.api.fragments import FragmentRenderer, fragments, wants_fragments, write_and_show
from sheets.editing import edit_character, restore_version, undo_last_edit
from sheets.forms import EditForm
from sheets.lifecycle import bin_character
from sheets.loading import OpenCharacter, game_of, open_character
from sheets.sheet_page import SheetPage
from sheets.typed_values import as_fields

# Fields that the page is still showing after they were refused as malformed. They are shown again, never applied.
UNSAVED = "unsaved."
CHARACTER = replies({(200, "application/json"): shapes.FullCharacter, (200, "text/html"): OpenApiTypes.STR})


class SheetView(APIView):
    renderer_classes = (JSONRenderer, FragmentRenderer)

    def typed(self) -> tuple[dict[str, str], dict[str, str]]:
        """The request as a form's fields: those to apply, and those only to show."""
        if not is_form(self.request):
            with suppress(Refusal, Malformed):
                return as_fields(read_json(self.request, shapes.CharacterPatch).patch()), {}
            return {}, {}
        fields = read_form(self.request)
        sent = {name: text for name, text in fields.items() if not name.startswith(UNSAVED)}
        return sent, {name.removeprefix(UNSAVED): text for name, text in fields.items() if name not in sent}

    def write(self, character_id: UUID, write: Callable[[], OpenCharacter]) -> HttpResponse:
        if wants_fragments(self.request):
            return write_and_show(self.request, character_id, write, *self.typed())
        return Response(once(self.request, lambda: shapes.full(write())))


class CharacterView(SheetView):
    @extend_schema(summary="Read a character", responses={**CHARACTER, 304: None})
    def get(self, request: Request, character_id: UUID) -> HttpResponseBase:
        opened = open_character(signed_in(request), character_id)
        if wants_fragments(request):
            return fragments(request, SheetPage(opened, request.query_params))
        character = shapes.full(opened)
        etag = f'"{sha256(to_json(character)).hexdigest()[:32]}"'
        response = Response(character, headers={"ETag": etag, "Cache-Control": "private, no-cache"})
        return get_conditional_response(request, etag=etag, response=response) or response

    @extend_schema(
        summary="Change a character",
        description="Takes JSON, or a form whose fields are named by dotted path, such as `build.exp`.",
        parameters=[IDEMPOTENCY_KEY],
        request=shapes.CharacterPatch,
        responses=CHARACTER,
    )
    def patch(self, request: Request, character_id: UUID) -> HttpResponse:
        user = signed_in(request)

        def write() -> OpenCharacter:
            asked = read_typed() if is_form(request) else read_json(request, shapes.CharacterPatch)
            return edit_character(user, character_id, asked.patch(), asked.base_version)

        def read_typed() -> shapes.CharacterPatch:
            form = EditForm(game_of(user, character_id).character_model, self.typed()[0])
            if not form.is_valid():
                raise Malformed({name: str(messages[0]) for name, messages in form.errors.items()})
            return parse(shapes.CharacterPatch, form.patch())

        return self.write(character_id, write)

    @extend_schema(summary="Move a character to the bin", parameters=[IDEMPOTENCY_KEY], responses=replies({204: None}))
    @idempotent
    def delete(self, request: Request, character_id: UUID) -> Response:
        bin_character(signed_in(request), character_id)
        return Response(status=204)


class UndoView(SheetView):
    @extend_schema(summary="Undo your last edit", parameters=[IDEMPOTENCY_KEY], request=None, responses=CHARACTER)
    def post(self, request: Request, character_id: UUID) -> HttpResponse:
        return self.write(character_id, lambda: undo_last_edit(signed_in(request), character_id))


class RestoreView(SheetView):
    @extend_schema(
        summary="Bring back an earlier version's choices, as a new revision",
        parameters=[IDEMPOTENCY_KEY],
        request=shapes.RestoreRequest,
        responses=CHARACTER,
    )
    def post(self, request: Request, character_id: UUID) -> HttpResponse:
        version = read_json(request, shapes.RestoreRequest).version
        return self.write(character_id, lambda: restore_version(signed_in(request), character_id, version))
