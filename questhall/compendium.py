"""The public reference: a search, and each game's page, primer, glossary and sections of its catalog."""

import json

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from questhall.http.errors import NotFound
from rules.compendium import chapters, search
from rules.registry import games
from sheets.characters.loading import game_named

MOST_RESULTS = 60
GLOSSARY_KEPT_SECONDS = 60 * 60
GLOSSARY_USABLE_SECONDS = 30 * 24 * 60 * 60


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


@require_safe
def primer_page(request: HttpRequest, system: str) -> HttpResponse:
    game = game_named(system)
    if not game.primer:
        raise NotFound(f"{game.name} has no primer.")
    opening, *sections = f"\n{game.primer}".split("\n## ")
    context = {"game": game, "opening": opening, "sections": [each.partition("\n")[::2] for each in sections]}
    return render(request, "compendium/primer.html", context)


@require_safe
@cache_control(max_age=GLOSSARY_KEPT_SECONDS)
def glossary(request: HttpRequest, system: str) -> HttpResponse:
    """Give the terms that static/js/terms.js looks for on a page."""
    return JsonResponse(_terms(system), safe=False)


@require_safe
@cache_control(max_age=GLOSSARY_KEPT_SECONDS, stale_while_revalidate=GLOSSARY_USABLE_SECONDS)
def glossary_script(request: HttpRequest, system: str) -> HttpResponse:
    """Give the same as a script, which a page can wait for before it is first painted."""
    return HttpResponse(f"window.pageTerms = {json.dumps(_terms(system))};", content_type="text/javascript")


def _terms(system: str) -> list[dict[str, object]]:
    return [
        {
            "id": f"term:{system}:{key}",
            "title": term.title,
            "description": term.description,
            "spellings": term.spellings(),
        }
        for key, term in game_named(system).glossary.items()
    ]
