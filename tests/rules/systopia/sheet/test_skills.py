from functools import partial

from tests import helpers

evaluate = partial(helpers.evaluate, "systopia")


def test_each_level_uses_the_lowest_past_mental_at_or_above_it():
    build = {"exp": 78_000, "stats": {"mental": 30}, "past_mental": {"35": 20, "9": 12, "99": 24}}
    assert evaluate(build).budgets["skill_points"].total == 4 * 1 + 8 * 1 + 26 * 5 + 5 * 7
