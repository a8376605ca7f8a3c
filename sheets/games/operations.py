"""The games' rules, open to anyone."""

from dataclasses import asdict

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from questhall.http.bodies import raw_body, read_json
from questhall.http.heavy_work import heavy_if_large
from questhall.http.openapi import list_of, replies
from questhall.http.paging import unpaged
from questhall.http.throttles import CalculationThrottle
from rules.compendium import search
from rules.documents import Document
from rules.fields import MAX_ENTRIES
from rules.game import AnyGame
from rules.registry import games
from rules.schema import bare, type_at
from sheets.characters.loading import calculator_named, game_named
from sheets.characters.shapes import ArticleList, EvaluatedSheet, EvaluateRequest, System
from sheets.characters.storing import check_size

ANY_OBJECT = replies({200: OpenApiTypes.OBJECT})


class PublicView(APIView):
    authentication_classes = ()
    permission_classes = (AllowAny,)


class SystemsView(PublicView):
    @extend_schema(summary="List the games", responses=replies({200: list_of(System)}))
    def get(self, request: Request) -> Response:
        return unpaged([_describe(game) for game in games().values()])


class CatalogView(PublicView):
    @extend_schema(summary="Get a game's catalog, by section", responses=ANY_OBJECT)
    def get(self, request: Request, system: str) -> Response:
        return Response(game_named(system).ruleset().catalog.document())


class CompendiumView(PublicView):
    @extend_schema(
        summary="Search every catalog, best match first",
        parameters=[OpenApiParameter("search", str, required=True), OpenApiParameter("system", str)],
        responses=replies({200: ArticleList}),
    )
    def get(self, request: Request) -> Response:
        system = request.query_params.get("system")
        found = search([game_named(system)] if system else games().values(), request.query_params.get("search", ""))
        return unpaged([asdict(article) for article in found[:MAX_ENTRIES]])


class BuildSchemaView(PublicView):
    @extend_schema(summary="Get the JSON Schema of a game's build", responses=ANY_OBJECT)
    def get(self, request: Request, system: str) -> Response:
        return Response(bare(type_at(game_named(system).character_model, ("build",))).model_json_schema())


class EvaluateView(PublicView):
    throttle_classes = (CalculationThrottle,)

    @extend_schema(summary="Evaluate a build", request=EvaluateRequest, responses=replies({200: EvaluatedSheet}))
    def post(self, request: Request, system: str) -> Response:
        game = game_named(system)
        with heavy_if_large(raw_body(request)):
            asked = read_json(request, EvaluateRequest)
            character = game.parse({"build": asked.build, "gear": asked.gear})
            check_size(character.document())
            return Response(game.evaluate(character, game.ruleset(asked.house_rules)).document())


class CalculatorView(PublicView):
    throttle_classes = (CalculationThrottle,)

    @extend_schema(
        summary="Work out exact odds",
        description="`systems/` lists each game's calculators, with the JSON Schema of what each takes.",
        request=OpenApiTypes.OBJECT,
        responses=ANY_OBJECT,
    )
    def post(self, request: Request, system: str, name: str) -> Response:
        game = game_named(system)
        calculator = calculator_named(game, name)
        return Response(calculator.answer(read_json(request, calculator.question), game.ruleset()))


def _describe(game: AnyGame) -> Document:
    return {
        "key": game.key,
        "name": game.name,
        "description": game.description,
        "format_version": game.format_version,
        "house_rules": [asdict(rule) for rule in game.house_rules_model.listed()],
        "calculators": [
            {"key": c.key, "name": c.name, "description": c.description, "takes": c.question.model_json_schema()}
            for c in game.calculators
        ],
    }
