"""The public reference: a search, and a page for each game and each section of its catalog."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from questhall.http.errors import NotFound
from rules.compendium import chapters, search
from rules.registry import games
from sheets.characters.loading import game_named

MOST_RESULTS = 60


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    query, system = request.GET.get("search", "").strip(), request.GET.get("system", "")
    chosen = [game_named(system)] if system else list(games().values())
    found = search(chosen, query)
    context = {
        "games": games(),
        "contents": {game: chapters(game) for game in chosen},
        "query": query,
        "system": system,
        "count": len(found),
        "articles": found[:MOST_RESULTS],
    }
    return render(request, "compendium/index.html", context)


@require_safe
def game_page(request: HttpRequest, system: str) -> HttpResponse:
    game = game_named(system)
    return render(request, "compendium/game.html", {"game": game, "chapters": chapters(game)})


@require_safe
def chapter_page(request: HttpRequest, system: str, section: str) -> HttpResponse:
    game = game_named(system)
    if section not in chapters(game):
        raise NotFound(f"{game.name} has no such section.")
    context = {"game": game, "chapters": chapters(game), "chapter": chapters(game)[section]}
    return render(request, "compendium/chapter.html", context)
