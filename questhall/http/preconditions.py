"""`If-Match`: a write goes ahead only if what the client read is still as it read it."""

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from pathlib import PurePosixPath
from typing import Any, TypeVar

from django.db import transaction
from django.http import HttpRequest, QueryDict
from django.urls import Resolver404, ResolverMatch, resolve
from django.utils.cache import set_response_etag
from django.utils.http import parse_etags
from rest_framework.request import Request
from rest_framework.response import Response

from questhall.http.errors import Forbidden, NotFound, Refusal, Stale, TooFast
from rules.validation import Malformed

T = TypeVar("T")


def if_match(request: Request, write: Callable[[], T]) -> T:
    """Runs the write if the header has the ETag of its address, or of one above it, such as its character's.

    Before comparing, it calls `lock(request, **route)` on each of their views that has that method.
    """
    header = request.headers.get("If-Match", "*")
    # `*` asks only that the thing exists, and without it the write is a 404 anyway.
    if header.strip() == "*":
        return write()
    # Compression marks a tag as weak, though it still stands for the same JSON.
    wanted = {tag.removeprefix("W/") for tag in parse_etags(header)}
    addresses = _addresses_down_to(request.path_info)
    with transaction.atomic():
        for _, route in addresses:
            if hasattr(view := _view_of(route), "lock"):
                with suppress(Refusal):
                    view.lock(request, **route.kwargs)
        if any(_etag(request._request, address, route) in wanted for address, route in addresses):
            return write()
        # Whoever may not make this write gets the usual refusal. Anything else that it does is rolled back.
        try:
            write()
        except (Forbidden, NotFound):
            raise
        except (Refusal, Malformed):
            pass
        raise Stale("It has changed since you read it. Read it again, and send its new ETag in If-Match.")


def _addresses_down_to(path: str) -> list[tuple[str, ResolverMatch]]:
    """List the API's addresses that lead to this one, from the first that names a thing by its id."""
    found = []
    for folder in (*reversed(PurePosixPath(path).parents), path.rstrip("/")):
        with suppress(Resolver404):
            route = resolve(address := f"{folder}/")
            if hasattr(_view_of(route), "get"):
                found.append((address, route))
    # The list of all campaigns can stay the same through a change within one.
    return [(address, route) for address, route in found if route.kwargs] or found


def _view_of(route: ResolverMatch) -> Any:
    return getattr(route.func, "cls", None)


def _etag(write: HttpRequest, address: str, route: ResolverMatch) -> str | None:
    """Asks the view itself, so that this is the very tag that the client's GET would be given."""
    read = copy(write)
    read.method, read.path, read.path_info, read.GET = "GET", address, address, QueryDict()
    read.META = {name: value for name, value in write.META.items() if not name.startswith("HTTP_IF_")}
    read.META |= {"HTTP_ACCEPT": "application/json", "QUERY_STRING": ""}
    # Django keeps the headers that it has parsed from META.
    vars(read).pop("headers", None)
    response = route.func(read, **route.kwargs)
    if response.status_code == TooFast.status:
        raise TooFast(response.data["message"])
    if response.status_code != 200:
        return None
    if isinstance(response, Response):
        response.render()
    return response.get("ETag") or set_response_etag(response).get("ETag")
