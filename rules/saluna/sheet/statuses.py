"""Which statuses and conditions are in force, and the modifiers that they bring.

Book: Status Effects.
"""

from collections.abc import Collection, Iterable
from typing import NamedTuple, get_args

from rules.character import ActiveStatus, Play
from rules.modifiers import Modifiers, Source
from rules.play.statuses import active_statuses
from rules.saluna.catalog.effects import Status
from rules.saluna.catalog.modifiers import EveryTotal, SalunaModifier
from rules.saluna.catalog.types import SalunaCatalog
from rules.sheet import Sheet
from rules.wording import times

# Book: Perimeter Break.
BREAK_COUNTER: dict[str | None, SalunaModifier] = {
    key.removesuffix("_totals"): SalunaModifier(stat=key, value=-1) for key in get_args(EveryTotal)
}


class StatusInForce(NamedTuple):
    status: Status
    levels: int = 1
    perimeter: str | None = None
    """The perimeter that break counters are on."""


def in_force(
    actives: Iterable[ActiveStatus], catalog: SalunaCatalog, lasting: Iterable[Source], when: Collection[str]
) -> list[StatusInForce]:
    """List each once, at its highest level, with those that it brings.

    If a condition or one of the `lasting` sources forbids statuses, only the conditions are left.
    """
    found: dict[tuple[str, str | None], StatusInForce] = {}
    for active in actives:
        status = catalog.conditions.get(active.status) or catalog.statuses.get(active.status)
        if status is None or active.rounds == 0:
            continue
        held = StatusInForce(status, min(active.levels, status.most_levels), active.choice if status.breaks else None)
        if held.levels >= found.get((status.key, held.perimeter), held).levels:
            found[status.key, held.perimeter] = held
        for key in status.brings:
            found.setdefault((key, None), StatusInForce(catalog.statuses[key]))
    conditions = [each for each in found.values() if each.status.key in catalog.conditions]
    if len(conditions) < len(found) and Modifiers([*lasting, *status_sources(conditions)]).forbidden_by(
        "statuses", when
    ):
        return conditions
    return list(found.values())


def checked_statuses(
    sheet: Sheet, play: Play, catalog: SalunaCatalog, lasting: Iterable[Source], when: Collection[str]
) -> list[StatusInForce]:
    if not play.statuses:
        return []
    actives = (active for active, _ in active_statuses(sheet, play, catalog.all_statuses()))
    return in_force(actives, catalog, lasting, when)


def status_sources(statuses: Iterable[StatusInForce]) -> list[Source]:
    sources = []
    for status, levels, perimeter in statuses:
        if status.modifiers:
            sources.append(Source(times(status.name, levels), status.modifiers, levels))
        if perimeter in BREAK_COUNTER:
            sources.append(Source("Break counters", [BREAK_COUNTER[perimeter]], levels))
    return sources


def check_break_counters(sheet: Sheet, statuses: Iterable[StatusInForce]) -> None:
    for status, _, perimeter in statuses:
        if status.breaks and perimeter not in BREAK_COUNTER:
            sheet.note("missing_choice", "play.statuses", "Choose the perimeter that is broken.")
