"""`/sheet` and `/hp`."""

from collections.abc import Iterable
from dataclasses import replace

from questhall.discord.commands.callers import Caller
from questhall.discord.commands.choosing import Candidate, Suggestions, character_meant, meant, suggested
from questhall.discord.commands.reports import report_embed
from questhall.discord.responses import said
from questhall.http.discord import embed, escaped
from rules.documents import Document
from rules.sheet import Pool
from rules.wording import number
from sheets.characters.loading import OpenCharacter
from sheets.play.operations import change_pool
from sheets.roles import Role


def sheet(caller: Caller, character: str = "", share: bool = False) -> Document:
    opened = replace(caller.open(character_meant(caller, character)), role=Role.PLAYER)
    profile = opened.game.profile(opened.seen, opened.ruleset, opened.sheet)
    pools = _main_pools(opened)
    statuses = map(opened.playbook.status_title, opened.seen.play.statuses.values())
    fields = [
        *((pool.label, _level(pool)) for pool in pools),
        *((stat.label, str(stat)) for stat in profile.figures if all(stat is not pool.maximum for pool in pools)),
        ("Statuses", ", ".join(statuses)),
        ("Money", opened.playbook.money(opened.money)),
        *profile.lines,
    ]
    card = embed(
        escaped(opened.row.name),
        escaped(profile.headline),
        url=caller.address("sheet", opened.row.pk),
        fields=[(escaped(name), escaped(value)) for name, value in fields],
        footer=f"{opened.game.name} · {opened.table.name}" if opened.table else opened.game.name,
    )
    return said(embeds=[card], private=not share)


def hp(caller: Caller, amount: str = "", pool: str = "", character: str = "", private: bool = False) -> Document:
    opened = caller.open(character_meant(caller, character))
    key = meant(pool, "pool", _pools(opened)) if pool else opened.playbook.health
    if not amount:
        shown = [opened.sheet.pools[key]] if pool else _main_pools(opened)
        return said(f"**{escaped(opened.row.name)}**: {escaped(_levels(shown))}", private=True)
    receipt = caller.call(change_pool, form={"pool": key, "amount": amount}, character_id=opened.row.pk)
    after = receipt.character.sheet.pools
    card = report_embed(opened.row.name, receipt.report, footer=_levels([after[key]] if key in after else []))
    return said(embeds=[card], private=private)


def suggest_pools(caller: Caller, typed: str) -> Suggestions:
    return suggested(_pools(caller.open(character_meant(caller, caller.typed("character")))), typed)


def _pools(opened: OpenCharacter) -> list[Candidate[str]]:
    return [Candidate(key, pool.label, _level(pool), key) for key, pool in opened.sheet.pools.items()]


def _main_pools(opened: OpenCharacter) -> list[Pool]:
    return [pool for key, pool in opened.sheet.pools.items() if "." not in key]


def _level(pool: Pool) -> str:
    return f"{number(pool.current)} / {number(pool.maximum.value)}"


def _levels(pools: Iterable[Pool]) -> str:
    return " · ".join(f"{pool.label} {_level(pool)}" for pool in pools)
