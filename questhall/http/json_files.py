"""Reads and writes JSON files too large to hold in memory as objects, one entry at a time."""

import json
import re
from collections.abc import Iterable, Iterator
from io import TextIOWrapper
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

from django.http import HttpResponseBase
from pydantic_core import to_jsonable_python

from questhall.http.bodies import NOT_AN_OBJECT, NOT_UTF8
from questhall.http.downloads import JSON, file_download
from questhall.http.errors import BadInput, TooLarge

MB = 1024 * 1024
MAX_ENTRY = 8 * MB
MAX_ENTRY_VALUES = 200_000
FIRST_READ = 256 * 1024

SPACE = re.compile(r"[ \t\r\n]*")
# No token but a string is longer, so one this close to the end of what has been read may be cut short.
LONGEST_TOKEN = 32

_decoder = json.JSONDecoder()
_encoder = json.JSONEncoder(ensure_ascii=False, sort_keys=True, separators=(",", ":"), default=to_jsonable_python)


class Entry(NamedTuple):
    value: Any
    text: str


def read_fields(file: IO[bytes]) -> Iterator[tuple[str, Entry | Iterator[Entry]]]:
    """Yield the fields of the file's object. A list comes as an iterator, to be used up before the next field."""
    reader = _Reader(TextIOWrapper(file, "utf-8-sig"))
    if not reader.take("{"):
        raise BadInput(NOT_AN_OBJECT)
    for _ in reader.until("}"):
        name = reader.entry().value
        if not (isinstance(name, str) and reader.take(":")):
            raise reader.invalid(reader.position)
        yield name, (reader.entry() for _ in reader.until("]")) if reader.take("[") else reader.entry()
    if reader.peek():
        raise reader.invalid(reader.position)


class _Reader:
    def __init__(self, file: IO[str]) -> None:
        self.file, self.text, self.position, self.lines_dropped = file, "", 0, 0

    def peek(self) -> str:
        while True:
            self.position = SPACE.match(self.text, self.position).end()  # type: ignore[union-attr]
            if self.position < len(self.text) or not self._read_on():
                return self.text[self.position : self.position + 1]

    def take(self, mark: str) -> bool:
        found = self.peek() == mark
        if found:
            self.position += 1
        return found

    def until(self, closing: str) -> Iterator[None]:
        """Stops before each member of the list or object that has just been opened."""
        if self.take(closing):
            return
        yield
        while self.take(","):
            yield
        if not self.take(closing):
            raise self.invalid(self.position)

    def entry(self) -> Entry:
        self.peek()
        while True:
            try:
                value, end = _decoder.raw_decode(self.text, self.position)
            except json.JSONDecodeError as error:
                cut_short = error.msg.startswith("Unterminated") or error.pos > len(self.text) - LONGEST_TOKEN
                if not (cut_short and self._read_on()):
                    raise self.invalid(error.pos) from None
            except (ValueError, RecursionError):
                raise self.invalid(self.position) from None
            else:
                if end <= len(self.text) - LONGEST_TOKEN or not self._read_on():
                    start, self.position = self.position, end
                    return Entry(value, self.text[start:end])

    def invalid(self, position: int) -> BadInput:
        line = self.lines_dropped + self.text.count("\n", 0, position) + 1
        return BadInput(f"That isn't valid JSON: it is damaged or cut short, on line {line:,}.")

    def _read_on(self) -> bool:
        """Keeps only the unfinished entry, and doubles what there is of it."""
        unfinished = self.text[self.position :]
        if len(unfinished) >= MAX_ENTRY or unfinished.count(",") > MAX_ENTRY_VALUES:
            raise TooLarge(
                f"One entry in the file can be {MAX_ENTRY // MB} MB and {MAX_ENTRY_VALUES:,} values at most."
            )
        try:
            more = self.file.read(max(len(unfinished), FIRST_READ))
        except UnicodeDecodeError:
            raise BadInput(NOT_UTF8) from None
        if more:
            self.lines_dropped += self.text.count("\n", 0, self.position)
            self.text, self.position = unfinished + more, 0
        return bool(more)


class LazyObject(NamedTuple):
    """A JSON object whose fields are made as they are written. Any iterator is likewise a list."""

    fields: Iterable[tuple[str, Any]]


def encoded(value: Any) -> bytes:
    """Encode JSON with sorted keys, as PostgreSQL keeps no order and the same data must give the same file."""
    return _encoder.encode(value).encode()


def large_download(name: str, document: LazyObject) -> HttpResponseBase:
    file = TemporaryFile()  # noqa: SIM115
    file.writelines(_pieces(document))
    return file_download(file, name, "json", f"{JSON}; charset=utf-8")


def _pieces(value: Any) -> Iterator[bytes]:
    if isinstance(value, LazyObject):
        yield b"{"
        for place, (name, field) in enumerate(value.fields):
            yield (b"," if place else b"") + encoded(name) + b":"
            yield from _pieces(field)
        yield b"}"
    elif isinstance(value, Iterator):
        yield b"["
        for place, entry in enumerate(value):
            yield b"," if place else b""
            yield from _pieces(entry)
        yield b"]"
    else:
        yield value if isinstance(value, bytes) else encoded(value)
