from functools import partial

import pytest

from tests import helpers
from tests.helpers import problems

evaluate = partial(helpers.evaluate, "systopia")


@pytest.mark.parametrize(("level", "exp"), [(2, 100), (7, 2_100), (26, 32_500), (51, 127_500), (100, 495_000)])
def test_levels_begin_where_the_books_table_says(level, exp):
    below = evaluate({"exp": exp - 1})
    assert (below["level"], below["exp_next"], evaluate({"exp": exp})["level"]) == (level - 1, exp, level)


def test_levels_stop_at_200_and_exp_at_0():
    assert evaluate({"exp": 10**9})["level"] == 200
    assert problems(evaluate({"exp": -1})) == [("out_of_range", "exp")]
