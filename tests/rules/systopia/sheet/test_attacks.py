import pytest

from tests.helpers import problems
from tests.rules.systopia.moves import numbers, points, with_attack, with_attacks


@pytest.mark.parametrize(
    ("attack_type", "fields", "expected"),
    [
        ("normal", {}, (24, 7, 2, 0)),
        ("normal", {"uses": "mental", "grade": "omega"}, (14, 2, 2, 0)),
        ("smash", {"uses": "mental"}, (39, 7, 4, 0)),
        ("melee", {"grade": "omega"}, (39, 7, 3, 10)),
        ("ranged", {}, (15, 4, 3, 2)),
    ],
)
def test_each_type_starts_from_the_books_template(attack_type, fields, expected):
    assert numbers(with_attack(attack_type, **fields), "damage", "accuracy", "tp", "sp") == expected


def test_damage_is_worked_out_in_order_with_halves_rounding_up():
    attack = {"type": "melee", "weapon": "bat", "benefits": {"extra-damage": 1, "magical": 1, "grab": 1}}
    attack["drawbacks"] = {"weak-attack": 1, "no-damage": 1}
    sheet = with_attacks({"a": attack}, {"bat": {"kind": "weapon", "bonuses": {"accuracy": 5, "damage": 16}}})
    # 0, +5, +14/4 rounded to 4, +16, then 25 halved.
    assert numbers(sheet, "damage", "accuracy") == (13, 12)


def test_a_negative_half_rounds_towards_zero_and_is_out_of_range():
    sheet = with_attack("normal", {"extra-damage": -1, "grab": 1}, ["no-damage"])
    assert (numbers(sheet, "damage"), problems(sheet)) == ((-2,), [("out_of_range", "attacks.a.damage")])


def test_reversed_benefits_have_the_opposite_effect_and_give_points():
    sheet = with_attack("melee", {"accurate": -2, "extra-damage": -1, "fast-attack": -1})
    assert (numbers(sheet, "damage", "accuracy", "tp"), points(sheet), sheet.legal) == ((34, 3, 4), (0, 5), True)


def test_some_benefits_and_drawbacks_count_double_and_element_is_free():
    sheet = with_attack(
        "melee", ["critical-attack", "machinegun", "element"], {"backfiring-attack": 1, "limited-uses": 3}
    )
    assert (points(sheet), numbers(sheet, "critical_from", "uses")) == ((4, 6), (19, 1))


def test_percentage_costs_round_once_and_then_repeat():
    sheet = with_attack("ranged", ["thrown-projectile"], {"extra-sp-cost": 3, "hp-cost": 2})
    assert numbers(sheet, "sp", "hp_cost", "damage") == (2 + 3 * 4, 2 * 27, 22)


def test_a_pure_sp_drain_gets_one_point_for_its_two_drawbacks():
    sheet = with_attack("melee", ["sp-damage"], ["weak-attack", "no-damage"])
    assert (numbers(sheet, "damage", "sp_damage"), points(sheet)) == ((0, 8), (1, 2))
