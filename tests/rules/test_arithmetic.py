import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.arithmetic import round_down, round_half_up, round_up


@pytest.mark.parametrize(
    ("value", "down", "up", "half_up"),
    [
        ("5/2", 2, 3, 3),
        ("-5/2", -3, -2, -2),
        ("-1/2", -1, 0, 0),
        ("-13/5", -3, -2, -3),
        ("249/100", 2, 3, 2),
        ("-4", -4, -4, -4),
    ],
)
def test_each_rounding_goes_its_stated_way_for_negative_numbers_too(value, down, up, half_up):
    assert [rounding(Fraction(value)) for rounding in (round_down, round_up, round_half_up)] == [down, up, half_up]


@given(st.fractions())
def test_roundings_are_exact_at_any_size(value):
    assert (round_down(value), round_up(value)) == (math.floor(value), math.ceil(value))
    assert round_half_up(value) == math.floor(value + Fraction(1, 2))
