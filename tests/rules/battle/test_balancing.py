import pytest

from rules.battle.balancing import Search
from rules.battle.forecast import Tally


def search(chance_with, wanted, first, counts):
    """Each count wins its true share of fights, as evenly as whole fights allow."""
    searching = Search(wanted, counts, first)
    tallies = searching.tallies
    while (count := searching.next_count()) is not None:
        tally = tallies.setdefault(count, Tally())
        tally.fights += 1
        tally.won = round(tally.fights * chance_with(count))
    assert set(tallies) <= set(counts)
    return searching.closest()


@pytest.mark.parametrize("first", [1, 6, 40])
@pytest.mark.parametrize(("wanted", "count"), [(0.9, 11), (0.62, 14), (0.3, 17), (0.08, 19)])
def test_the_search_finds_the_nearest_count_from_any_start(first, wanted, count):
    assert search(lambda foes: min(max(2 - foes / 10, 0), 1), wanted, first, range(1, 57)) == count


@pytest.mark.parametrize(
    ("chance", "counts", "count"), [(1, range(1, 57), 56), (0, range(1, 57), 1), (0, range(57), 0)]
)
def test_a_chance_out_of_reach_gives_the_nearest_end(chance, counts, count):
    assert search(lambda foes: chance, 0.5, 5, counts) == count
