"""Serves the table's pages."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required, user_passes_test
from django.db import transaction
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from questhall.accounts.models import User
from questhall.http.idempotency import once
from questhall.http.patches import Patch
from questhall.http.time_limits import bounded_read
from questhall.live.publishing import latest_number
from questhall.routes.route import Route
from sheets.roles import Role

View = Callable[..., HttpResponseBase]
registration_required = user_passes_test(lambda user: isinstance(user, User) and not user.is_guest)


@dataclass(frozen=True)
class PlainView:
    """An ordinary Django view, which needs no role in a campaign or to a character."""

    name: str
    path: str
    role: Role
    operation: Callable[..., Any]

    method = "GET"

    def view(self) -> View:
        return self.operation

    def pattern(self) -> URLPattern:
        view = self.view()
        if self.role != Role.ANYONE:
            view = registration_required(view) if self.role == Role.REGISTERED else login_required(view)
        return path(self.path, view, name=self.name)


@dataclass(frozen=True)
class Page(PlainView):
    """A page that only reads, as its forms go to the API. Its operation is called as a `Route`'s is.

    That gives the context for the template of the page's name, in the folder that mirrors the operation's. If it gives
    an address instead, the visitor is sent there.
    """

    see_as: bool = False

    def view(self) -> View:
        route = Route("GET", self.path, self.role, self.operation, see_as=self.see_as)
        template = "/".join([*self.operation.__module__.split(".")[:-1], f"{self.name}.html"])

        def show(request: HttpRequest, **given: Any) -> HttpResponseBase:
            # Read first, so that the page's stream misses nothing that the page did.
            since = latest_number()
            with bounded_read():
                context = route.call(request, given, lambda: Patch({}, request.GET.dict()))
                if isinstance(context, str):
                    return redirect(context)
                return render(request, template, {"here": self.name, "since": since, **context})

        return require_safe(never_cache(ensure_csrf_cookie(show)))


@dataclass(frozen=True)
class FormPost(PlainView):
    """The target of a plain form, which leaves its page. Its operation gives the next address and a message."""

    even_if_binned: bool = False
    own_transaction: bool = False

    method = "POST"

    def view(self) -> View:
        options = {"even_if_binned": self.even_if_binned, "own_transaction": self.own_transaction}
        route = Route("POST", self.path, self.role, self.operation, 200, **options)

        def post(request: HttpRequest, **given: Any) -> HttpResponseBase:
            def call() -> Any:
                return route.call(request, given, lambda: Patch({}, {}))

            reply = call() if self.own_transaction else once(request, transaction.atomic(call))
            # Release 0.1.0 remembered neither.
            address, message = reply if isinstance(reply, list | tuple) else ("characters", "")
            if message:
                messages.success(request, message)
            return redirect(address)

        return require_POST(post)
