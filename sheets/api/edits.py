"""Reading and changing one character. Sync clients and the sheet page use the same route."""

from contextlib import suppress
from hashlib import sha256
from uuid import UUID

from django.http import HttpResponse, HttpResponseBase
from django.utils.cache import get_conditional_response
from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic_core import to_json
from rest_framework.request import Request
from rest_framework.response import Response

from questhall.accounts.backends import signed_in
from questhall.http.bodies import is_form, read_json
from questhall.http.errors import Refusal
from questhall.http.idempotency import idempotent
from questhall.http.openapi import IDEMPOTENCY_KEY, replies
from questhall.http.typed_values import as_fields
from rules.documents import Path, split
from rules.validation import Malformed, parse
from sheets.api.sheet_view import SheetView, sheet_replies
from sheets.builder.forms import EditForm, read_typed
from sheets.builder.fragments import fragments, wants_fragments
from sheets.builder.page import SheetPage
from sheets.characters import shapes
from sheets.characters.editing import edit_character
from sheets.characters.lifecycle import bin_character
from sheets.characters.loading import OpenCharacter, find_character, game_of, lock_character, open_character

# In a form, "base_version.<path>" gives one field an earlier base than the others.
BASE_VERSION = "base_version"


class CharacterView(SheetView):
    @extend_schema(summary="Read a character", responses={**sheet_replies(), 304: None})
    def get(self, request: Request, character_id: UUID) -> HttpResponseBase:
        opened = open_character(self.user, character_id)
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
        responses=sheet_replies(),
    )
    def patch(self, request: Request, character_id: UUID) -> HttpResponse:
        def write() -> OpenCharacter:
            if not is_form(request):
                asked = read_json(request, shapes.CharacterPatch)
                return edit_character(self.user, character_id, asked.patch(), asked.base_version)
            asked = self.typed_patch(character_id)
            typed = self.base_versions(asked.base_version)
            return edit_character(self.user, character_id, asked.patch(), asked.base_version, typed)

        return self.write(character_id, write)

    @extend_schema(
        summary="Move a character to the bin",
        parameters=[
            IDEMPOTENCY_KEY,
            OpenApiParameter("base_version", int, description="409 unless it is still at this version."),
        ],
        responses=replies({204: None}),
    )
    @idempotent
    def delete(self, request: Request, character_id: UUID) -> Response:
        asked = read_typed(shapes.BinQuery, {"base_version": request.query_params.get("base_version", "")})
        bin_character(self.user, character_id, asked.base_version)
        return Response(status=204)

    def typed_patch(self, character_id: UUID) -> shapes.CharacterPatch:
        form = EditForm(game_of(character_id).character_model, self.edits())
        try:
            return parse(shapes.CharacterPatch, form.whole_patch())
        except Malformed:
            # To a stranger this would show that the character exists.
            find_character(self.user, character_id)
            raise

    def base_versions(self, usual: int | None) -> dict[Path, int]:
        """The version that each of a form's fields was typed over."""
        if usual is None:
            return {}
        sent, versions = self.typed()[0], {}
        for name in self.edits().keys() - {BASE_VERSION}:
            own = read_typed(shapes.BinQuery, {BASE_VERSION: sent.get(f"{BASE_VERSION}.{name}", "")}).base_version
            versions[split(name)] = own or usual
        return versions

    def lock(self, request: Request, character_id: UUID) -> None:
        """Holds the character still while a write's If-Match is compared."""
        lock_character(signed_in(request), character_id)

    def edits(self) -> dict[str, str]:
        if is_form(self.request):
            return {name: text for name, text in self.typed()[0].items() if not name.startswith(f"{BASE_VERSION}.")}
        with suppress(Refusal, Malformed):
            return as_fields(read_json(self.request, shapes.CharacterPatch).patch())
        return {}
