"""The little that lists show of a character's sheet. A worker keeps far more of these than of whole sheets."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from questhall.accounts.models import User
from questhall.http.memory_cache import MemoryCache, digest
from sheets.characters.contents import rules_at, stamp
from sheets.characters.loading import OpenCharacter
from sheets.characters.tables import open_all
from sheets.models import Character, Table
from sheets.roles import Role

STAMP = ("pk", "table", "owner", "version", "updated_at")
"""The columns that say whether a glance that is kept still holds."""
LEAST_BYTES = 1500


class Glance(NamedTuple):
    headline: str
    level: int | None
    exp: int
    health: int
    full_health: int
    money: int
    problems: int
    statuses: list[str]
    unspent: list[str]
    budgets: list[int | None]
    """The totals of the game's main budgets."""


_GLANCES = MemoryCache[Glance](4, lambda glance: LEAST_BYTES + len(repr(glance)))


def glances(user: User, role: Role, tables: Iterable[Table], rows: Sequence[Any]) -> dict[UUID, Glance]:
    """Glance at rows that have the columns of `STAMP`. One that has gone since is left out.

    A sheet can show its owner what is private, so the owner's glance is kept apart from everyone else's.
    """
    at = {row.table for row in rows}
    rules = {table.pk: digest(rules_at(table, {})) for table in tables if table.pk in at}
    found, missing = {}, []
    for row in rows:
        if kept := _GLANCES.get((row.pk, stamp(row), rules[row.table], row.owner == user.pk)):
            found[row.pk] = kept
        else:
            missing.append(row.pk)
    for opened in open_all(user, role, Character.objects.filter(pk__in=missing, table__in=at)) if missing else ():
        found[opened.row.pk] = glance = _glance(opened)
        _GLANCES.set((opened.row.pk, stamp(opened.row), digest(rules_at(opened.table, {})), opened.role.owns), glance)
    return found


def _glance(opened: OpenCharacter) -> Glance:
    sheet, game = opened.sheet, opened.game
    health = sheet.pools[opened.playbook.health]
    return Glance(
        headline=sheet.headline,
        level=sheet["level"] if "level" in sheet.stats else None,
        exp=opened.row.build["exp"],
        health=health.current,
        full_health=health.maximum.value,
        money=opened.money,
        problems=len(sheet.problems),
        statuses=[opened.playbook.status_title(active) for active in opened.seen.play.statuses.values()],
        unspent=game.unspent(sheet),
        budgets=[each.total if each else None for each in map(sheet.budgets.get, game.main_budgets)],
    )
