"""Finding, giving and ending statuses. One with 0 rounds left is over, so nothing here finds it."""

from collections.abc import Mapping
from typing import Any, cast

from rules.character import ActiveStatus, Until
from rules.fields import MAX_COUNT, MAX_NUMBER, in_order, next_order, unused_key
from rules.play.actors import Actor, Combatant, Scene
from rules.soluna.character import SolunaStatus
from rules.soluna.house_rules import SolunaRules
from rules.soluna.sheet.statuses import HIDING

Bearer = Actor[Any] | Combatant[Any]


def statuses_of(who: Bearer) -> list[SolunaStatus]:
    stored: Mapping[str, ActiveStatus] = who.statuses if isinstance(who, Actor) else who.character.play.statuses
    return [cast(SolunaStatus, active) for _, active in in_order(stored) if active.rounds != 0]


def status_of(who: Bearer, *keys: str) -> SolunaStatus | None:
    return next((active for active in statuses_of(who) if active.status in keys), None)


def give_status(
    bearer: Actor[Any],
    key: str,
    rounds: int | None = None,
    *,
    levels: int = 1,
    choice: str | None = None,
    until: Until | None = None,
    other: str | None = None,
    challenge: int | None = None,
    seconds: int | None = None,
) -> None:
    """Give a status in place of any that is the same. One hides from each onlooker separately."""

    def is_same(active: ActiveStatus) -> bool:
        same_onlooker = key != HIDING or cast(SolunaStatus, active).other == other
        return (active.status, active.choice) == (key, choice) and same_onlooker

    order = next_order(bearer.statuses)
    bearer.end_statuses(is_same)
    bearer.statuses[unused_key(key, bearer.statuses)] = SolunaStatus(
        status=key,
        rounds=rounds,
        levels=min(levels, MAX_COUNT),
        choice=choice,
        order=order,
        until=until,
        other=other,
        challenge=None if challenge is None else max(min(challenge, MAX_NUMBER), -MAX_NUMBER),
        seconds=None if seconds is None else min(seconds, MAX_NUMBER),
    )


def whose(scene: Scene, bearer: Actor[Any]) -> str:
    """Begin a line about someone other than the actor with their name."""
    return "" if bearer is scene.actor else f"{bearer.character.name}: "


def inflict(scene: Scene, bearer: Actor[Any], key: str, rules: SolunaRules) -> None:
    """Give a status that lasts until it is ended, and say so. One with levels gains a level."""
    status, active = rules.catalog.statuses.get(key), status_of(bearer, key)
    if status is None or (active and active.rounds is None and not status.has_levels):
        return
    choice = next(iter(rules.catalog.perimeters)) if status.takes_a_perimeter else None
    levels = active.levels + 1 if active and status.has_levels and active.choice == choice else 1
    give_status(bearer, key, levels=levels, choice=choice)
    scene.say(f"{whose(scene, bearer)}{status.name}.")


def end_status(scene: Scene, bearer: Actor[Any], rules: SolunaRules, *keys: str | None) -> None:
    ended = bearer.end_statuses(lambda active: active.status in keys)
    for key in dict.fromkeys(active.status for active in ended if active.rounds != 0):
        scene.say(f"{whose(scene, bearer)}{rules.catalog.statuses[key].name} ends.")


def end_with(scene: Scene, bearer: Actor[Any], cause: str, rules: SolunaRules) -> None:
    """End the statuses that damage, moving, a rest or the battle's end puts an end to."""
    end_status(scene, bearer, rules, *(key for key, each in rules.catalog.statuses.items() if cause in each.ends_with))
