"""A grapple is a pair of statuses that name each other. Both run out at the end of the grappler's next turn."""

from typing import Any

from rules.battle.battlefield import Battlefield
from rules.modifiers import Modifiers
from rules.play.actors import Actor, Scene
from rules.soluna.combat.fighter import Fighter
from rules.soluna.combat.statuses import Bearer, end_status, give_status, status_of, statuses_of
from rules.soluna.house_rules import SolunaRules
from rules.soluna.sheet.statuses import GRAPPLED, GRAPPLING, status_sources


def captive_of(who: Bearer) -> str | None:
    grappling = status_of(who, GRAPPLING)
    return grappling.other if grappling else None


def captor_of(who: Bearer) -> str | None:
    grappled = status_of(who, GRAPPLED)
    return grappled.other if grappled else None


def has_kept_hold(who: Bearer) -> bool:
    """Tell whether the grapple was made or renewed in the turn under way."""
    grappling = status_of(who, GRAPPLING)
    return bool(grappling and grappling.until and grappling.until.under_way)


def is_helping(who: Bearer) -> bool:
    """Only the main grappler has a roll on record."""
    grappling = status_of(who, GRAPPLING)
    return bool(grappling and grappling.challenge is None)


def why_no_option(grappler: Bearer) -> str:
    """Say why someone with a captive can't yet move, attack or bind them."""
    if is_helping(grappler):
        return "You are only helping to hold them."
    if not has_kept_hold(grappler):
        return "Roll Grapple first, to keep your hold."
    return "You can move, attack or bind them only once a turn." if _has_taken_option(grappler) else ""


def _has_taken_option(grappler: Bearer) -> bool:
    grappling = status_of(grappler, GRAPPLING)
    return bool(grappling and grappling.option_taken and has_kept_hold(grappler))


# Book: Grappling.
def take_option(grappler: Actor[Any]) -> None:
    """Use up this turn's one option, if they have a captive."""
    for key, active in grappler.statuses.items():
        if active.status == GRAPPLING:
            grappler.statuses[key] = active.model_copy(update={"option_taken": True})


def helpers_of(captive: str, grappler: str, battlefield: Battlefield) -> list[str]:
    others = (key for key in battlefield.state.units if key != grappler)
    return [key for key in others if captive_of(_as_it_stands(key, battlefield)) == captive]


# Book: Grappling.
def take_hold(scene: Scene, captive: Actor[Any], total: int | None) -> None:
    """Make or renew the actor's grapple. With no total, they only help."""
    until = scene.until(scene.actor, "end")
    if until is None:
        give_status(captive, GRAPPLED, challenge=total)
        return
    had_option = _has_taken_option(scene.actor)
    give_status(scene.actor, GRAPPLING, 1, until=until, other=captive.id, challenge=total)
    if had_option:
        take_option(scene.actor)
    if total is not None:
        give_status(captive, GRAPPLED, 1, until=until, other=scene.actor.id, challenge=total)


# Ruling: losing-hold.
def part_grapples(scene: Scene, start: int, rules: SolunaRules) -> None:
    """End each hold that the actor's move from `start` has drawn farther apart, and out of the grappler's reach."""
    battlefield, mover = scene.battlefield, scene.actor.id
    assert battlefield
    for key in battlefield.state.units:
        grappler = _as_it_stands(key, battlefield)
        captive = captive_of(grappler)
        if captive is None or captive not in battlefield or mover not in (key, captive):
            continue
        before = battlefield.grid.distance(start, battlefield.position(captive if mover == key else key))
        if battlefield.distance(key, captive) > max(before, Fighter.of(grappler, rules).grappling_reach):
            end_status(scene, battlefield.actor(key), rules, GRAPPLING)


# Ruling: losing-hold.
def settle_grapples(scene: Scene, rules: SolunaRules) -> None:
    """End each half of a grapple that can no longer stand, whatever came between the two."""
    battlefield = scene.battlefield
    if battlefield is None:
        return

    def holds(key: str) -> bool:
        grappler = _as_it_stands(key, battlefield)
        captive = captive_of(grappler)
        if captive is None or key not in battlefield or captive not in battlefield:
            return False
        captor = captor_of(_as_it_stands(captive, battlefield))
        reach = Fighter.of(grappler, rules).grappling_reach if rules.house.enforces_turns else battlefield.length
        return (
            (captor is not None if is_helping(grappler) else captor == key)
            and battlefield.is_standing(key)
            and battlefield.distance(key, captive) <= reach
            and battlefield.sees(key, captive)
            and not Modifiers(status_sources(statuses_of(grappler), rules.catalog)).forbidden_by("holding")
        )

    for key in battlefield.state.units:
        captor = captor_of(_as_it_stands(key, battlefield))
        if captor and not (captor in battlefield and holds(captor) and _holds_only(captor, key, battlefield)):
            end_status(scene, battlefield.actor(key), rules, GRAPPLED)
    for key in battlefield.state.units:
        if captive_of(_as_it_stands(key, battlefield)) and not holds(key):
            end_status(scene, battlefield.actor(key), rules, GRAPPLING)


def _holds_only(grappler: str, captive: str, battlefield: Battlefield) -> bool:
    return captive_of(_as_it_stands(grappler, battlefield)) == captive


def _as_it_stands(key: str, battlefield: Battlefield) -> Bearer:
    """Look at someone without making them a part of the action."""
    return battlefield.actors.get(key) or battlefield.combatant(key)
