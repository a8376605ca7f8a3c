"""Replies that are saved as files."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from typing import IO, Any

from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from pydantic_core import to_jsonable_python

CSV, JSON, TEXT = "text/csv", "application/json", "text/plain"
MOST_IN_MEMORY = 16 * 1024 * 1024
# A spreadsheet that splits at semicolons or tabs ignores our quoting, so a cell can start after one, or a line break.
FORMULA_START = re.compile(r'^(?=\s*+[-=+@＝＋－＠])|(?<=[;\t\r\n])(?=(?:[^\S\t\r\n]|")*+[-=+@＝＋－＠])')


def download_headers(name: str, extension: str) -> dict[str, str]:
    file_name = f"{slugify(name, allow_unicode=True)[:60] or 'questhall'}.{extension}"
    disposition = content_disposition_header(as_attachment=True, filename=file_name) or ""
    return {"Content-Disposition": disposition, "Cache-Control": "private, no-cache"}


def file_download(file: IO[bytes], name: str, extension: str, content_type: str) -> HttpResponseBase:
    """Send a file that has just been written, and close it."""
    size = file.tell()
    file.seek(0)
    if size > MOST_IN_MEMORY:
        response: HttpResponseBase = FileResponse(file)
    else:
        with file:
            response = HttpResponse(file.read())
    for header, value in {"Content-Type": content_type, **download_headers(name, extension)}.items():
        response[header] = value
    return response


class Download(HttpResponse):
    media_type, extension = TEXT, "txt"

    def __init__(self, name: str, content: str) -> None:
        headers = download_headers(name, self.extension)
        super().__init__(content, content_type=f"{self.media_type}; charset=utf-8", headers=headers)


class JsonDownload(Download):
    media_type, extension = JSON, "json"

    def __init__(self, name: str, document: Any, indent: int | None = 2) -> None:
        """Keys are sorted, as PostgreSQL keeps no order and the same data must give the same file."""
        text = json.dumps(to_jsonable_python(document), ensure_ascii=False, indent=indent, sort_keys=True)
        super().__init__(name, f"{text}\n")


class CsvDownload(Download):
    media_type, extension = CSV, "csv"

    def __init__(self, name: str, header: Sequence[str], rows: Iterable[Sequence[str | int]]) -> None:
        # Without the byte-order mark, Excel misreads every accented letter.
        text = io.StringIO("\ufeff")
        text.seek(0, io.SEEK_END)
        csv.writer(text).writerows([header, *([_inert(cell) for cell in row] for row in rows)])
        super().__init__(name, text.getvalue())


def _inert(cell: str | int) -> str | int:
    """A leading apostrophe tells a spreadsheet that the cell is text."""
    return FORMULA_START.sub("'", cell) if isinstance(cell, str) else cell
