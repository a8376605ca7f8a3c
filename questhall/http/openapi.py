"""Shapes and parameters that many routes share in the OpenAPI document."""

from functools import cache
from typing import Any

from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from pydantic import BaseModel, create_model

from rules.sheet import Problem, Sheet

IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key", str, OpenApiParameter.HEADER, description="A repeat gets the first reply and changes nothing."
)
CURSOR = OpenApiParameter("cursor", str, description="As found in `next`.")


class FieldConflict(BaseModel):
    path: str
    yours: Any
    theirs: Any


class Error(BaseModel):
    code: str
    message: str
    field: str | None = None
    reason: str | None = None
    errors: dict[str, str] | None = None
    conflicts: list[FieldConflict] | None = None
    problems: list[Problem] | None = None
    sheet: Sheet | None = None


def replies(successes: dict[Any, Any]) -> dict[Any, Any]:
    return {**successes, "4XX": OpenApiResponse(Error, "Refused. `code` and `message` say why.")}


@cache
def list_of(model: type[BaseModel]) -> type[BaseModel]:
    results: Any = list[model]  # type: ignore[valid-type]
    return create_model(f"{model.__name__}List", results=(results, ...), next=(str | None, ...))


def add_if_match(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    """A hook of drf-spectacular. `once` reads both headers, so a route that takes a key takes `If-Match` too."""
    description = "412 unless it has the ETag that a GET of this address, or of what it belongs to, gives now."
    header = {"in": "header", "name": "If-Match", "schema": {"type": "string"}, "description": description}
    for operations in result["paths"].values():
        for operation in operations.values():
            if any(each["name"] == IDEMPOTENCY_KEY.name for each in operation.get("parameters", ())):
                operation["parameters"].append(dict(header))
    return result
