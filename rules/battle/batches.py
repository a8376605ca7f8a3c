"""A forecast's work, cut into batches that another process can do. Nothing here needs Django."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from time import thread_time
from typing import NamedTuple, Self

from rules.battle.balancing import Search
from rules.battle.battle import Battle
from rules.battle.forecast import Forecast, Tally
from rules.battle.packing import packed, unpacked
from rules.checkpoints import TooMuchWork, time_limit
from rules.dice import roll_die


@dataclass(frozen=True)
class Matchup:
    """A battle, packed to travel. Two are equal when the same fight would be fought."""

    digest: str
    packed: bytes = field(compare=False)

    @classmethod
    def of(cls, digest: str, battle: Battle) -> Self:
        return cls(digest, packed(battle))


class Allowance(NamedTuple):
    seconds: float
    """No new fight starts after this much CPU time."""
    most_seconds: float
    """A fight that is still going after this much is given up."""


def forecast_batch(matchup: Matchup, seed: int, tally: Tally, parts: int, allowance: Allowance) -> Tally:
    """Add to the tally of one of a forecast's equal parts."""
    forecast = Forecast(_unpacked(matchup))

    def fight_once() -> bool:
        forecast.fight(seed, tally)
        return not tally.completes(parts)

    if not tally.completes(parts):
        _repeat(fight_once, allowance)
    return tally


def search_batch(matchup: Matchup, seed: int, search: Search, copies: Sequence[str], allowance: Allowance) -> Search:
    """Go on with a search. `copies` are the foe's, in the order to keep them; further ones are like the last."""
    battle = _unpacked(matchup)

    @cache
    def forecast_with(count: int) -> Forecast:
        trial, last = battle.copy(roll_die), battle.members[copies[-1]]
        temperament = battle.state.units[copies[-1]].temperament
        for key in copies[count:]:
            trial.remove(key)
        for place in range(len(copies), count):
            trial.add(f"more-{place}", "foes", last.fighter.character, last.ruleset, temperament=temperament)
        return Forecast(trial)

    def fight_once() -> bool:
        if (count := search.next_count()) is not None:
            tally = search.tallies.get(count, Tally())
            forecast_with(count).fight(seed, tally)
            search.tallies[count] = tally
        return count is not None

    _repeat(fight_once, allowance)
    return search


def _repeat(fight_once: Callable[[], bool], allowance: Allowance) -> None:
    """Fight until the time is up or no more are wanted. Raises `TooMuchWork` if not even one fight was finished."""
    stop, fought = thread_time() + allowance.seconds, False
    try:
        with time_limit(allowance.most_seconds):
            while fight_once() and thread_time() < stop:
                fought = True
    except TooMuchWork:
        if not fought:
            raise


@lru_cache(maxsize=2)
def _unpacked(matchup: Matchup) -> Battle:
    """Later batches reuse the sheets and the tactics that earlier ones worked out, where they can."""
    return unpacked(matchup.packed)
