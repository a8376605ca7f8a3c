"""The log as lines of JSON. They hold nothing that a user wrote or sent, as logs are copied to other services."""

import logging
from collections.abc import Iterator
from contextvars import ContextVar
from datetime import UTC, datetime
from errno import errorcode
from traceback import format_tb
from typing import Any

import psycopg
from pythonjsonlogger.json import JsonFormatter

from questhall.databases.outages import OUTAGES

# Libraries add others, such as the whole request.
EXTRAS = ("route", "method", "status", "ms", "user_id", "job", "sender", "channel", "attempt")
# Their messages quote no request.
TRUSTED_LOGGERS = ("questhall.", "uvicorn.")
# Django's own words for these are made of the address and the headers.
REWORDED = {"django.request": "The request failed.", "django.security": "The request was refused as unsafe."}

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


class Formatter(JsonFormatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {"level": record.levelname, "logger": record.name, "pid": record.process, "message": _message(record)}
        line |= {name: getattr(record, name) for name in EXTRAS if hasattr(record, name)}
        if current := request_id.get():
            line["request_id"] = current
        if record.exc_info and (error := record.exc_info[1]):
            line |= {"error": _described(error), "traceback": "\nIt came from:\n".join(_tracebacks(error))}
        time = datetime.fromtimestamp(record.created, UTC)
        return self.serialize_log_record({"time": time, **line})


def _message(record: logging.LogRecord) -> str:
    if reworded := REWORDED.get(".".join(record.name.split(".")[:2])):
        return reworded
    is_trusted = record.name.startswith(TRUSTED_LOGGERS)

    def shown(value: Any) -> Any:
        if isinstance(value, BaseException):
            return _described(value)
        return value if is_trusted or isinstance(value, int | float) else "..."

    # asyncio's later lines show objects.
    template = str(record.msg).strip() if is_trusted else str(record.msg).partition("\n")[0]
    return template % tuple(map(shown, record.args)) if record.args and isinstance(record.args, tuple) else template


def _described(error: BaseException) -> str:
    """An error's own words may quote a user's text or an address. Those about the database or the disk don't."""
    name = type(error).__name__
    # The connection pool logs psycopg's own errors, which Django hasn't wrapped.
    if isinstance(error, (*OUTAGES, psycopg.OperationalError)):
        return f"{name}: {error}".partition("\n")[0]
    if isinstance(error, OSError) and error.errno and error.errno in errorcode:
        return f"{name}: {errorcode[error.errno]}"
    return name


def _tracebacks(error: BaseException | None) -> Iterator[str]:
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        yield "".join([*format_tb(error.__traceback__), _described(error)])
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
