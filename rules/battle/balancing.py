"""Finds how many of one foe give the party a chosen chance of winning, on the view that more are never easier."""

from dataclasses import dataclass, field

from rules.battle.forecast import Tally

LEAST_FIGHTS, ENOUGH_FIGHTS = 8, 120
"""A count is fought until its margin tells it from the chance that is wanted, within these bounds.

The two on either side of that chance are then fought the larger number of times.
"""
MOST_TURNS = 30_000


@dataclass
class Search:
    wanted: float
    counts: range
    first: int
    tallies: dict[int, Tally] = field(default_factory=dict)

    def next_count(self) -> int | None:
        """Choose the count to fight once more. None means that the search is over."""
        tallies = self.tallies
        if not tallies:
            return self.first
        if sum(tally.turns for tally in tallies.values()) >= MOST_TURNS:
            return None
        if unclear := [count for count, tally in tallies.items() if not self._is_clear(tally)]:
            return min(unclear)
        too_hard = min((count for count in tallies if tallies[count].chance < self.wanted), default=self.counts.stop)
        too_easy = max((count for count in tallies if count < too_hard), default=self.counts.start - 1)
        if too_hard - too_easy > 1:
            between = (too_easy + too_hard) // 2
            # Large fights are slow, so the count grows by half at most.
            return min(between, too_easy * 3 // 2 + 1) if too_easy in tallies else between
        finalists = [count for count in (too_easy, too_hard) if count in tallies]
        return next((count for count in finalists if tallies[count].fights < ENOUGH_FIGHTS), None)

    def closest(self) -> int:
        """Pick the count whose chance is nearest. Of equals, it is the one next to the other side of that chance."""

        def distance(count: int) -> tuple[float, int]:
            chance = self.tallies[count].chance
            return abs(chance - self.wanted), -count if chance >= self.wanted else count

        return min(self.tallies, key=distance)

    def _is_clear(self, tally: Tally) -> bool:
        low, high = tally.interval()
        return tally.fights >= ENOUGH_FIGHTS or (tally.fights >= LEAST_FIGHTS and not low <= self.wanted <= high)
