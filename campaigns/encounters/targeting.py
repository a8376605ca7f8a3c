"""What one combatant could do to another on a board, moving first if need be."""

from collections.abc import Mapping
from functools import cache, partial
from math import dist
from typing import NamedTuple

from campaigns.encounters import offers
from campaigns.encounters.opening import OpenEncounter
from campaigns.encounters.reading import ODDS_SECONDS, odds_in_time
from rules.battle.actions import Plan
from rules.battle.movement import approach, as_if_moved
from rules.checkpoints import time_limit
from rules.documents import Document
from rules.space.squares import Square, square_of


class Option(NamedTuple):
    action: offers.BattleAction
    odds: Document | None
    unavailable: str
    move_to: Square | None
    move_cost: str
    has_area: bool


class Bearing(NamedTuple):
    """How one combatant stands to another."""

    distance: int
    in_sight: bool
    has_cover: bool

    def is_within(self, reach: int | None) -> bool:
        return self.in_sight and (reach is None or self.distance <= reach)


def options_against(opened: OpenEncounter, unit: str, target: str, places: Mapping[int, str]) -> list[Option]:
    """List the actions that are meant for such a target, the possible first. `places` are where the unit can go."""
    battle, battlefield = opened.battle, opened.battle.battlefield()
    meant = "ally" if battlefield.are_allies(unit, target) else "foe"
    moved, bearing = cache(partial(as_if_moved, battle, unit)), bearings(opened, unit)[target]
    found, in_order = [], _straightest_first(places, battlefield.position(unit))
    for plan in offers.plans_of(opened, unit):
        if plan.aim.at not in (meant, "anyone"):
            continue
        plan, reach, to = plan.with_target(target), plan.aim.reach, None
        if not (bearing.is_within(reach) or battle.state.declared or plan.why_not()):
            to = approach(battle, target, reach, in_order)
        found.append((Plan.of(moved(to), unit, plan.intent, [target]) if to else plan, to))
    options = [
        Option(
            action=offers.action_of(opened, plan),
            odds=None,
            unavailable=plan.why_not() or plan.why_not_at(target),
            move_to=square_of(to) if to else None,
            move_cost=places[to] if to else "",
            has_area=plan.area() is not None,
        )
        for plan, to in found
    ]
    if opened.knows(target):
        with time_limit(ODDS_SECONDS):
            odds = [odds_in_time(plan, target) for plan, _ in found]
        options = [option._replace(odds=each) for option, each in zip(options, odds, strict=True)]
    return sorted(options, key=lambda each: (bool(each.unavailable), each.action.at != meant))


def bearings(opened: OpenEncounter, unit: str) -> dict[str, Bearing]:
    battlefield = opened.battle.battlefield()
    has_cover = bool(opened.battle.rules.cover_effect)
    return {
        key: Bearing(
            battlefield.distance(unit, key), battlefield.sees(unit, key), has_cover and battlefield.has_cover(key, unit)
        )
        for key in opened.battle.state.units
        if key != unit and opened.sees(key)
    }


def _straightest_first(places: Mapping[int, str], start: int) -> dict[int, int]:
    """Of squares that cost the same, a player expects the one straight ahead."""
    ranks = {cost: rank for rank, cost in enumerate(dict.fromkeys(places.values()))}
    ranked = sorted((ranks[cost], dist(square_of(start), square_of(each)), each) for each, cost in places.items())
    return {each: rank for rank, _, each in ranked}
