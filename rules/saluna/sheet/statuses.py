"""The statuses and conditions on a character, and what they do to the numbers."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.character import ActiveStatus, Play
from rules.play.statuses import active_statuses
from rules.saluna.catalog.effects import Status
from rules.saluna.catalog.types import SalunaCatalog, SalunaHouseRules
from rules.saluna.sheet.origins import CHECKED
from rules.sheet import Part, Sheet, Stat
from rules.wording import times

BREAK_COUNTERS = "Break counters"
# The total that each perimeter is usually rolled for.
USUAL_TOTALS = {"power": "attack_bonus", "toughness": "defense_bonus", "mind": "magic_bonus"}


class State(NamedTuple):
    status: Status
    levels: int = 1
    perimeter: str | None = None


def in_force(actives: Iterable[ActiveStatus], catalog: SalunaCatalog) -> list[State]:
    """Each once, at its highest level, with those that it brings. A Vaccine leaves only the conditions."""
    found: dict[tuple[str, str | None], State] = {}
    for active in actives:
        status = catalog.conditions.get(active.status) or catalog.statuses.get(active.status)
        if status is None or active.rounds == 0:
            continue
        state = State(status, min(active.levels, status.most_levels), active.choice if status.breaks else None)
        if state.levels >= found.get((status.key, state.perimeter), state).levels:
            found[status.key, state.perimeter] = state
        for key in status.brings:
            found.setdefault((key, None), State(catalog.statuses[key]))
    warded = any(state.status.wards_statuses for state in found.values())
    return [state for state in found.values() if not warded or state.status.key in catalog.conditions]


def checked_states(sheet: Sheet, play: Play, catalog: SalunaCatalog) -> list[State]:
    return in_force((active for active, _ in active_statuses(sheet, play, catalog.states())), catalog)


def lend_slots(sheet: Sheet, states: Sequence[State]) -> None:
    """The one change made before the build is checked, as a slot that nothing may fill is no slot."""
    for status, levels, _ in states:
        if (slots := status.changes.get("equipment_slots", 0)) > 0:
            sheet.stats["equipment_slots"].add(status.name, slots * levels)


def apply_states(sheet: Sheet, states: Sequence[State], house: SalunaHouseRules) -> None:
    for status, levels, perimeter in states:
        for key, change in status.changes.items():
            if key != "equipment_slots":
                sheet.stats[key].add(times(status.name, levels), change * levels)
        for total, bonus in status.grants.items():
            sheet.stats[total].add(status.name, bonus)
        if status.breaks:
            _break(sheet, perimeter, levels)
        if status.blinds:
            sheet.stats["miss"] = Stat("Attacks missed", unit="%").add(status.name, house.blind_miss_percent, "default")
        if status.evades_percent:
            sheet.stats["evasion"] = Stat("Attacks evaded", unit="%").add(status.name, status.evades_percent)
    sheet.stats["speed"].become("Penalties stop at 1", max(sheet["speed"], 1))
    for state in states:
        for key, value in state.status.sets.items():
            sheet.stats[key].become(state.status.name, value)
    for state in states:
        if "mind" in state.status.prevents:
            sheet.stats["mind"].become(state.status.name, 0)


def _break(sheet: Sheet, perimeter: str | None, counters: int) -> None:
    if perimeter not in CHECKED:
        sheet.note("missing_choice", "play.statuses", "Choose the perimeter that is broken.")
        return
    for total in filter(None, (f"{perimeter}_check", USUAL_TOTALS.get(perimeter))):
        sheet.stats[total].include([Part(BREAK_COUNTERS, -counters)])
