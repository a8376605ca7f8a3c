"""The sheet as a document: for paper, and for whoever holds its read-only link."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from sheets.characters.loading import OpenCharacter
from sheets.portraits.operations import portrait_response
from sheets.roles import Role
from sheets.sharing.operations import open_shared


def printed(opened: OpenCharacter) -> dict[str, Any]:
    """Paper gets passed around, so it leaves out private notes too."""
    return _context(replace(opened, role=Role.NONE), opened.portrait_url, back=reverse("sheet", args=[opened.row.pk]))


@require_safe
@never_cache
def shared(request: HttpRequest, token: str) -> HttpResponse:
    opened = open_shared(token)
    portrait = reverse("shared-portrait", args=[token]) if opened.portrait_url else None
    response = render(request, "sheets/sharing/print.html", _context(opened, portrait, back=None))
    response["X-Robots-Tag"] = "noindex"
    return response


@require_safe
def shared_portrait(request: HttpRequest, token: str) -> HttpResponse:
    return portrait_response(open_shared(token).row, None)


def _context(opened: OpenCharacter, portrait: str | None, back: str | None) -> dict[str, Any]:
    return {
        "opened": opened,
        "game": opened.game,
        "sheet": opened.sheet,
        "build": opened.seen.build,
        "catalog": opened.ruleset.catalog,
        "guide": opened.game.guide(opened.seen, opened.ruleset, opened.sheet),
        "portrait": portrait,
        "back": back,
    }
