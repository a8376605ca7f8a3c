"""Shapes and parameters that many routes share in the OpenAPI document."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from pydantic import BaseModel, create_model

from rules.sheet import Problem, Sheet

REPEAT = "A repeat gets the first reply and changes nothing."
STALE = "412 unless it has the ETag that a GET of this address, or of what it belongs to, gives now."
IDEMPOTENCY_KEY = OpenApiParameter("Idempotency-Key", str, OpenApiParameter.HEADER, description=REPEAT)
SAFE_WRITE = [IDEMPOTENCY_KEY, OpenApiParameter("If-Match", str, OpenApiParameter.HEADER, description=STALE)]
CURSOR = OpenApiParameter("cursor", str, description="As found in `next`.")

Operation = TypeVar("Operation", bound=Callable[..., Any])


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


def documented(**overrides: Any) -> Callable[[Operation], Operation]:
    """Say what an operation's types can't: its `operation_id`, `parameters`, `request` or `responses`."""

    def decorate(operation: Operation) -> Operation:
        vars(operation)["openapi"] = overrides_of(operation) | overrides
        return operation

    return decorate


def overrides_of(operation: Callable[..., Any]) -> dict[str, Any]:
    return getattr(operation, "openapi", {})
