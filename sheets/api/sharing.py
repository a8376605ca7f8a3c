"""A character outside its sheet page: the portrait and the read-only link."""

from datetime import datetime
from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from pydantic import BaseModel
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from questhall.accounts.backends import signed_in
from questhall.http.idempotency import once
from questhall.http.openapi import IDEMPOTENCY_KEY, list_of, replies
from questhall.http.paging import unpaged
from rules.documents import Document
from rules.sheet import Sheet
from sheets.api.sheet_view import SheetView, documented_write
from sheets.builder.fragments import FragmentRenderer
from sheets.characters import shapes
from sheets.characters.loading import open_character
from sheets.games.operations import PublicView
from sheets.portraits.operations import (
    bring_back_portrait,
    former_portrait_response,
    former_portraits,
    portrait_response,
    read_portrait,
    set_portrait,
)
from sheets.portraits.pictures import MAX_BYTES, check_upload_size
from sheets.sharing.operations import open_shared, share, stop_sharing


class SharedCharacter(BaseModel):
    system: str
    name: str
    money: int
    build: Document
    gear: Document
    play: Document
    sheet: Sheet


class KeptPortrait(BaseModel):
    digest: str
    replaced_at: datetime


class WebpRenderer(JSONRenderer):
    """Lets a request for a picture through. Only errors are rendered by it."""

    media_type, format = "image/webp", "webp"


class PortraitView(SheetView):
    renderer_classes = (JSONRenderer, FragmentRenderer, WebpRenderer)

    @extend_schema(summary="Get the portrait", responses=replies({(200, "image/webp"): OpenApiTypes.BINARY}))
    def get(self, request: Request, character_id: UUID) -> HttpResponse:
        return portrait_response(open_character(self.user, character_id).row, request.query_params.get("v"))

    @extend_schema(
        summary="Set the portrait",
        description="The body is a JPEG, PNG, WebP or GIF file of 10 MB at most.",
        parameters=[IDEMPOTENCY_KEY],
        request={"application/octet-stream": OpenApiTypes.BINARY},
        responses=replies({(200, "application/json"): shapes.FullCharacter}),
    )
    def put(self, request: Request, character_id: UUID) -> Response:
        check_upload_size(int(request.headers.get("Content-Length") or 0))
        upload = request._request.read(MAX_BYTES + 1)
        image = read_portrait(self.user, character_id, upload)
        return Response(once(request, lambda: shapes.full(set_portrait(self.user, character_id, image)), upload))

    @documented_write("Remove the portrait", None, shape=shapes.FullCharacter)
    def delete(self, request: Request, character_id: UUID) -> HttpResponse:
        return self.write(character_id, lambda: set_portrait(self.user, character_id, None))


class FormerPortraitsView(APIView):
    @extend_schema(
        operation_id="characters_former_portraits_list",
        summary="List the portraits that were replaced or removed, newest first",
        responses=replies({200: list_of(KeptPortrait)}),
    )
    def get(self, request: Request, character_id: UUID) -> Response:
        kept = former_portraits(open_character(signed_in(request), character_id))
        return unpaged([{"digest": each.digest, "replaced_at": each.replaced_at} for each in kept])


class FormerPortraitView(SheetView):
    renderer_classes = PortraitView.renderer_classes

    @extend_schema(summary="Get a former portrait", responses=replies({(200, "image/webp"): OpenApiTypes.BINARY}))
    def get(self, request: Request, character_id: UUID, digest: str) -> HttpResponse:
        return former_portrait_response(open_character(self.user, character_id), digest)

    @documented_write("Bring a former portrait back", None, shape=shapes.FullCharacter)
    def post(self, request: Request, character_id: UUID, digest: str) -> HttpResponse:
        return self.write(character_id, lambda: bring_back_portrait(self.user, character_id, digest))


class LinkView(SheetView):
    @documented_write("Make a read-only link, which is then the character's `link`", None, shape=shapes.FullCharacter)
    def post(self, request: Request, character_id: UUID) -> HttpResponse:
        return self.write(character_id, lambda: share(self.user, character_id))

    @documented_write("Revoke the read-only link", None, shape=shapes.FullCharacter)
    def delete(self, request: Request, character_id: UUID) -> HttpResponse:
        return self.write(character_id, lambda: stop_sharing(self.user, character_id))


class SharedView(PublicView):
    @extend_schema(summary="Read a character by its link's token", responses=replies({200: SharedCharacter}))
    def get(self, request: Request, token: str) -> Response:
        character = shapes.full(open_shared(token))
        shown = {field: character[field] for field in SharedCharacter.model_fields}
        return Response(shown, headers={"Cache-Control": "no-store"})
