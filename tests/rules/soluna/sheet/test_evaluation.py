import pytest

from rules.documents import dotted
from rules.soluna import GAME
from tests.helpers import evaluate, guide, notes, problems
from tests.rules.soluna.questions import answer


def sheet_of(gear=None, house_rules=None, **build):
    return evaluate("soluna", build, gear, house_rules)


@pytest.mark.parametrize(
    ("exp", "level", "points"), [(0, 1, 2), (99, 1, 2), (100, 2, 2), (200, 3, 3), (599, 6, 4), (10**9, 400, 135)]
)
def test_exp_gives_the_level_and_its_skill_points(exp, level, points):
    sheet = sheet_of(exp=exp)
    assert (sheet["level"], sheet.budgets["skill_points"].total, sheet.legal) == (level, points, True)


def test_health_is_the_origin_and_each_roll_up_to_the_level():
    advances = {"2": {"health": 7}, "4": {"health": 3, "perimeter": "mind"}, "5": {"health": 99, "perimeter": "mind"}}
    sheet = sheet_of(exp=300, origin={"health": 12, "mind": 2}, health_die=10, advances=advances)
    assert (sheet["health"], sheet["mind_dice"], sheet.legal) == (22, 3, True)
    assert "Roll health for level 3." in [note.message for note in sheet.notes]


@pytest.mark.parametrize(
    ("build", "expected"),
    [
        ({"health_die": 10, "advances": {"2": {"health": 11}}}, ("out_of_range", "advances.2.health")),
        ({"advances": {"2": {"health": 0}}}, ("out_of_range", "advances.2.health")),
        ({"advances": {"1": {"health": 4}}}, ("not_allowed", "advances.1.health")),
        ({"advances": {"3": {"perimeter": "mind"}}}, ("not_allowed", "advances.3.perimeter")),
        ({"advances": {"4": {"perimeter": "luck"}}}, ("unknown_entry", "advances.4.perimeter")),
        ({"health_die": 0}, ("out_of_range", "health_die")),
        ({"exp": -1}, ("out_of_range", "exp")),
        ({"origin": {"mind": -1}}, ("out_of_range", "origin.mind")),
        ({"skills": {"deft": 4}}, ("over_budget", "skills")),
        ({"skills": {"deft": -1}}, ("out_of_range", "skills.deft")),
        ({"skills": {"juggling": 9}}, ("unknown_entry", "skills.juggling")),
        ({"alignment": "lawful"}, ("unknown_entry", "alignment")),
        ({"modifiers": {"m": {"target": "luck"}}}, ("unknown_entry", "modifiers.m.target")),
        ({"abilities": {"a": {"exp": -2}}}, ("out_of_range", "abilities.a.exp")),
    ],
)
def test_a_broken_rule_is_one_problem_at_its_field(build, expected):
    assert problems(sheet_of(**{"exp": 300} | build)) == [expected]


def test_a_skill_takes_its_perimeters_bonus_and_not_its_dice():
    modifiers = {
        "a": {"target": "dexterity", "base": 2, "bonus": -1},
        "b": {"target": "stealth", "base": 1, "bonus": 4},
    }
    gear = {"worn": {"bonuses": {"dexterity": 3, "health": 10}, "equipped": True, "quantity": 2}}
    sheet = sheet_of(gear | {"packed": {"bonuses": {"stealth": 9}}}, skills={"stealth": 2}, modifiers=modifiers)
    assert [sheet[key] for key in ("dexterity_dice", "dexterity_bonus", "health")] == [3, 2, 20]
    assert [sheet[key] for key in ("stealth_dice", "stealth_bonus", "deft_dice", "deft_bonus")] == [4, 6, 1, 2]
    assert sheet["craft_bonus"] == 0


def test_dice_never_fall_below_0():
    assert sheet_of(modifiers={"m": {"target": "aid", "base": -5}})["aid_dice"] == 0


def test_the_inherent_die_is_a_default_that_a_gm_can_take_away():
    assert sheet_of().stats["aid_dice"].rests_on_default
    assert sheet_of(house_rules={"inherent_dice": 0}, skills={"aid": 2})["aid_dice"] == 2


@pytest.mark.parametrize(("alignment", "skill"), [("militant", "sunder"), ("psych", "repair"), ("agile", "deft")])
def test_the_alignments_point_is_demanded_only_once_none_are_left(alignment, skill):
    assert ("unfinished", "skills") in notes(sheet_of(alignment=alignment, skills={"craft": 1}))
    assert sheet_of(alignment=alignment, skills={"craft": 1}).legal
    assert problems(sheet_of(alignment=alignment, skills={"craft": 2})) == [("prerequisite", "skills")]
    assert notes(sheet_of(alignment=alignment, skills={"craft": 1, skill: 1})) == []


def test_what_needs_no_roll_is_counted_from_a_base():
    sheet = sheet_of(origin={"strength": 3, "toughness": 2}, skills={"athletics": 2})
    assert [sheet[key] for key in ("throwing_range", "rest_healing", "breath", "stamina")] == [15, 2, 40, 30]


def test_an_ability_is_mastered_at_100_exp_by_2_a_use():
    helper = guide("soluna", {"abilities": {"a": {"exp": 0}, "b": {"exp": 99}, "c": {"exp": 100}}})
    assert [helper.uses_to_master(ability) for ability in helper.character.build.abilities.values()] == [50, 1, 0]
    assert helper.sheet["abilities_mastered"] == 1


def test_all_but_skills_and_perimeter_advances_are_earned():
    earned = GAME.earned(GAME.samples["ilvane"], GAME.ruleset())
    fields = {dotted(path[1:]) for path in earned if path[0] == "build"}
    rolls = {f"advances.{level}.health" for level in range(2, 10)}
    assert fields == {"exp", "race", "alignment", "origin", "health_die", "modifiers", "abilities"} | rolls


def test_level_ups_are_offered_in_order():
    rolled = {"2": {"health": 1}, "3": {"health": 1}, "4": {"health": 1}}
    assert guide("soluna", {"exp": 400}).next_level_up == 2
    assert guide("soluna", {"exp": 400, "advances": rolled}).next_level_up == 4
    assert guide("soluna", {"exp": 200, "advances": rolled}).next_level_up is None
    options = guide("soluna", {"exp": 300, "origin": {"mind": 2}}).options("advances.4.perimeter")
    assert (options[2].patch, options[2].effects) == (
        {"build": {"advances": {"4": {"perimeter": "mind"}}}},
        ["2d6 → 3d6"],
    )
    assert guide("soluna", {"exp": 300}).options("advances.3.perimeter") is None


def test_a_weaker_foe_is_worth_no_exp():
    assert answer("exp", level=4, foes=[7, 5, 1]) == {"exp": 4}
