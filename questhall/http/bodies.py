"""Reads request bodies within the API's limits."""

from typing import Any, TypeVar

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.http import QueryDict
from pydantic import BaseModel
from pydantic_core import from_json
from rest_framework.exceptions import UnsupportedMediaType
from rest_framework.request import Request

from questhall.http.errors import BadInput, TooLarge
from rules.documents import Document
from rules.validation import parse

MAX_BODY = 1024 * 1024
MAX_DEPTH = 20
FORM = "application/x-www-form-urlencoded"

ModelT = TypeVar("ModelT", bound=BaseModel)


def raw_body(request: Request) -> bytes:
    try:
        return request.body
    except RequestDataTooBig:
        raise TooLarge("A request's body can be 1 MB at most.") from None


def is_form(request: Request) -> bool:
    return request.content_type.startswith(FORM)


def read_form(request: Request) -> dict[str, str]:
    try:
        fields = QueryDict(raw_body(request))
    except TooManyFieldsSent:
        raise BadInput("The form has too many fields.") from None
    return {name: values[-1] for name, values in fields.lists()}


def read_json(request: Request, model: type[ModelT]) -> ModelT:
    """An empty body reads as `{}`."""
    body = raw_body(request)
    if body and not request.content_type.partition(";")[0].strip().endswith("json"):
        raise UnsupportedMediaType(request.content_type, "Send JSON, with Content-Type: application/json.")
    return parse(model, json_object(text_of(body) or "{}"))


def text_of(content: bytes, most: int = MAX_BODY) -> str:
    if len(content) > most:
        raise TooLarge(f"That can be {most // 1024**2} MB at most.")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadInput("That isn't UTF-8 text. Save it again with UTF-8 as its encoding, or paste it.") from None


def json_object(text: str) -> Document:
    try:
        data = from_json(text, allow_inf_nan=False)
    except ValueError as error:
        raise BadInput(f"That isn't valid JSON: {error}.") from None
    if not isinstance(data, dict):
        raise BadInput("That must be a JSON object.")
    _check_depth(data)
    return data


def _check_depth(data: Any) -> None:
    level = [data]
    for _ in range(MAX_DEPTH):
        inner = (value for outer in level for value in (outer.values() if isinstance(outer, dict) else outer))
        level = [value for value in inner if isinstance(value, dict | list)]
    if level:
        raise BadInput(f"JSON can be nested {MAX_DEPTH} deep at most.")
