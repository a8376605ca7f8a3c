"""Serves the table's routes through Django REST framework: as JSON, or to the sheet page as fragments of it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from django.db import transaction
from django.http import HttpResponseBase
from django.urls import URLPattern, path
from pydantic_core import to_jsonable_python
from rest_framework.permissions import AllowAny
from rest_framework.renderers import BaseRenderer, JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from questhall.accounts.backends import signed_in
from questhall.http.bodies import read_body
from questhall.http.idempotency import once
from questhall.http.negotiation import FragmentRenderer, JsonByDefault, UnreadBody, wants_fragments
from questhall.http.paging import Listing, page_of
from questhall.http.patches import Patch
from questhall.http.throttles import CalculationThrottle
from questhall.http.time_limits import bounded_read
from questhall.routes.openapi import describe, shows_the_sheet
from questhall.routes.route import Route
from sheets.builder.fragments import without_unsaved, write_and_show
from sheets.characters.loading import OpenCharacter
from sheets.characters.shapes import full, with_report
from sheets.characters.storing import Receipt
from sheets.roles import Role


def api_paths(routes: Iterable[Route], names: Mapping[str, str]) -> list[URLPattern]:
    """`names` has the URL names, by address, of those that pages link to."""
    by_address: defaultdict[str, dict[str, Route]] = defaultdict(dict)
    for route in routes:
        by_address[route.path][route.method] = route
    return [path(address, _view(each).as_view(), name=names.get(address, "")) for address, each in by_address.items()]


def _view(routes: Mapping[str, Route]) -> type[APIView]:
    """Make the one view that serves all the methods of an address."""
    first = next(iter(routes.values()))
    with_fragments = {method for method, route in routes.items() if shows_the_sheet(route)}

    class Operations(APIView):
        content_negotiation_class = JsonByDefault
        parser_classes = (UnreadBody,)
        throttle_classes = (CalculationThrottle,) if first.throttled else ()
        writes = any(route.writes for route in routes.values())

        def get_renderers(self) -> list[BaseRenderer]:
            method = "GET" if self.request.method == "HEAD" else self.request.method
            return [JSONRenderer(), FragmentRenderer()] if method in with_fragments else [JSONRenderer()]

        @staticmethod
        def lock(request: Request, **given: Any) -> None:
            first.lock(signed_in(request), given)

    if all(route.role == Role.ANYONE for route in routes.values()):
        Operations.authentication_classes, Operations.permission_classes = (), (AllowAny,)
    for method, route in routes.items():
        setattr(Operations, method.lower(), describe(route)(_handler(route)))
    return Operations


def _handler(route: Route) -> Callable[..., HttpResponseBase]:
    def handle(view: APIView, request: Request, **given: Any) -> HttpResponseBase:
        call = partial(route.call, request, given, lambda: _body(request, route))
        if not route.writes:
            with bounded_read():
                return _response(request, route, call())
        if route.own_transaction:
            return _response(request, route, call())
        write = transaction.atomic(call)
        if wants_fragments(request):
            return write_and_show(request, given["character_id"], write)

        def status_and_data() -> list[Any]:
            response = _response(request, route, write())
            assert isinstance(response, Response)
            return [response.status_code, response.data]

        reply = once(request, status_and_data)
        # Release 0.1.0 remembered some replies without their status.
        status, data = reply if isinstance(reply, list) else (route.status, reply)
        return Response(data, status=status)

    return handle


def _body(request: Request, route: Route) -> Patch[Any]:
    if route.method == "GET":
        return Patch({}, request.query_params.dict())
    return without_unsaved(read_body(request))


def _response(request: Request, route: Route, result: Any) -> HttpResponseBase:
    match result:
        case HttpResponseBase():
            return result
        case OpenCharacter():
            return Response(full(result), status=route.status)
        case Receipt():
            return Response(with_report(result), status=route.status)
        case Listing():
            rows, next_url = page_of(request, result.rows, result.ordering)
            result = {"results": result.show(rows), "next": next_url}
        case list():
            result = {"results": result, "next": None}
    return Response(to_jsonable_python(result), status=route.status)
