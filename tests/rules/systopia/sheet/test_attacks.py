import pytest

from tests.helpers import notes, problems
from tests.rules.systopia.moves import codes, numbers, points, with_attack, with_attacks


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


@pytest.mark.parametrize(
    ("attack_type", "benefits", "drawbacks", "expected"),
    [
        ("melee", ["accurate", "fast-attack"], [], []),
        ("magical", ["accurate", "ranged"], [], []),
        ("melee", ["charge", "fast-attack"], [], ["prerequisite"]),
        ("normal", ["high-knockback", "fast-attack"], ["stationary"], ["prerequisite"]),
        ("smash", {"fast-attack": 3}, {"hp-cost": 2}, []),
        ("melee", {"fast-attack": 3}, [], ["out_of_range"]),
        ("melee", ["deflector"], [], ["prerequisite"]),
        ("ranged", ["defender", "damage-shield"], ["no-damage"], ["prerequisite"]),
        ("ranged", ["defender", "deflect-shield", "damage-shield"], ["no-damage"], []),
        ("melee", ["weapon-grab"], [], ["prerequisite"]),
        ("smash", [], ["no-damage"], ["prerequisite"]),
        ("melee", ["increase-gauge"], {"overdrive-attack": 2}, ["prerequisite"]),
        ("melee", {"increase-gauge": 2}, {"overdrive-attack": 2}, []),
        ("melee", ["ranged"], [], ["not_allowed"]),
        ("melee", ["thrown-projectile"], [], ["not_allowed"]),
        ("ranged", [], ["weak-attack"], ["not_allowed"]),
        ("magical", [], ["dull-attack"], ["not_allowed"]),
        ("magical", ["healing"], ["backfiring-attack"], ["not_allowed"]),
        ("normal", {"accurate": -1, "throw-attack": 1}, [], ["not_allowed"]),
        ("melee", {"grab": -1}, [], ["out_of_range"]),
        ("melee", {"grab": 2}, [], ["out_of_range"]),
        ("melee", [], {"self-debuff": 3}, ["out_of_range"]),
        ("melee", {"critical-attack": 2}, [], []),
        ("smash", {"critical-attack": 2}, {"hp-cost": 3}, ["out_of_range"]),
        ("melee", {"teleport": 9}, [], ["unknown_entry"]),
        ("normal", {"extra-damage": 2}, [], ["over_budget"]),
    ],
)
def test_requirements_types_and_counts(attack_type, benefits, drawbacks, expected):
    assert codes(with_attack(attack_type, benefits, drawbacks, grade="omega")) == expected


def test_a_rare_benefit_on_a_normal_is_a_note_until_a_gm_decides():
    attacks, path = {"a": {"benefits": {"tumbler": 1}}}, "attacks.a.benefits.tumbler"
    assert ("default_restriction", path) in notes(with_attacks(attacks))
    assert problems(with_attacks(attacks, house_rules={"specials_only": True})) == [("not_allowed", path)]
    assert ("default_restriction", path) not in notes(with_attacks(attacks, house_rules={"specials_only": False}))


def test_a_house_rule_can_cap_the_points_from_drawbacks():
    attacks = {"a": {"benefits": {"accurate": -2}, "drawbacks": {"hp-cost": 3}}}
    assert points(with_attacks(attacks, house_rules={"drawback_cap": 2})) == (0, 3)


def test_a_missing_weapon_is_an_unknown_entry():
    assert problems(with_attack("melee", weapon="lost")) == [("unknown_entry", "attacks.a.weapon")]
