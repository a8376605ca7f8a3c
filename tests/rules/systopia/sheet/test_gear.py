from functools import partial

from tests import helpers
from tests.helpers import notes, problems

evaluate = partial(helpers.evaluate, "systopia")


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
