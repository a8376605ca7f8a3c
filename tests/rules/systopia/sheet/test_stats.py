from functools import partial

import pytest

from tests import helpers
from tests.helpers import notes, problems

evaluate = partial(helpers.evaluate, "systopia")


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


def test_elemental_alignment_sets_two_untouched_resistances():
    build = {"abilities": {"elemental-alignment": 3}}
    assert ("missing_choice", "ability_choices.elemental-alignment.weakness") in notes(evaluate(build))
    build["ability_choices"] = {"elemental-alignment": {"element": "fire", "weakness": "ice-water"}}
    sheet = evaluate(build)
    assert (sheet["fire_resistance"], sheet["ice_water_resistance"], sheet["wind_resistance"]) == (200, -200, 0)
    assert problems(evaluate(build | {"resistances": {"fire": 10}})) == [
        ("prerequisite", "ability_choices.elemental-alignment.element")
    ]
