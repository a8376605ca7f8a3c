from fractions import Fraction

import pytest

from rules.battle.matchups import Matchup, usual_foe
from rules.play.actions import Odds
from rules.registry import games


def matchup(chance, damage, health=100):
    return Matchup(Odds(Fraction(chance), None, {amount: Fraction(each) for amount, each in damage.items()}), health)


@pytest.mark.parametrize(
    ("chance", "damage", "hits", "attacks"),
    [
        ("1/2", {0: "1/2", 30: "1/2"}, 4, 7),
        ("1/4", {0: "3/4", 5000: "1/4"}, 1, 4),
        ("0", {10: "1"}, None, 10),
        ("1/2", {0: "1"}, None, None),
        ("1/2", {-20: "1/2", 0: "1/2"}, None, None),
    ],
)
def test_the_hits_and_attacks_that_take_100_health(chance, damage, hits, attacks):
    found = matchup(chance, damage)
    assert (found.hits_to_fell, found.attacks_to_fell) == (hits, attacks)


def test_a_few_amounts_are_listed_exactly_and_in_order():
    assert matchup(1, {40: "1/4", 0: "3/4", 9: 0}).ranges(10) == [(0, 0, 0.75), (40, 40, 0.25)]


def test_many_amounts_fall_into_even_ranges_and_a_miss_stands_alone():
    ranges = matchup(1, dict.fromkeys([-3, 0, 1, 10, 11, 12, 13, 35], "1/8")).ranges(4)
    assert [(str(each), each.chance * 8) for each in ranges] == [
        ("−10 to −1", 1),
        ("0", 1),
        ("1 to 10", 2),
        ("11 to 20", 3),
        ("21 to 30", 0),
        ("31 to 40", 1),
    ]


@pytest.mark.parametrize(("exp", "foe"), [(0, "pit-wrestler"), (176_999, "pit-wrestler"), (177_000, "field-surgeon")])
def test_the_usual_foe_is_the_standard_one_for_the_exp_reached(exp, foe):
    assert usual_foe(games()["systopia"], exp) == foe
