from fractions import Fraction

import pytest
from icepool import d6

from rules.dice_pools import DicePool
from rules.soluna import GAME
from rules.soluna.combat.checks import Check
from rules.validation import Malformed
from tests.rules.soluna.questions import answer, tried


@pytest.mark.parametrize(("base", "bonus", "challenge"), [(1, 0, 5), (3, -2, 8), (4, 0, 20), (2, 9, 4), (30, 3, 110)])
@pytest.mark.parametrize("ties", [False, True])
def test_the_chance_is_icepools(base, bonus, challenge, ties):
    total = base @ d6 + bonus
    check = Check.against(challenge, DicePool(base, bonus), GAME.ruleset({"ties_succeed": ties}))
    assert check.chance == (total >= challenge if ties else total > challenge).probability(True)


@pytest.mark.parametrize(
    ("dice", "bonus", "success", "extreme"),
    [([3, 3], 0, True, False), ([2, 3], 0, False, False), ([1, 1], 0, False, True), ([1, 1], 4, True, False)],
)
def test_extreme_failure_is_a_failure_with_only_ones(dice, bonus, success, extreme):
    reply = answer("check", base=2, bonus=bonus, challenge=5, dice=dice)
    assert reply["result"] == {"success": success, "extreme_failure": extreme}
    assert reply["extreme_failure_chance"] == (0 if bonus else 1 / 36)


def test_with_no_dice_the_bonus_alone_decides():
    assert answer("check", base=0, bonus=3, challenge=2)["chance"] == 1
    assert answer("check", base=0, challenge=2, dice=[])["result"] == {"success": False, "extreme_failure": False}


@pytest.mark.parametrize("wrong", [{"dice": [1]}, {"dice": [1, 7]}, {"dice": [0, 1]}, {"base": 31}, {"base": -1}])
def test_impossible_dice_are_refused(wrong):
    with pytest.raises(Malformed) as refusal:
        answer("check", **{"base": 2, "challenge": 5} | wrong)
    assert refusal.value.errors.keys() == wrong.keys()


@pytest.mark.parametrize(
    ("task", "circumstances", "challenge", "bonus"),
    [
        ("long-jump", ["farther:2"], 24, 0),
        ("long-jump", ["15-feet", "running-start"], 10, 0),
        ("high-jump", ["4-feet", "ledge-to-catch", "boost"], 12, 5),
        ("soften-a-fall", ["ignore-feet:10"], 11, 0),
        ("rough-ground", ["difficult-terrain", "severe-slope"], 15, 0),
        ("climb", ["plain-rope", "double-speed"], 11, 0),
        ("hold-breath", [], 8, 0),
        ("hold-breath", ["hold-breath:3"], 11, 0),
        ("dive", ["higher-dive:3"], 10, 0),
        ("grapple", ["larger:2", "grapple-assistants:3"], 6, 0),
        ("slip-free", ["grapplers-roll:14"], 14, 0),
        ("tackle", ["back-farther:2"], 25, 0),
        ("bluff", ["hard-to-believe", "hostile", "proof"], 7, 0),
        ("request", ["friendly", "secret-information", "further-requests:2"], 14, 0),
        ("disguise", ["race", "voice", "second-try"], 18, 0),
        ("throw", ["nearer:2"], 3, 0),
        ("catch", ["catch-larger:1", "failed-throw:2"], 20, 0),
        ("listen", ["through-a-wall:2", "soft-sound", "distance:3"], 26, 0),
        ("see-through-a-mimic", ["family"], 0, 10),
        ("repair", ["medium", "repair-assistants:2"], 14, 2),
        ("sunder", ["huge"], 30, 0),
        ("use-a-device", ["complex-vehicle", "constant-use"], 13, 0),
        ("steal", ["small-item", "in-view:4", "watched:1", "invisible"], 19, 3),
        ("sneak", ["full-pace", "moderate-concealment", "large"], 0, -3),
    ],
)
def test_circumstances_give_the_books_challenge_and_bonus(task, circumstances, challenge, bonus):
    attempt = tried(task, *circumstances, deft=3, dexterity=2)
    assert (attempt.challenge.value, attempt.roll.bonus) == (challenge, bonus)


def test_an_opposed_check_compares_totals():
    check = tried("notice", "hiding", "distance:2", base=12, bonus=1, opposing_base=10, opposing_bonus=3).check()
    assert check.chance == (12 @ d6 + 1 > 10 @ d6 + 3 + 2).probability(True)
    even = tried("sneak", base=1, opposing_base=1).check()
    assert (even.chance, even.extreme_failure_chance) == (Fraction(15, 36), Fraction(1, 6))


def test_a_disguise_must_beat_its_challenge_and_anyone_who_looks():
    watched = tried("disguise", "voice", "acquaintance", base=2, opposing_base=1).check()
    assert watched.chance == (2 @ d6 > (d6 + 3).map(lambda theirs: max(theirs, 6))).probability(True)
    assert tried("disguise", "voice", "family", base=2).check().chance == Fraction(21, 36)


def test_the_task_calculator_explains_its_challenge_and_judges_both_rolls():
    asked = {"task": "bluff", "circumstances": ["unlikely"], "adjustment": 1, "base": 2, "opposing_base": 2}
    reply = answer("task", **asked, dice=[4, 5], opposing_dice=[3, 5])
    assert [part["value"] for part in reply["stats"]["challenge"]["parts"]] == [6, 1]
    assert reply["result"]["success"]
    assert not answer("task", **asked, dice=[4, 5], opposing_dice=[4, 5])["result"]["success"]


@pytest.mark.parametrize(
    ("circumstances", "message"),
    [
        ([], "needs one of steep-wall"),
        (["pitons", "ceiling"], "only one of Ceiling with handholds and Wall with pitons"),
        (["pitons", "boost"], "no circumstance “boost”"),
        (["pitons", "double-speed:2"], "counts only once"),
        (["pitons:-1"], "should be a key"),
    ],
)
def test_circumstances_that_make_no_sense_are_explained(circumstances, message):
    with pytest.raises(Malformed, match=message):
        tried("climb", *circumstances)
