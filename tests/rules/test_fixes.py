from random import Random

import pytest

from rules.documents import leaves, merge, patch_at
from rules.registry import games
from rules.suggesting.fixes import least_fix


def fix(system, build, gear=None, code=None):
    game = games()[system]
    character, ruleset = game.parse({"build": build, "gear": gear or {}}), game.ruleset()
    problem = next(each for each in game.evaluate(character, ruleset).problems if code in (None, each.code))
    return least_fix(game, ruleset, character, problem.id)


def test_overspent_points_come_off_the_largest_stat_and_no_more_than_needed():
    # 300 EXP buys 300 points of stats.
    stats = {"health": 100, "agility": 60, "magic": 147}
    assert fix("crystallix", {"stats": stats}, code="over_budget") == {"build": {"stats": {"magic": 140}}}


def test_a_number_out_of_range_moves_just_into_it():
    assert fix("saluna", {"exp": 100, "advances": {"2": {"health": 9}}}) == {
        "build": {"advances": {"2": {"health": 6}}}
    }


def test_an_unknown_entry_is_removed():
    assert fix("systopia", {"abilities": {"no-such": 1, "hyper": 1}}) == {"build": {"abilities": {"no-such": None}}}


def test_a_missing_prerequisite_is_never_mended_by_granting_mastery():
    abilities = {"potency": {"exp": 99}, "counter-attack": {}, "jump-strike": {}}
    game = games()["saluna"]
    assert game.ruleset().catalog.abilities["jump-strike"].needs
    patch = fix("saluna", {"abilities": abilities}, code="prerequisite")
    assert [value for _, value in leaves(patch)] == [None]


def test_overspending_is_never_mended_with_more_exp():
    patch = fix("soluna", {"skills": {"stealth": 3}}, code="over_budget")
    assert patch == {"build": {"skills": {"stealth": 2}}}


def test_a_problem_that_the_sheet_lacks_has_no_fix():
    game = games()["soluna"]
    assert least_fix(game, game.ruleset(), game.parse({}), "over_budget:skills") is None


@pytest.mark.parametrize("system", games())
def test_a_sample_with_one_number_spoiled_is_mended_without_another_problem(system):
    game, random, tried = games()[system], Random(1), 0
    ruleset = game.ruleset()
    for sample in game.samples.values():
        numbers = [
            (path, value) for path, value in leaves(sample.document()) if type(value) is int and path[0] == "build"
        ]
        for path, value in random.sample(numbers, min(len(numbers), 8)):
            spoiled = game.parse(merge(sample.document(), patch_at(path, value + random.choice([-30, 3, 40]))))
            before = game.evaluate(spoiled, ruleset)
            for problem in before.problems[:2]:
                patch = least_fix(game, ruleset, spoiled, problem.id)
                assert patch, problem
                after = game.evaluate(game.parse(merge(spoiled.document(), patch)), ruleset)
                assert problem.id not in [each.id for each in after.problems]
                assert after.worse_than(before) == []
                tried += 1
    assert tried


def test_unknown_gear_goes_whole_unless_it_has_a_name_of_its_own():
    assert fix("saluna", {}, {"g": {"item": "zz"}}) == {"gear": {"g": None}}
    assert fix("saluna", {}, {"g": {"item": "zz", "name": "Locket"}}) == {"gear": {"g": {"item": None}}}
