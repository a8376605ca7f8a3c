"""Serves routes as pages. A page only reads: its forms go to the API."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from campaigns.access import Rank
from campaigns.shapes import Patch
from questhall.accounts.backends import signed_in
from questhall.live.publishing import latest_number
from questhall.routes.route import Route


@dataclass(frozen=True)
class Page:
    """`context` is an operation, as for a `Route`. The template and the URL's name are both `name`.

    If it gives an address instead, the visitor is sent there.
    """

    name: str
    path: str
    rank: Rank
    context: Callable[..., Mapping[str, Any] | str]

    def pattern(self) -> URLPattern:
        route = Route("GET", self.path, self.rank, self.context)

        def view(request: HttpRequest, **given: Any) -> HttpResponse:
            # Read first, so that the page's stream misses nothing that the page did.
            since = latest_number()
            context = route.call(signed_in(request), given, lambda: Patch({}, request.GET.dict()))
            if isinstance(context, str):
                return redirect(context)
            return render(request, f"campaigns/{self.name}.html", {"here": self.name, "since": since, **context})

        return path(self.path, require_safe(never_cache(ensure_csrf_cookie(login_required(view)))), name=self.name)
