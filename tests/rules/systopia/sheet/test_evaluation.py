from functools import partial

import pytest

from rules.registry import games
from tests import helpers
from tests.helpers import notes, problems

evaluate = partial(helpers.evaluate, "systopia")


def test_the_catalog_has_every_row_of_the_book():
    catalog = games()["systopia"].ruleset().catalog
    rows = {"skills": 24, "abilities": 33, "benefits": 34, "drawbacks": 13, "shields": 5, "items": 11, "elements": 7}
    assert {name: len(getattr(catalog, name)) for name in rows} == rows
    assert sorted(effect.positive for effect in catalog.status_effects.values()) == [False] * 17 + [True] * 10
    assert all(entry.description for name in [*rows, "status_effects"] for entry in getattr(catalog, name).values())
    assert {key for key, ability in catalog.abilities.items() if ability.stack} == {
        "improved-initiative", "lucky", "prestigious", "stadium-fan", "truth-seer"
    }  # fmt: skip


@pytest.mark.parametrize(("level", "exp"), [(2, 100), (7, 2_100), (26, 32_500), (51, 127_500), (100, 495_000)])
def test_levels_begin_where_the_books_table_says(level, exp):
    below = evaluate({"exp": exp - 1})
    assert (below["level"], below["exp_next"], evaluate({"exp": exp})["level"]) == (level - 1, exp, level)


def test_levels_stop_at_200_and_exp_at_0():
    assert evaluate({"exp": 10**9})["level"] == 200
    assert problems(evaluate({"exp": -1})) == [("out_of_range", "exp")]


@pytest.mark.parametrize(
    ("value", "cost", "mod", "power"),
    [
        (11, 1, 0, "Human"),
        (20, 10, 5, "Superhuman"),
        (21, 12, 5, "Superhuman"),
        (31, 33, 10, "Supernatural"),
        (41, 64, 15, "Demigod"),
        (50, 100, 20, "God"),
    ],
)
def test_a_stat_costs_more_in_each_band(value, cost, mod, power):
    sheet = evaluate({"stats": {"agility": value}})
    assert (sheet.budgets["power_points"].spent, sheet["agility_mod"], sheet.stats["agility"].remark) == (
        cost,
        mod,
        power,
    )


def test_a_stat_below_ten_rounds_its_mod_down_and_refunds_nothing():
    sheet = evaluate({"stats": {"mental": 7}})
    assert (sheet["mental_mod"], sheet.budgets["power_points"].spent) == (-2, 0)
    assert problems(sheet) == [("out_of_range", "stats.mental")]


def test_abilities_change_the_numbers_they_name():
    sheet = evaluate({"abilities": {"hyper": 3, "improved-initiative": 5, "move-expansion": 1}})
    assert (sheet["tp_regen"], sheet["initiative"], sheet.budgets["move_points"].total) == (5, 35, 8)
    assert (sheet.budgets["ability_points"].spent, sheet.legal) == (10, True)
    assert evaluate({"abilities": {"hyper": 2}})["tp_regen"] == 4
    assert evaluate({"stats": {"mental": 18}, "abilities": {"elemental-aura": 2}})["aura_damage"] == 8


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


def test_each_level_uses_the_lowest_past_mental_at_or_above_it():
    build = {"exp": 78_000, "stats": {"mental": 30}, "past_mental": {"35": 20, "9": 12, "99": 24}}
    assert evaluate(build).budgets["skill_points"].total == 4 * 1 + 8 * 1 + 26 * 5 + 5 * 7


def test_elemental_alignment_sets_two_untouched_resistances():
    build = {"abilities": {"elemental-alignment": 3}}
    assert ("missing_choice", "ability_choices.elemental-alignment.weakness") in notes(evaluate(build))
    build["ability_choices"] = {"elemental-alignment": {"element": "fire", "weakness": "ice-water"}}
    sheet = evaluate(build)
    assert (sheet["fire_resistance"], sheet["ice_water_resistance"], sheet["wind_resistance"]) == (200, -200, 0)
    assert problems(evaluate(build | {"resistances": {"fire": 10}})) == [
        ("prerequisite", "ability_choices.elemental-alignment.element")
    ]


def test_only_equipped_gear_counts_and_quantity_never_multiplies_it():
    gear = {
        "g1": {"item": "supernatural-shield", "equipped": True},
        "g2": {"item": "god-shield"},
        "g3": {"name": "Mail", "kind": "armor", "bonuses": {"defense": 3}, "quantity": 2, "equipped": True},
    }
    sheet = evaluate({"super_bonuses": {"s": {"hp": 25}}}, gear)
    assert (sheet["evasion"], sheet["defense"], sheet["hp"], sheet.legal) == (14, 3, 415, True)
    gear["g2"]["equipped"] = True
    assert problems(evaluate({}, gear)) == [("not_allowed", "gear")]


def test_a_default_restriction_is_a_note_until_a_gm_sets_it():
    gear = {"g1": {"item": "cube", "quantity": 6}}
    assert ("default_restriction", "gear") in notes(evaluate({}, gear))
    assert problems(evaluate({}, gear)) == []
    assert problems(evaluate({}, gear, {"items_carried": 5})) == [("not_allowed", "gear")]
    assert problems(evaluate({"abilities": {"item-carrying": 1}}, gear, {"items_carried": 5})) == []
    assert evaluate().stats["item_capacity"].rests_on_default


def test_a_sheet_lists_at_most_500_problems():
    unknown = {f"k{n}": 1 for n in range(400)}
    assert len(evaluate({"skills": unknown, "abilities": unknown}).problems) == 500
