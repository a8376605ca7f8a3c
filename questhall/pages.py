"""The front page, the health check and the error pages."""

import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryFile

from django.db import DatabaseError, connection
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponsePermanentRedirect,
    HttpResponseRedirect,
    JsonResponse,
)
from django.shortcuts import render
from django.urls import Resolver404, is_valid_path, reverse
from django.views.decorators.http import require_safe

from questhall.accounts.models import User
from questhall.databases.outages import OUTAGES
from questhall.http.errors import error_page
from questhall.http.outages import unavailable
from rules.registry import games

ROOM_FOR_A_WRITE = 512 * 1024


@require_safe
def front(request: HttpRequest, signed_in_home: Callable[[HttpRequest], HttpResponseBase]) -> HttpResponseBase:
    if isinstance(request.user, User) and not request.user.is_guest:
        return signed_in_home(request)
    # The first game that has attacks to show.
    sheets = (
        (game, sample, game.evaluate(sample, game.ruleset()))
        for game in reversed(games().values())
        for sample in game.samples.values()
    )
    game, sample, sheet = next(shown for shown in sheets if shown[2].attacks)
    return render(request, "site/front.html", {"games": games(), "game": game, "sample": sample, "sheet": sheet})


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        connection.ensure_connection()
    except DatabaseError:
        return JsonResponse({"code": "unavailable", "message": "The database doesn't answer."}, status=503)
    if connection.vendor == "sqlite" and not _has_room(Path(connection.settings_dict["NAME"]).parent):
        return JsonResponse({"code": "unavailable", "message": "The database's disk is full or read-only."}, status=503)
    return JsonResponse({"status": "ok"})


def _has_room(folder: Path) -> bool:
    """Try a write in the folder, as the free space that a disk reports leaves out quotas."""
    try:
        with TemporaryFile(dir=folder) as probe:
            probe.write(bytes(ROOM_FOR_A_WRITE))
    except OSError:
        return False
    return True


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 400, "malformed", "The request was too large, or for an address that isn't this site's.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, Resolver404) and f"{request.path}/".startswith("/api/"):
        return _no_such_route(request)
    return error_page(request, 404, "not_found", "There is nothing here, or it isn't yours to see.")


def _no_such_route(request: HttpRequest) -> HttpResponse:
    docs = reverse("api-docs")
    if request.path.rstrip("/") in ("/api", "/api/v1", "/api/docs"):
        return HttpResponseRedirect(docs)
    if is_valid_path(f"{request.path_info}/"):
        # After Django's own 301, most clients would send a write again as a GET, which seems to succeed.
        return HttpResponsePermanentRedirect(request.get_full_path(force_append_slash=True), preserve_request=True)
    return error_page(request, 404, "not_found", f"No route has this address, or an id in it is malformed. See {docs}")


def form_expired(request: HttpRequest, reason: str = "") -> HttpResponse:
    return error_page(request, 403, "forbidden", "The form has expired. Go back, reload the page and try again.")


def server_error(request: HttpRequest) -> HttpResponse:
    # One that a middleware met, as when it saved the session.
    if isinstance(error := sys.exception(), OUTAGES):
        return unavailable(request, error)
    return error_page(request, 500, "server_error", "Something went wrong on the server. What was saved is safe.")
