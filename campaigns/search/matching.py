"""Asks the database's full-text index which of the things that a member may see have some tokens."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.db import connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from campaigns.access import Access
from campaigns.links.sight import Typed, visible_rows
from campaigns.links.texts import MODELS
from campaigns.models import Campaign
from campaigns.search.indexing import scope_of
from campaigns.search.tokens import Match
from questhall.accounts.models import User
from sheets.models import Seat

# Each gives its matches newest first, so that only as many are checked for who may see them as it takes to fill a page.
SQLITE = """
    SELECT entry.id, entry.target_type, entry.target
    FROM fts_searchentry CROSS JOIN campaigns_searchentry entry ON entry.id = fts_searchentry.rowid
    WHERE fts_searchentry MATCH %s AND {allowed} ORDER BY fts_searchentry.rowid DESC LIMIT %s
"""
# The planner overlooks what it costs to unpack a long vector, and would often read them all. `(SELECT …)` hides how
# common the tokens are, and `+ 0` that the ids have an index, so that it always uses the full-text one.
POSTGRESQL = """
    SELECT entry.id, entry.target_type, entry.target
    FROM (
        SELECT id + 0 AS id, target_type, target FROM campaigns_searchentry
        WHERE vector @@ (SELECT %s::tsquery) ORDER BY 1 DESC OFFSET 0
    ) entry
    WHERE {allowed} ORDER BY entry.id DESC LIMIT %s
"""

CONDITIONS_CACHED = 512

Condition = tuple[str, Sequence[Any]]


def ranked(access: Access, kinds: Sequence[str], matches: Sequence[Match], most: int) -> Iterator[list[Typed]]:
    """Yield the newest things that fit each match, up to `most` of them. The last match must take in all the others."""
    allowed = _any_visible(access, kinds)
    widest = _entries(access, matches[-1], allowed, most) if kinds else {}
    if len(widest) < most:
        # These are all that there are, so it only remains to sort them.
        allowed = f"entry.id IN ({', '.join(map(str, widest))})", []
    seen: set[int] = set()
    for match in matches[:-1]:
        found = _entries(access, match, allowed, most) if len(seen) < len(widest) else {}
        seen.update(found)
        yield list(found.values())
    yield list(widest.values())


def still_visible(access: Access, kind: str, keys: Sequence[UUID]) -> QuerySet[Any]:
    """Load what was found. It is checked again, as it may have been hidden and then rewritten meanwhile."""
    sql, values = _visible(access.campaign.pk, access.user.pk, access.is_gm, kind)
    entries = (
        f"SELECT entry.target FROM campaigns_searchentry entry WHERE entry.target IN ({', '.join(['%s'] * len(keys))})"
    )
    return MODELS[kind]._base_manager.filter(
        pk__in=RawSQL(f"{entries} AND {sql}", [*(key.hex for key in keys), *values])
    )


def _any_visible(access: Access, kinds: Sequence[str]) -> Condition:
    cases = {kind: _visible(access.campaign.pk, access.user.pk, access.is_gm, kind) for kind in kinds}
    sql = " ".join(f"WHEN '{kind}' THEN {sql}" for kind, (sql, _) in cases.items())
    return f"CASE entry.target_type {sql} END", [value for _, values in cases.values() for value in values]


@lru_cache(CONDITIONS_CACHED)
def _visible(campaign_id: UUID, user_id: UUID, is_gm: bool, kind: str) -> Condition:
    """Building this SQL takes Django longer than all the rest of a search, and a search is made at every few keys."""
    seat = Seat(user_id=user_id, role=Seat.Role.GM if is_gm else Seat.Role.PLAYER)
    access = Access(User(pk=user_id), Campaign(pk=campaign_id, id=campaign_id), seat)
    rows = visible_rows(access, kind).filter(pk=RawSQL("entry.target", ())).order_by().values("pk")
    sql, values = rows.query.sql_with_params()
    # Given `EXISTS`, PostgreSQL may list every post that is in sight instead of looking up a few.
    return f"({sql} LIMIT 1) IS NOT NULL", values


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
