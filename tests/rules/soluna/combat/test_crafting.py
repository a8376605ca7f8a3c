from fractions import Fraction
from itertools import product

import pytest

from rules.validation import Malformed
from tests.rules.soluna.questions import answer, project


def test_the_challenge_is_the_base_items_and_each_augments():
    boots = project("foot-armor", "slot:3", "stealth", "toughness", toughness=2)
    assert boots.stats["challenge"].value == 10 + 2 + 3 + 3 + 4
    assert boots.bonuses == {"toughness": 3, "stealth": 2}
    assert project("bow", toughness=2).stats["challenge"].value == 15


@pytest.mark.parametrize(("price", "cost", "days"), [(0, 0, 1), (1, 1, 1), (100, 50, 1), (101, 51, 2), (1250, 625, 13)])
def test_materials_and_days_follow_the_price_rounding_up(price, cost, days):
    stats = project("bow", price=price).stats
    assert (stats["cost"].value, stats["days"].value) == (cost, days)
    assert not stats["cost"].rests_on_default


def test_without_a_price_the_cost_and_days_are_marked_as_defaults():
    stats = project("melee-weapon", "sunder", house_rules={"augment_price": 100}).stats
    assert [(stats[key].value, stats[key].rests_on_default) for key in ("cost", "days")] == [(275, True), (6, True)]


@pytest.mark.parametrize(("tools", "bonus"), [("improvised", -1), ("artisan", 1), ("fine", 3)])
def test_tools_change_the_roll(tools, bonus):
    assert project("bow", tools=tools, bonus=1).check.roll.bonus == bonus


@pytest.mark.parametrize(
    ("item", "augments", "reason"),
    [
        ("bow", ["infrared", "silenced"], "Fits only ballistics."),
        ("shield", ["shield-bash", "negates-1-damage"], "Fits only armor."),
        ("ammunition", ["devout-magic", "health"], "Fits only equipment."),
        (
            "helmet",
            ["acolyte-magic", "terravoce"],
            "Magic and nanobots can't share an item, and this has Acolyte magic.",
        ),
        ("helmet", ["terravoce", "acolyte-magic"], "Magic and nanobots can't share an item, and this has Terravoce."),
        ("helmet", ["negates-2-damage", "negates-1-damage"], "Can't go with Negates 2 damage."),
        ("ballistics", ["bayonet", "laser:2"], "Counts only once."),
    ],
)
def test_an_augment_that_does_not_fit_is_left_out_with_the_reason(item, augments, reason):
    planned = project(item, *augments)
    assert list(planned.misfits.values()) == [reason]
    assert planned.stats["challenge"] == project(item, augments[0]).stats["challenge"]
    with pytest.raises(Malformed, match=reason):
        answer("craft", item=item, augments=augments, base=3)


def test_each_days_odds_match_counting_every_roll():
    totals = [sum(faces) for faces in product(range(1, 7), repeat=4)]
    ways = {2: sum(t >= 16 for t in totals), 1: sum(8 < t < 16 for t in totals), 0: sum(4 < t <= 8 for t in totals)}
    sword = project("melee-weapon", price=1000)
    assert sword.progress_chances == {days: Fraction(count, 1296) for days, count in (ways | {-1: 1}).items()}
    assert sword.likely_days == 8  # 10 days of work at 1.28 a day.


def test_a_project_beyond_the_dice_never_finishes():
    assert answer("craft", item="ballistics", base=3)["likely_days"] is None


@pytest.mark.parametrize(("dice", "progress"), [([6, 6, 4], 2), ([6, 6, 3], 1), ([2, 2, 4], 0), ([1, 1, 1], -1)])
def test_a_days_roll_earns_two_days_one_none_or_loses_one(dice, progress):
    assert answer("craft", item="melee-weapon", base=3, dice=dice)["result"]["progress"] == progress


@pytest.mark.parametrize("wrong", [{"item": "castle"}, {"tools": "teeth"}, {"augments": ["wings"]}])
def test_what_the_catalog_lacks_is_refused_at_its_field(wrong):
    with pytest.raises(Malformed) as refusal:
        answer("craft", **{"item": "bow", "base": 3} | wrong)
    assert refusal.value.errors.keys() == wrong.keys()
