"""Finds how many of one foe give the party a chosen chance of winning, on the view that more are never easier."""

from collections.abc import Mapping

from rules.battle.forecast import Tally

LEAST_FIGHTS, ENOUGH_FIGHTS = 8, 120
"""A count is fought until its margin tells it from the chance that is wanted, within these bounds."""
LEAST_FIGHTS_AT_THE_END = 40
MOST_TURNS = 40_000


def next_count(tallies: Mapping[int, Tally], wanted: float, first: int, counts: range) -> int | None:
    """Choose the count to fight once more, starting from `first`. None means that the search is over."""
    if sum(tally.turns for tally in tallies.values()) >= MOST_TURNS:
        return None
    if not tallies:
        return first
    if unclear := [count for count, tally in sorted(tallies.items()) if not _is_clear(tally, wanted)]:
        return unclear[0]
    too_hard = min((count for count, tally in tallies.items() if tally.chance < wanted), default=counts.stop)
    too_easy = max((count for count in tallies if count < too_hard), default=counts.start - 1)
    if too_hard - too_easy > 1:
        # Large fights are slow, so the count grows by half at most.
        return (
            min((too_easy + too_hard) // 2, too_easy * 3 // 2 + 1)
            if too_easy in tallies
            else too_hard // 2 or counts.start
        )
    finalists = [count for count in (too_easy, too_hard) if count in tallies]
    return next((count for count in finalists if tallies[count].fights < LEAST_FIGHTS_AT_THE_END), None)


def closest(tallies: Mapping[int, Tally], wanted: float) -> int:
    """Pick the count whose chance is nearest. Of equals, it is the one next to the other side of `wanted`."""

    def distance(count: int) -> tuple[float, int]:
        chance = tallies[count].chance
        return abs(chance - wanted), -count if chance >= wanted else count

    return min(tallies, key=distance)


def _is_clear(tally: Tally, wanted: float) -> bool:
    low, high = tally.interval()
    return tally.fights >= ENOUGH_FIGHTS or (tally.fights >= LEAST_FIGHTS and not low <= wanted <= high)
