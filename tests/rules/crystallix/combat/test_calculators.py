from collections import Counter
from fractions import Fraction
from math import floor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.crystallix import GAME
from rules.crystallix.combat.calculators import ATTACK, AttackQuestion
from rules.validation import Malformed
from tests.rules.crystallix.characters import attacker, special
from tests.rules.crystallix.sheets import guide_of


def answer(**question):
    return ATTACK.answer(AttackQuestion(**question), GAME.ruleset())


def every_roll(accuracy, defense, damage):
    """(hit, damage) for each face, by the book's own formula. It divides by accuracy, so that is above 0."""
    line = floor(100 - 100 / (Fraction(defense, accuracy) + 1))
    return [(roll > line, damage if roll > line else floor(damage * Fraction(roll, 100))) for roll in range(1, 101)]


@given(st.integers(1, 400), st.integers(0, 400), st.integers(0, 2000), st.integers(1, 100))
def test_the_odds_match_brute_force(accuracy, defense, damage, roll):
    rolls = every_roll(accuracy, defense, damage)
    assert answer(accuracy=accuracy, defense=defense, damage=damage, dice=[roll]) == {
        "chance": sum(hit for hit, _ in rolls) / 100,
        "mean_damage": sum(dealt for _, dealt in rolls) / 100,
        "distribution": {str(dealt): ways / 100 for dealt, ways in Counter(dealt for _, dealt in rolls).items()},
        "result": {"hit": rolls[roll - 1][0], "damage": rolls[roll - 1][1]},
    }


@pytest.mark.parametrize(("accuracy", "defense", "chance"), [(0, 0, 0.5), (0, 5, 0), (5, 0, 1), (40, 20, 0.67)])
def test_the_edges_of_the_miss_line(accuracy, defense, chance):
    assert answer(accuracy=accuracy, defense=defense, damage=10)["chance"] == chance


@pytest.mark.parametrize("dice", [[], [0], [101], [5, 5]])
def test_impossible_dice_are_refused(dice):
    with pytest.raises(Malformed, match="dice"):
        answer(accuracy=1, defense=1, damage=1, dice=dice)


@pytest.mark.parametrize("dodge", [0, 5, 20, 50])
def test_the_best_split_is_the_best_of_all_101(dodge):
    # With Magic 100 a share is its own number, and the unarmed 10 goes to accuracy.
    means = [Fraction(sum(dealt for _, dealt in every_roll(110 - share, dodge, share)), 100) for share in range(101)]
    splits = guide_of(**attacker({"unarmed_bonus": "accuracy"})).designers["a"].splits(dodge)
    assert [split.expected for split in splits.legal] == means
    assert splits.best.share == means.index(max(means))


def test_a_split_that_would_go_below_zero_is_not_offered():
    splits = guide_of(**attacker({"range": "long"})).designers["a"].splits(20)
    assert [split.share for split in splits.legal] == list(range(91))


def test_multi_hits_count_in_the_expected_damage():
    # Nothing misses a Dodge of 0. Half the rolls hit twice, and four in ten a third time.
    splits = guide_of(**attacker(special({"multi-hits": 2}))).designers["a"].splits(0)
    assert splits.current.expected == 50 + 25 + 20
