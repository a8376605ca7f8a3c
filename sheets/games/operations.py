"""The API's operations on the games' rules, which are open to anyone."""

from typing import Any

from django.http import HttpRequest
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from pydantic import BaseModel, RootModel

from questhall.http.bodies import raw_body, read_body
from questhall.http.heavy_work import heavy_if_large
from questhall.http.openapi import documented
from questhall.http.patches import Patch
from rules.catalog import Catalog
from rules.compendium import Article
from rules.compendium import search as search_articles
from rules.documents import Document
from rules.fields import MAX_ENTRIES, Model
from rules.game import AnyGame
from rules.registry import games
from rules.ruleset import HouseRule
from rules.schema import bare, type_at
from rules.sheet import Sheet
from sheets.characters.loading import calculator_named, game_named
from sheets.characters.storing import check_size


class EvaluateRequest(Model):
    build: Document = {}
    gear: Document = {}
    house_rules: Document = {}


class CalculatorInfo(BaseModel):
    key: str
    name: str
    description: str
    takes: Document


class System(BaseModel):
    key: str
    name: str
    description: str
    format_version: int
    house_rules: list[HouseRule]
    calculators: list[CalculatorInfo]


class EvaluatedSheet(RootModel[Sheet]):
    pass


class ArticleList(BaseModel):
    results: list[Article]
    next: None


def list_games() -> list[System]:
    """List the games."""
    return [_describe(game) for game in games().values()]


def read_catalog(system: str) -> Document:
    """Get a game's catalog, by section."""
    catalog: Catalog = game_named(system).ruleset().catalog
    return catalog.document()


@documented(parameters=[OpenApiParameter("search", str, required=True)], responses={200: ArticleList})
def search_compendium(search: str = "", system: str = "") -> list[Article]:
    """Search every catalog, best match first."""
    return search_articles([game_named(system)] if system else games().values(), search)[:MAX_ENTRIES]


def read_build_schema(system: str) -> Document:
    """Get the JSON Schema of a game's build."""
    schema: Document = bare(type_at(game_named(system).character_model, ("build",))).model_json_schema()
    return schema


@documented(request=EvaluateRequest, responses={200: EvaluatedSheet})
def evaluate(request: HttpRequest, system: str) -> Document:
    """Evaluate a build."""
    game = game_named(system)
    with heavy_if_large(raw_body(request)):
        asked = read_body(request).keeping_nulls(EvaluateRequest)
        character = game.parse({"build": asked.build, "gear": asked.gear})
        check_size(character.document())
        return game.evaluate(character, game.ruleset(asked.house_rules)).document()


@documented(request=OpenApiTypes.OBJECT)
def calculate(system: str, name: str, body: Patch[Any]) -> Document:
    """Work out exact odds.

    `systems/` lists each game's calculators, with the JSON Schema of what each takes.
    """
    game = game_named(system)
    calculator = calculator_named(game, name)
    return calculator.answer(body.keeping_nulls(calculator.question), game.ruleset())


def _describe(game: AnyGame) -> System:
    calculators = [
        CalculatorInfo(
            key=each.key, name=each.name, description=each.description, takes=each.question.model_json_schema()
        )
        for each in game.calculators
    ]
    same = {name: getattr(game, name) for name in ("key", "name", "description", "format_version")}
    return System(house_rules=game.house_rules_model.listed(), calculators=calculators, **same)
