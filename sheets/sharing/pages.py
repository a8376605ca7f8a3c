"""The sheet as a document: for paper, and for whoever holds its read-only link."""

from dataclasses import replace
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from questhall.accounts.backends import signed_in
from sheets.characters.loading import OpenCharacter, open_character
from sheets.portraits.operations import portrait_response
from sheets.roles import Role
from sheets.sharing.operations import open_shared


@require_safe
@never_cache
@login_required
def printed(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """Paper gets passed around, so it leaves out private notes too."""
    opened = replace(open_character(signed_in(request), character_id), role=Role.NONE)
    return _document(request, opened, opened.portrait_url, back=reverse("sheet", args=[character_id]))


@require_safe
@never_cache
def shared(request: HttpRequest, token: str) -> HttpResponse:
    opened = open_shared(token)
    portrait = reverse("shared-portrait", args=[token]) if opened.portrait_url else None
    response = _document(request, opened, portrait, back=None)
    response["X-Robots-Tag"] = "noindex"
    return response


@require_safe
def shared_portrait(request: HttpRequest, token: str) -> HttpResponse:
    return portrait_response(open_shared(token).row, None)


def _document(request: HttpRequest, opened: OpenCharacter, portrait: str | None, back: str | None) -> HttpResponse:
    context = {
        "opened": opened,
        "game": opened.game,
        "sheet": opened.sheet,
        "build": opened.seen.build,
        "catalog": opened.ruleset.catalog,
        "guide": opened.game.guide(opened.seen, opened.ruleset, opened.sheet),
        "portrait": portrait,
        "back": back,
    }
    return render(request, "sheets/sharing/print.html", context)
