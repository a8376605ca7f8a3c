from functools import partial

import pytest

from tests import helpers
from tests.helpers import problems

evaluate = partial(helpers.evaluate, "systopia")


@pytest.mark.parametrize(
    ("build", "expected"),
    [
        ({"abilities": {"regeneration": 4}}, ("out_of_range", "abilities.regeneration")),
        ({"abilities": {"lucky": -1}}, ("out_of_range", "abilities.lucky")),
        ({"abilities": {"time-whistle": 50}}, ("unknown_entry", "abilities.time-whistle")),
        ({"skills": {"juggle": 50}}, ("unknown_entry", "skills.juggle")),
        ({"skills": {"bluff": 1}}, ("over_budget", "skills")),
        ({"stats": {"mental": 20}, "skills": {"bluff": 34}}, ("out_of_range", "skills.bluff")),
        ({"resistances": {"fire": 201}}, ("out_of_range", "resistances.fire")),
        ({"exp": 0, "super_bonuses": {"s": {}}}, ("over_budget", "super_bonuses")),
    ],
)
def test_a_broken_rule_is_one_problem_at_its_field(build, expected):
    assert problems(evaluate(build)) == [expected]


def test_a_sheet_lists_at_most_500_problems():
    unknown = {f"k{n}": 1 for n in range(400)}
    assert len(evaluate({"skills": unknown, "abilities": unknown}).problems) == 500
