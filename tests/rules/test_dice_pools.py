from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.dice_pools import DicePool


@pytest.mark.parametrize(("dice", "bonus"), [(0, 2), (1, 0), (3, -2)])
def test_the_odds_match_every_roll_counted_out(dice, bonus):
    pool, totals = DicePool(dice, bonus), [sum(faces) + bonus for faces in product(range(1, 7), repeat=dice)]
    assert pool.chances() == {total: Fraction(ways, len(totals)) for total, ways in Counter(totals).items()}
    assert (pool.lowest, pool.mean) == (min(totals), Fraction(sum(totals), len(totals)))
    for needed in range(19):
        assert pool.chance_to_reach(needed) == Fraction(sum(total >= needed for total in totals), len(totals))


def test_a_pool_reads_as_dice_notation():
    assert [str(DicePool(2, bonus)) for bonus in (0, 1, -3)] == ["2d6", "2d6+1", "2d6−3"]
