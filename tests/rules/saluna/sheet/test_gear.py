import pytest

from tests.helpers import problems
from tests.rules.saluna.outfits import equipped, evaluate, guide, mastered, roomy, slots_spent

DUAL_GRASP = mastered("steal", "counter-attack") | {"dual-grasp": {"exp": 0}}


@pytest.mark.parametrize(
    ("items", "legal"),
    [
        (("short-sword", "round-shield", "mail"), True),
        (("crossbow", "buckler-shield"), True),
        (("halberd", "buckler-shield"), True),
        (("dagger", "handgun"), True),
        (("claw", "katar"), True),
        (("claw", "buckler-shield"), False),
        (("dagger", "rifle"), False),
        (("dagger", "spear"), False),
        (("dagger", "dirk", "buckler-shield"), False),
        (("dagger", "dirk", "kris"), False),
        (("jerkin", "robe"), False),
        (("buckler-shield", "round-shield"), False),
    ],
)
def test_what_can_be_equipped_together(items, legal):
    assert problems(roomy(equipped(*items))) == ([] if legal else [("not_allowed", "gear")])


def test_only_equipped_gear_counts_and_quantity_never_multiplies():
    gear = equipped("kris", quantity=5) | {"spare": {"item": "scythe"}, "drink": {"item": "soldiers-drink"}}
    gear["drink"]["equipped"] = True
    sheet = evaluate({}, gear)
    assert (sheet["power"], sheet["mind"], sheet["critical"], slots_spent(sheet)) == (3, 2, 1, ["Kris"])


def test_two_weapons_cost_1_power_without_dual_grasp():
    pair = equipped("short-sword", "dagger")
    assert roomy(pair)["power"] == 3
    assert roomy(pair, DUAL_GRASP)["power"] == 4
    assert roomy(pair, DUAL_GRASP | {"dual-grasp": {"equipped": False}})["power"] == 3


@pytest.mark.parametrize(
    ("items", "critical", "reach"),
    [(("dagger", "stiletto"), 2, 1), (("handgun",), 2, 5), (("bastard-blade",), 1, 2), (("great-bow",), 1, 4)],
)
def test_a_weapon_has_its_familys_values_unless_its_row_differs(items, critical, reach):
    sheet = roomy(equipped(*items))
    assert (sheet["critical"], sheet["range"]) == (critical, reach)


@pytest.mark.parametrize(
    ("items", "speed"),
    [(("full-plate", "scimitar"), 1), (("tower-shield", "bodysuit", "scimitar"), 2), (("save-the-queen",), 2)],
)
def test_speed_penalties_come_last_and_stop_at_1(items, speed):
    assert roomy(equipped(*items))["speed"] == speed


def test_no_other_perimeter_has_a_floor():
    assert evaluate({}, {"g": {"kind": "armor", "bonuses": {"mind": -3}, "equipped": True}})["mind"] == -2


@pytest.mark.parametrize(
    ("items", "abilities", "code"),
    [
        (("dagger",), {}, None),
        (("kris", "dagger"), {}, None),
        (("kris",), mastered("conceal"), None),
        (("kris",), {"conceal": {"exp": 99}}, "prerequisite"),
        (("bow",), mastered("conceal"), "not_allowed"),
    ],
)
def test_a_concealed_weapon_takes_no_slot(items, abilities, code):
    sheet = roomy(equipped(*items, concealed=True), abilities)
    assert problems(sheet) == ([(code, "gear.g1.concealed")] if code else [])
    assert len(slots_spent(sheet)) == len(items) - (code is None)


def test_only_one_weapon_can_be_concealed():
    gear = {key: entry | {"concealed": True} for key, entry in equipped("dagger", "dirk").items()}
    assert problems(roomy(gear)) == [("not_allowed", "gear.g2.concealed")]


@pytest.mark.parametrize(
    ("items", "abilities", "power", "code"),
    [
        (("short-sword",), DUAL_GRASP, 4, None),
        (("short-sword",), {}, 3, "prerequisite"),
        (("short-sword", "buckler-shield"), DUAL_GRASP, 3, "not_allowed"),
        (("short-sword", "staff"), DUAL_GRASP, 3, "not_allowed"),
        (("defender",), DUAL_GRASP, 3, "not_allowed"),
    ],
)
def test_both_hands_on_a_one_handed_weapon_add_1_power(items, abilities, power, code):
    sheet = roomy(equipped(*items, two_handed=True), abilities)
    assert (sheet["power"], problems(sheet)) == (power, [(code, "gear.g1.two_handed")] if code else [])


def test_options_on_a_weapon_that_is_put_away_are_ignored():
    assert roomy({"g": {"item": "bow", "concealed": True, "two_handed": True}}).legal


def test_a_custom_weapon_takes_a_family_and_values_of_its_own():
    sword = {"name": "Great Sword", "kind": "weapon", "bonuses": {"power": 3}, "equipped": True}
    sheet = evaluate({}, {"g": sword | {"family": "knight-swords", "critical": 2}})
    assert (sheet["power"], sheet["critical"], sheet["range"], sheet.legal) == (4, 2, 2, True)
    wrong = evaluate({}, {"g": sword | {"family": "whips", "critical": 7}})
    assert problems(wrong) == [("out_of_range", "gear.g.critical"), ("unknown_entry", "gear.g.family")]


def test_a_gear_option_shows_its_price_and_effects():
    rifle = next(option for option in guide().options("gear") if option.key == "rifle")
    assert (rifle.cost, rifle.group) == ("150 credits", "Ranged Tech")
    assert {"Power +2", "range 6", "Critical 2", "can't be paired", "teaches Double Strike"} <= set(rifle.effects)
