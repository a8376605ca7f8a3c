"""Turns pydantic's verdicts into messages that a player can act on."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from rules.documents import Path, dotted
from rules.fields import KEY_PATTERN, POSITION_PATTERN, TEXT_PATTERN
from rules.wording import number

MAX_REPORTED = 20
# pydantic gives all of its errors or none, and each costs a kilobyte.
MAX_READ = 5_000

MESSAGES = {
    "bool_type": "Must be true or false.",
    "dict_type": "Must be an object.",
    "extra_forbidden": "There is no such field.",
    "greater_than_equal": "Must be at least {ge}.",
    "int_type": "Must be a whole number.",
    "less_than_equal": "Must be at most {le}.",
    "list_type": "Must be a list.",
    "literal_error": "Must be {expected}.",
    "missing": "This is required.",
    "model_type": "Must be an object.",
    "string_too_long": "Must be at most {max_length} characters long.",
    "string_too_short": "This can't be empty.",
    "string_type": "Must be text.",
    "string_unicode": "Must be valid Unicode text.",
    "too_long": "Must have at most {max_length} entries.",
    "uuid_parsing": "Must be a UUID.",
    "uuid_type": "Must be a UUID.",
    "value_error": "{error}",
}
PATTERN_MESSAGES = {
    KEY_PATTERN: "A key or id is 1 to 64 letters, digits, hyphens or underscores.",
    POSITION_PATTERN: "The key must be a number from 1 to 999.",
    TEXT_PATTERN: "Text can't contain the NUL character.",
}


class Malformed(ValueError):
    """Input of the wrong type or shape, or past a limit. `errors` maps dotted paths to messages."""

    def __init__(self, errors: dict[str, str]) -> None:
        field, message = next(iter(errors.items()))
        super().__init__(f"{field}: {message}" if field else message)
        self.errors = errors


def explain(error: ErrorDetails) -> str:
    context = error.get("ctx", {})
    if error["type"] == "string_pattern_mismatch":
        return PATTERN_MESSAGES.get(context["pattern"], error["msg"])
    if error["type"] not in MESSAGES:
        return error["msg"]
    shown = {name: number(value) if isinstance(value, int) else value for name, value in context.items()}
    return MESSAGES[error["type"]].format(**shown)


@contextmanager
def explained(path: Path = ()) -> Iterator[None]:
    """Raise `Malformed` in place of pydantic's error, with its fields named from `path`."""
    try:
        yield
    except ValidationError as invalid:
        if invalid.error_count() > MAX_READ:
            raise Malformed({dotted(path): f"Over {MAX_READ:,} values here are wrong, missing or unknown."}) from None
        errors = invalid.errors(include_url=False, include_input=False)[:MAX_REPORTED]
        raise Malformed(
            {dotted(step for step in (*path, *error["loc"]) if step != "[key]"): explain(error) for error in errors}
        ) from None


ModelT = TypeVar("ModelT", bound=BaseModel)


def parse(model: type[ModelT], data: Any, path: Path = ()) -> ModelT:
    try:
        return model.model_validate(data)
    except ValidationError:
        # Entering `explained` takes as long as checking a small model, so only a failure does.
        with explained(path):
            raise
