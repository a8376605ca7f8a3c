from functools import partial

from tests import helpers

evaluate = partial(helpers.evaluate, "systopia")


def test_abilities_change_the_numbers_they_name():
    sheet = evaluate({"abilities": {"hyper": 3, "improved-initiative": 5, "move-expansion": 1}})
    assert (sheet["tp_regen"], sheet["initiative"], sheet.budgets["move_points"].total) == (5, 35, 8)
    assert (sheet.budgets["ability_points"].spent, sheet.legal) == (10, True)
    assert evaluate({"abilities": {"hyper": 2}})["tp_regen"] == 4
    assert evaluate({"stats": {"mental": 18}, "abilities": {"elemental-aura": 2}})["aura_damage"] == 8
