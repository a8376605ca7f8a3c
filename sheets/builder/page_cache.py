"""Keeps a sheet's HTML as it first opens, for whoever opens it again unchanged."""

import sys
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple
from uuid import uuid4

from django.db import connection
from django.http import HttpRequest
from markupsafe import Markup

from questhall.http.memory_cache import MemoryCache, digest
from sheets.builder.sheet_page import DEFAULT_VIEW, SheetPage
from sheets.builder.unchanged import Unchanged
from sheets.characters.contents import rules_at, stamp
from sheets.history.tab import HistoryTab


class _Drawn(NamedTuple):
    html: str
    new_ids: tuple[str, ...]


_DRAWN = MemoryCache[_Drawn](6, lambda drawn: sys.getsizeof(drawn.html))


class PageCache:
    def __init__(self, page: SheetPage, history: HistoryTab, unchanged: Unchanged) -> None:
        self.page, self.history, self.unchanged = page, history, unchanged

    def around(self, request: HttpRequest, caller: Callable[[], str]) -> Markup:
        """Give the HTML of a `{% call %}` block, from memory if it can."""
        if self.page.view != DEFAULT_VIEW or self.page.fight:
            return Markup(caller())
        key = self._key(request)
        if drawn := _DRAWN.get(key):
            return Markup(_with_other_ids(drawn))
        queries: list[str] = []

        def note(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
            queries.append(sql)
            return execute(sql, *rest)

        with connection.execute_wrapper(note):
            html = caller()
        # A game's own templates may show more than the key holds, but only by asking the database.
        if not queries:
            _DRAWN.set(key, _Drawn(str(html), tuple(self.unchanged.new_ids)))
        return Markup(html)

    def _key(self, request: HttpRequest) -> Hashable:
        opened = self.page.stored
        row, table, undone_next = opened.row, opened.table, self.history.undone_next
        return (
            (row.pk, stamp(row), row.share_token),
            table and (table.pk, table.name, table.respec, table.in_session, table.in_encounter, table.archived),
            digest(rules_at(table, row.kept_homebrew)),
            (opened.user.pk, opened.role, request.META.get("CSRF_COOKIE")),
            undone_next and undone_next.version,
        )


def _with_other_ids(drawn: _Drawn) -> str:
    """Two pages that shared an id would add one entry between them, or make one copy."""
    html = drawn.html
    for used in drawn.new_ids:
        # An entry's id has the form of a UUID's first eight digits.
        html = html.replace(used, str(uuid4())[: len(used)])
    return html
