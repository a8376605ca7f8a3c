"""Listing, creating and copying characters, and reading their history and options."""

from dataclasses import asdict
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from questhall.accounts.backends import signed_in
from questhall.http.bodies import read_json
from questhall.http.idempotency import idempotent
from questhall.http.openapi import CURSOR, IDEMPOTENCY_KEY, list_of, replies
from questhall.http.paging import paged, unpaged
from rules.registry import games
from rules.validation import Malformed
from sheets.characters import shapes
from sheets.characters.lifecycle import create_character, duplicate_character, unbin_character
from sheets.characters.loading import CONTENT, open_character, own_characters


class CharactersView(APIView):
    @extend_schema(
        operation_id="characters_list",
        summary="List your characters, newest first",
        parameters=[
            OpenApiParameter("search", str, description="Words that the name must contain."),
            OpenApiParameter("system", str),
            OpenApiParameter("binned", bool, description="List the bin instead."),
            CURSOR,
        ],
        responses=replies({200: list_of(shapes.CharacterSummary)}),
    )
    def get(self, request: Request) -> Response:
        query = request.query_params
        rows = own_characters(
            signed_in(request),
            search=query.get("search", ""),
            system=query.get("system", ""),
            binned=query.get("binned", "").lower() in ("true", "1"),
        )
        return paged(request, rows.defer("build", "play"), "-created_at", shapes.summary)

    @extend_schema(
        summary="Create a character",
        description="Repeating an `id` gives 200 and the character that it made.",
        parameters=[IDEMPOTENCY_KEY],
        request=shapes.NewCharacter,
        responses=replies({201: shapes.FullCharacter, 200: shapes.FullCharacter}),
    )
    @idempotent
    def post(self, request: Request) -> Response:
        new = read_json(request, shapes.NewCharacter)
        if new.system not in games():
            raise Malformed({"system": f"Must be one of {', '.join(games())}."})
        document = {part: getattr(new, part) for part in CONTENT}
        opened, created = create_character(
            signed_in(request), games()[new.system], document, new.id, status=new.status, table_id=new.campaign
        )
        return Response(shapes.full(opened), status=201 if created else 200)


class DuplicateView(APIView):
    @extend_schema(
        summary="Copy a character",
        parameters=[IDEMPOTENCY_KEY],
        request=None,
        responses=replies({201: shapes.FullCharacter}),
    )
    @idempotent
    def post(self, request: Request, character_id: UUID) -> Response:
        return Response(shapes.full(duplicate_character(signed_in(request), character_id)), status=201)


class UnbinView(APIView):
    @extend_schema(
        summary="Bring a character back from the bin",
        parameters=[IDEMPOTENCY_KEY],
        request=None,
        responses=replies({200: shapes.FullCharacter}),
    )
    @idempotent
    def post(self, request: Request, character_id: UUID) -> Response:
        return Response(shapes.full(unbin_character(signed_in(request), character_id)))


class OptionsView(APIView):
    @extend_schema(
        summary="List what could be chosen next, with cost, effect and patch",
        parameters=[OpenApiParameter("path", str, required=True, description="Such as `abilities` or `gear`.")],
        responses=replies({200: shapes.OptionList}),
    )
    def get(self, request: Request, character_id: UUID) -> Response:
        opened = open_character(signed_in(request), character_id)
        guide = opened.game.guide(opened.seen, opened.ruleset, opened.sheet)
        options = guide.current_options(request.query_params.get("path", ""))
        if options is None:
            raise Malformed({"path": "This character has no list of options there."})
        return unpaged([asdict(option) for option in options])
