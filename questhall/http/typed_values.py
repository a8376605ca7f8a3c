"""Between JSON values and the text that a form field holds."""

import re
from contextlib import suppress
from typing import Annotated, Any, Literal, get_args, get_origin

from django.core.exceptions import ValidationError
from pydantic import StringConstraints
from pydantic_core import from_json

from rules.documents import Document, dotted, leaves
from rules.fields import MAX_NUMBER, Name
from rules.schema import bare, is_object

# Plain digits, or groups of three with one kind of separator.
WHOLE_NUMBER = re.compile(r"[+-]?\s?(\d+|(?!0)\d{1,3}([,\s'’])\d{3}(\2\d{3})*)")
DOTTED_THOUSANDS = re.compile(r"[+-]?\d{1,3}(\.\d{3})+")
BOOLEANS = {"true": True, "on": True, "false": False}
NEW_ENTRY = "{}"

Phrase = Annotated[Name, StringConstraints(strip_whitespace=True)]
"""An entry of a list that can have spaces in it, so that in a form only commas part them."""


def read_number(text: str) -> int:
    """Read a whole number as people type it: " 12 ", "43,500", "+5" or "−3"."""
    plain = text.strip().replace("−", "-").replace("–", "-")
    if DOTTED_THOUSANDS.fullmatch(plain):
        raise ValidationError(f"A dot could mean a fraction. For thousands, write {plain.replace('.', ',')}.")
    if not WHOLE_NUMBER.fullmatch(plain):
        raise ValidationError("Enter a whole number, such as 12 or 43,500.")
    digits = re.sub(r"\D", "", plain).lstrip("0") or "0"
    if len(digits) > len(str(MAX_NUMBER)):
        raise ValidationError(f"Enter a number within ±{MAX_NUMBER:,}.")
    return -int(digits) if plain.startswith("-") else int(digits)


def read_value(annotation: Any, text: str) -> Any:
    """Blank text is null, which removes an entry or resets a field. Text that won't convert is left to be refused.

    A whole entry is JSON, as when one that was deleted elsewhere is put back. So can a list be, such as a square.
    """
    kind = bare(annotation)
    if kind is str:
        return text.replace("\r\n", "\n") or None
    if not text.strip():
        return None
    if text.startswith("[") or (is_object(kind) and text.startswith("{")) or kind is float:
        with suppress(ValueError):
            return from_json(text, allow_inf_nan=False)
    if kind is int or (get_origin(kind) is Literal and isinstance(get_args(kind)[0], int)):
        return read_number(text)
    if kind is bool:
        return BOOLEANS.get(text, text)
    if get_origin(kind) is list:
        entry = get_args(kind)[0]
        parts = text.split(",") if entry == Phrase else text.replace(",", " ").split()
        return [read_value(entry, part) for part in parts if part.strip()]
    return text


def as_text(value: Any) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case dict():
            return NEW_ENTRY
        case list():
            return ",".join(map(as_text, value))
    return str(value)


def as_fields(patch: Document) -> dict[str, str]:
    return {dotted(path): as_text(value) for path, value in leaves(patch)}
