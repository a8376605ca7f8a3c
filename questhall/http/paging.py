"""Lists in replies: `{"results": [...], "next": url-or-null}`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.core.exceptions import ValidationError
from django.db.models import Model, QuerySet
from rest_framework import exceptions
from rest_framework.pagination import CursorPagination
from rest_framework.request import Request

from questhall.http.errors import BadInput

PAGE_SIZE = 50

Row = TypeVar("Row", bound=Model)
T = TypeVar("T")


@dataclass(frozen=True)
class Listing(Generic[T]):
    """A list that may be long. `show` takes a page of rows, so that it can load what they need at once."""

    rows: QuerySet[Any]
    ordering: str
    show: Callable[[Sequence[Any]], list[T]]

    def part(self, start: int = 0, stop: int | None = None) -> list[T]:
        return self.show(list(self.rows.order_by(self.ordering)[start:stop]))


def page_of(request: Request, rows: QuerySet[Row], ordering: str) -> tuple[list[Row], str | None]:
    paginator = CursorPagination()
    paginator.page_size, paginator.ordering = PAGE_SIZE, ordering
    try:
        page = paginator.paginate_queryset(rows, request) or []
    except (exceptions.NotFound, ValidationError, ValueError):
        raise BadInput("The cursor isn't one that this list gave.", field="cursor") from None
    return list(page), paginator.get_next_link()
