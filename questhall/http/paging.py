"""Lists in replies: `{"results": [...], "next": url-or-null}`."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.db.models import Model, QuerySet
from rest_framework import exceptions
from rest_framework.pagination import CursorPagination
from rest_framework.request import Request
from rest_framework.response import Response

from questhall.http.errors import BadInput

PAGE_SIZE = 50

Row = TypeVar("Row", bound=Model)


def paged(request: Request, rows: QuerySet[Row], ordering: str, show: Callable[[Row], Any]) -> Response:
    page, next_url = page_of(request, rows, ordering)
    return Response({"results": [show(row) for row in page], "next": next_url})


def page_of(request: Request, rows: QuerySet[Row], ordering: str) -> tuple[list[Row], str | None]:
    paginator = CursorPagination()
    paginator.page_size, paginator.ordering = PAGE_SIZE, ordering
    try:
        page = paginator.paginate_queryset(rows, request) or []
    except (exceptions.NotFound, ValidationError, ValueError):
        raise BadInput("The cursor isn't one that this list gave.", field="cursor") from None
    return list(page), paginator.get_next_link()


def unpaged(results: list[Any]) -> Response:
    return Response({"results": results, "next": None})
