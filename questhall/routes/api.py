"""Serves routes as JSON, and describes them in the OpenAPI document."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, get_args, get_origin

from django.db import transaction
from django.http import HttpResponseBase
from django.urls import URLPattern, path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import BaseModel, RootModel, create_model
from pydantic_core import to_jsonable_python
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.shapes import Listing, Patch
from campaigns.versions import BaseVersion, VersionedPatch
from questhall.accounts.backends import signed_in
from questhall.http.bodies import is_form, read_form, read_json
from questhall.http.downloads import JSON, AlwaysJson, Download
from questhall.http.idempotency import once
from questhall.http.openapi import CURSOR, IDEMPOTENCY_KEY, list_of, replies
from questhall.http.paging import page_of
from questhall.routes.route import Route
from rules.documents import Document
from rules.fields import Model


def api_paths(routes: Iterable[Route]) -> list[URLPattern]:
    by_address: defaultdict[str, list[Route]] = defaultdict(list)
    for route in routes:
        by_address[route.path].append(route)
    return [path(address, _view(together).as_view()) for address, together in by_address.items()]


def _view(routes: list[Route]) -> type[APIView]:
    """One view serves all the routes at an address."""

    class Operations(APIView):
        content_negotiation_class = AlwaysJson
        writes = any(route.writes for route in routes)

        def lock(self, request: Request, **given: Any) -> None:
            routes[0].lock(given)

    for route in routes:
        setattr(Operations, route.method.lower(), _documented(route)(_handler(route)))
    return Operations


def _handler(route: Route) -> Callable[..., HttpResponseBase]:
    def handle(view: APIView, request: Request, **given: Any) -> HttpResponseBase:
        def run() -> Any:
            return _reply(request, route.call(signed_in(request), given, lambda: _body(request)))

        if not route.writes:
            reply = run()
            return reply if isinstance(reply, HttpResponseBase) else Response(reply)
        return Response(once(request, transaction.atomic(run)), status=route.status)

    return handle


def _body(request: Request) -> Patch[Any]:
    if request.method == "GET":
        return Patch({}, request.query_params.dict())
    if is_form(request):
        return Patch({}, read_form(request))
    return Patch(read_json(request, RootModel[Document]).root, {})


def _reply(request: Request, result: Any) -> Any:
    if isinstance(result, HttpResponseBase):
        return result
    if isinstance(result, Listing):
        rows, next_url = page_of(request, result.rows, result.ordering)
        result = {"results": result.show(rows), "next": next_url}
    elif isinstance(result, list):
        result = {"results": result, "next": None}
    return to_jsonable_python(result)


def _documented(route: Route) -> Callable[[Any], Any]:
    summary, _, description = (route.operation.__doc__ or "").partition("\n")
    gives, parameters, takes = route.hints["return"], [IDEMPOTENCY_KEY], _request_shape(route)
    if route.method == "GET":
        parameters = [OpenApiParameter(name, str) for name in takes.model_fields] if takes else []
        parameters, takes = parameters + [CURSOR] * (get_origin(gives) is Listing), None
    return extend_schema(
        operation_id=route.operation.__name__,
        summary=summary.removesuffix("."),
        description=f"{' '.join(description.split())} Open to: {route.rank.name.lower()} and above.".strip(),
        parameters=parameters,
        request=takes,
        responses=replies(_reply_shape(route)),
    )


def _reply_shape(route: Route) -> dict[Any, Any]:
    gives = route.hints["return"]
    if get_origin(gives) in (list, Listing):
        return {route.status: list_of(get_args(gives)[0])}
    if issubclass(gives, Download):
        return {(route.status, gives.media_type): OpenApiTypes.OBJECT if gives.media_type == JSON else OpenApiTypes.STR}
    return {route.status: None if route.status == 204 else gives}


def _request_shape(route: Route) -> Any:
    if asked := route.parameter(Patch):
        model = get_args(asked[1])[0]
        if not isinstance(model, type) or model is Any:
            return OpenApiTypes.OBJECT
        return _all_optional(model, versioned=route.parameter(VersionedPatch) is not None)
    return asked[1] if (asked := route.parameter(Model)) else None


@cache
def _all_optional(model: type[BaseModel], *, versioned: bool) -> type[BaseModel]:
    fields: dict[str, Any] = {
        name: (info.rebuild_annotation() | None, None) for name, info in model.model_fields.items()
    }
    if versioned:
        fields |= {name: (info.annotation, info) for name, info in BaseVersion.model_fields.items()}
    return create_model(f"{model.__name__}Patch", **fields)
