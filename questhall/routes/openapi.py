"""Describes the table's routes in the OpenAPI document, from each operation's docstring and types."""

import json
from collections.abc import Callable
from functools import cache
from threading import Lock
from typing import Any, get_args, get_origin

from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import BaseModel, create_model

from campaigns.versions import VersionedPatch
from questhall.http.downloads import JSON, Download
from questhall.http.openapi import CURSOR, IDEMPOTENCY_KEY, SAFE_WRITE, list_of, overrides_of, replies
from questhall.http.paging import Listing
from questhall.http.patches import Patch
from questhall.routes.route import Route
from rules.fields import Model
from sheets.characters.loading import OpenCharacter
from sheets.characters.shapes import BaseVersion, CharacterAndReport, FullCharacter
from sheets.characters.storing import Receipt
from sheets.roles import WHO, Role

HTML = "text/html"
SHEETS = {OpenCharacter: FullCharacter, Receipt: CharacterAndReport}
# Generated clients rely on names, so these stay as release 0.1.0 gave them. Any other operation has its function's.
NAMED_BY_ADDRESS = ("auth/", "account/", "systems/", "compendium/", "changes/", "dice/", "shared/", "characters/")
RELEASED_SCHEMA_NAMES = {"ChosenAction": "Deed", "EncounterSettingsPatch": "EncounterName"}


class CachedGenerator(SchemaGenerator):
    """Makes the document once. That takes most of a second, and drf-spectacular can't do it on two threads at once."""

    lock = Lock()
    document: Any = None

    def get_schema(self, request: Any = None, public: bool = False) -> Any:
        with self.lock:
            if CachedGenerator.document is None:
                text = json.dumps(super().get_schema(request, public))  # type: ignore[no-untyped-call]
                for name, released in RELEASED_SCHEMA_NAMES.items():
                    text = text.replace(f'{name}"', f'{released}"')
                CachedGenerator.document = json.loads(text)
        return CachedGenerator.document


def shows_the_sheet(route: Route) -> bool:
    """Say whether the sheet page can ask this route for fragments of itself."""
    return route.hints["return"] in SHEETS or (200, HTML) in overrides_of(route.operation).get("responses", ())


def describe(route: Route) -> Callable[[Any], Any]:
    summary, _, description = (route.operation.__doc__ or "").partition("\n")
    own = overrides_of(route.operation)
    return extend_schema(
        operation_id=own.get("operation_id", _operation_id(route)),
        summary=summary.removesuffix("."),
        description=f"{' '.join(description.split())} Open to {WHO[route.role]}.".strip(),
        # Of two with one name, the later counts.
        parameters=[*_parameters(route), *own.get("parameters", ())],
        request=own["request"] if "request" in own else _request_shape(route),
        responses=replies(own["responses"] if "responses" in own else _reply_shape(route)),
    )


def _operation_id(route: Route) -> str | None:
    return None if route.path.startswith(NAMED_BY_ADDRESS) else route.operation.__name__


def _parameters(route: Route) -> list[OpenApiParameter]:
    parameters = [OpenApiParameter(name, str) for name in route.query_names]
    if route.writes and not route.own_transaction:
        parameters += SAFE_WRITE
    elif route.only_reads and route.role != Role.ANYONE:
        # It has no effect here, but clients generated from release 0.1.0 pass it.
        parameters.append(IDEMPOTENCY_KEY)
    if route.method == "GET" and (query := route.parameter(Model)):
        parameters += [OpenApiParameter(name, str) for name in query[1].model_fields]
    if route.see_as:
        parameters.append(OpenApiParameter("see_as", str, description="For a GM: reply as to the member with this id."))
    if get_origin(route.hints["return"]) is Listing:
        parameters.append(CURSOR)
    return parameters


def _reply_shape(route: Route) -> dict[Any, Any]:
    gives = route.hints["return"]
    if gives in SHEETS:
        return {(route.status, JSON): SHEETS[gives], (200, HTML): OpenApiTypes.STR}
    if get_origin(gives) in (list, Listing):
        return {route.status: list_of(get_args(gives)[0])}
    if get_origin(gives) is dict:
        return {route.status: OpenApiTypes.OBJECT}
    if issubclass(gives, Download):
        return {(route.status, gives.media_type): OpenApiTypes.OBJECT if gives.media_type == JSON else OpenApiTypes.STR}
    return {route.status: None if route.status == 204 else gives}


def _request_shape(route: Route) -> Any:
    if route.method == "GET":
        return None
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
