"""Asks the database's full-text index which of the things that a member may see have some tokens."""

from collections.abc import Iterator, Sequence
from typing import Any
from uuid import UUID

from django.db import connection
from django.db.models.expressions import RawSQL

from campaigns.access import Access
from campaigns.links.sight import Typed, visible_rows
from campaigns.search.indexing import scope_of
from campaigns.search.tokens import Match

# Each gives its matches newest first, so that only as many are checked for who may see them as it takes to fill a page.
SQLITE = """
    SELECT entry.id, entry.target_type, entry.target
    FROM fts_searchentry CROSS JOIN campaigns_searchentry entry ON entry.id = fts_searchentry.rowid
    WHERE fts_searchentry MATCH %s AND {allowed} ORDER BY fts_searchentry.rowid DESC LIMIT %s
"""
# The planner can only guess how rare a token is. `+ 0` and `OFFSET 0` keep it from walking every entry in order.
POSTGRESQL = """
    SELECT entry.id, entry.target_type, entry.target
    FROM (
        SELECT id + 0 AS id, target_type, target FROM campaigns_searchentry
        WHERE vector @@ %s::tsquery ORDER BY 1 DESC OFFSET 0
    ) entry
    WHERE {allowed} ORDER BY entry.id DESC LIMIT %s
"""

Condition = tuple[str, list[Any]]


def ranked(access: Access, kinds: Sequence[str], matches: Sequence[Match], most: int) -> Iterator[list[Typed]]:
    """Yield the newest things that fit each match, up to `most` of them. The last match must take in all the others."""
    allowed = _visible(access, kinds)
    widest = _entries(access, matches[-1], allowed, most) if kinds else {}
    if len(widest) < most:
        # These are all that there are, so it only remains to sort them.
        allowed = f"entry.id IN ({', '.join(map(str, widest))})", []
    seen: set[int] = set()
    for match in matches:
        if len(seen) >= len(widest):
            found = {}
        else:
            found = widest if match is matches[-1] else _entries(access, match, allowed, most)
        yield [thing for key, thing in found.items() if key not in seen]
        seen.update(found)


def _visible(access: Access, kinds: Sequence[str]) -> Condition:
    cases, values = [], []
    for kind in kinds:
        rows = visible_rows(access, kind).filter(pk=RawSQL("entry.target", ())).order_by().values("pk")
        sql, parameters = rows.query.sql_with_params()
        cases.append(f"WHEN %s THEN EXISTS ({sql})")
        values += [kind, *parameters]
    return f"CASE entry.target_type {' '.join(cases)} END", values


def _entries(access: Access, match: Match, allowed: Condition, most: int) -> dict[int, Typed]:
    scope = scope_of(access.campaign.pk)
    # A token has no ASCII but letters and digits, so quotes are enough to keep it from being read as an operator.
    if connection.vendor == "sqlite":
        sql, quote, prefix, either, both = SQLITE, '"', "*", " OR ", " AND "
    else:
        sql, quote, prefix, either, both = POSTGRESQL, "'", ":*", " | ", " & "
    choices = (
        either.join(f"{quote}{scope}{token.text}{quote}{prefix if token.is_prefix else ''}" for token in tokens)
        for tokens in match
    )
    with connection.cursor() as cursor:
        cursor.execute(sql.format(allowed=allowed[0]), [both.join(f"({each})" for each in choices), *allowed[1], most])
        return {key: (kind, UUID(str(target))) for key, kind, target in cursor.fetchall()}
