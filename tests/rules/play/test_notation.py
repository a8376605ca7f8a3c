from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.play.notation import read_roll, roll_freely
from rules.play.rolling import Dice
from rules.validation import Malformed
from tests.rules.playing import no_more_dice


def total(text, *faces):
    return roll_freely(text, Dice(no_more_dice, faces)).total


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("3d6+2", (1, 4, 6), 13),
        (" 3 D6 + 2 ", (1, 4, 6), 13),
        ("３ｄ６＋２", (1, 4, 6), 13),
        ("d100", (100,), 100),
        ("d%", (77,), 77),
        ("d3-1", (1,), 0),
        ("d3 − 1", (3,), 2),
        ("2+d8-d4", (5, 4), 3),
        ("-d4", (3,), -3),
        ("1d6 + -1", (4,), 3),
        ("1d6 - -1", (4,), 5),
        ("1d6 -+ 1", (4,), 3),
        ("1d6 + (−1)", (4,), 3),
        ("(2d6+1) - (d4 - (1 + 2))", (3, 4, 2), 9),
        ("[[1d6 — 1]]", (4,), 3),
        ("1d6\u200b‑1", (4,), 3),
        ("/roll d20+2", (10,), 12),
        ("`/r 1d20`", (10,), 10),
        ("d1,000 + 1,500", (700,), 2200),
    ],
)
def test_a_roll_is_read_as_people_type_it(text, faces, expected):
    assert total(text, *faces) == expected


def test_the_range_and_the_average_show_before_the_roll():
    roll = read_roll("2d6-d4+1")
    assert (roll.description, roll.odds({}).mean) == ("From −1 to 12.", Fraction(11, 2))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no dice"),
        ("7", "no dice"),
        ("0d6", "no dice"),
        ("201d6", "200 dice"),
        ("150d6+51d4", "200 dice"),
        ("9" * 150 + "d6", "200 dice"),
        ("d1001", "1,000 sides"),
        ("d0", "1,000 sides"),
        ("d6+1000000001", "±1,000,000,000"),
        ("d6+" * 100_000, "200 characters"),
        ("2d6 3", "between the parts"),
        ("2d6d4", "“d4”"),
        ("3d6*2", "“\\*2”"),
        ("d6+", "“\\+”"),
        ("2d6²", "“²”"),
        ("d6+1,5", "“,5”"),
        ("2(d6)", "“\\(d6\\)”"),
        ("d6+(1)2", "“\\+\\(1\\)2”"),
        ("(" * 99 + "d6", "isn't part of a roll"),
    ],
)
def test_a_bad_roll_is_refused_with_its_cause(text, cause):
    with pytest.raises(Malformed, match=cause):
        read_roll(text)


def test_the_largest_roll_is_allowed():
    assert roll_freely("200d1000", Dice(lambda sides: sides)).total == 200_000


def test_typed_dice_are_marked_and_the_rest_are_rolled():
    report = roll_freely("2d6+d4", Dice(lambda sides: 4, [6, 5]))
    assert [(roll.faces, roll.typed) for roll in report.rolls] == [([6, 5], True), ([4], False)]


@pytest.mark.parametrize(("faces", "cause"), [((6,), "takes 2 dice"), ((6, 7), "can't show 7"), ((1, 1, 1), "not 3")])
def test_typed_dice_must_fit_the_roll(faces, cause):
    with pytest.raises(Malformed, match=cause):
        total("2d6", *faces)


@settings(max_examples=500)
@given(st.text() | st.text("0123456789adD+-−% (),", max_size=14))
def test_any_text_is_rolled_or_refused(text):
    try:
        report = roll_freely(text, Dice(lambda sides: sides))
    except Malformed as refusal:
        assert list(refusal.errors) == ["roll"]  # noqa: PT017
    else:
        assert 1 <= sum(len(roll.faces) for roll in report.rolls) <= 200


@given(st.lists(st.tuples(st.sampled_from([1, -1]), st.integers(1, 20), st.integers(1, 1000)), min_size=1, max_size=9))
def test_any_sum_of_dice_adds_up(terms):
    text = "".join(f"{sign * count:+}d{sides}" for sign, count, sides in terms)
    assert roll_freely(text, Dice(lambda sides: sides)).total == sum(sign * n * sides for sign, n, sides in terms)
