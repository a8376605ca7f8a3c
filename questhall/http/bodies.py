"""Reads request bodies within the API's limits."""

from typing import Any

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, QueryDict
from pydantic_core import from_json
from rest_framework.exceptions import UnsupportedMediaType

from questhall.http.errors import BadInput, TooLarge
from questhall.http.patches import Patch
from rules.documents import Document

MAX_BODY = 1024 * 1024
MAX_DEPTH = 20
MAX_VALUES = 100_000
MAX_KEY = 200
FORM = "application/x-www-form-urlencoded"
NOT_UTF8 = "That isn't UTF-8 text. Save it again with UTF-8 as its encoding."
NOT_AN_OBJECT = "That must be a JSON object."


def raw_body(request: HttpRequest) -> bytes:
    try:
        return request.body
    except RequestDataTooBig:
        raise TooLarge("A request's body can be 1 MB at most.") from None


def upload_size(request: HttpRequest) -> int:
    """Give the size that a request declares, where its body is a file."""
    if request.headers.get("Content-Type", "").startswith("multipart/"):
        raise BadInput("Send the file itself as the body, not in a form. With curl, that is --data-binary @FILE.")
    return int(request.headers.get("Content-Length") or 0)


def read_body(request: HttpRequest) -> Patch[Any]:
    """Read a form, or a JSON object. An empty body reads as `{}`."""
    body, media_type = raw_body(request), request.headers.get("Content-Type", "").partition(";")[0].strip()
    # `curl --data` calls JSON a form.
    if media_type == FORM and not body.startswith(b"{"):
        return Patch({}, _form_fields(body))
    if body and not media_type.endswith("json"):
        raise UnsupportedMediaType(media_type)
    return Patch(json_object(text_of(body) or "{}"), {})


def _form_fields(body: bytes) -> dict[str, str]:
    try:
        fields = QueryDict(body)
    except TooManyFieldsSent:
        raise BadInput("The form has too many fields.") from None
    if any(name.count(".") >= MAX_DEPTH or len(name) > MAX_DEPTH * MAX_KEY for name in fields):
        raise BadInput("One of the form's fields has too long a name.")
    return {name: values[-1] for name, values in fields.lists()}


def text_of(content: bytes) -> str:
    if len(content) > MAX_BODY:
        raise TooLarge("That can be 1 MB at most.")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadInput(NOT_UTF8) from None


def json_object(text: str) -> Document:
    data = json_value(text)
    if not isinstance(data, dict):
        raise BadInput(NOT_AN_OBJECT)
    return data


def json_value(text: str | bytes, most_values: int = MAX_VALUES) -> Any:
    try:
        data = from_json(text, allow_inf_nan=False)
    except ValueError as error:
        raise BadInput(f"That isn't valid JSON: {error}.") from None
    _check_shape(data, most_values)
    return data


def _check_shape(data: Any, most_values: int) -> None:
    """Validation keeps an error for every wrong value, each with its own copy of the keys that lead to it."""
    level, values = [data] if isinstance(data, dict | list) else [], 0
    for _ in range(MAX_DEPTH):
        values += sum(map(len, level))
        if values > most_values:
            raise TooLarge(f"That can hold {most_values:,} values at most.")
        if any(len(key) > MAX_KEY for outer in level if isinstance(outer, dict) for key in outer):
            raise BadInput(f"A key in JSON can be {MAX_KEY} characters long at most.")
        inner = (value for outer in level for value in (outer.values() if isinstance(outer, dict) else outer))
        if not (level := [value for value in inner if isinstance(value, (dict, list))]):
            return
    raise BadInput(f"JSON can be nested {MAX_DEPTH} deep at most.")
