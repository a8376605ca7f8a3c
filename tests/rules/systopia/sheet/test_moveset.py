import pytest

from tests.helpers import problems
from tests.rules.systopia.moves import codes, with_attacks


def combo(target, **fields):
    return {"type": "melee", "benefits": {"combo": 1}, "combo": {"1": target}, **fields}


def test_grades_and_extra_specials_cost_move_points():
    attacks = {f"a{n}": {"type": "ranged"} for n in range(5)} | {"b": {"type": "magical", "grade": "omega"}}
    sheet = with_attacks(attacks)
    assert (sheet.budgets["move_points"].spent, problems(sheet)) == (4 + 2 * 2, [("over_budget", "attacks")])


def test_a_slot_holds_one_attack_of_its_family():
    attacks = {"a": {"slot": "up-smash"}, "b": {"slot": "up-air"}, "c": {"slot": "up-air"}}
    assert problems(with_attacks(attacks)) == [("not_allowed", "attacks.a.slot"), ("not_allowed", "attacks.c.slot")]


def test_air_attacks_do_not_count_towards_the_eleven():
    sheet = with_attacks({"a": {"slot": "up-air"}, "b": {}, "c": {"type": "smash"}})
    messages = [note.message for note in sheet.notes if note.code == "unfinished"]
    assert messages == ["Still to design: 4 specials, 2 smashes and 3 ground normals."]


def test_a_follow_up_costs_no_move_points_or_sp_unless_it_has_a_slot():
    attacks = {"a": combo("b", grade="beta"), "b": {"type": "melee", "grade": "beta"}}
    sheet = with_attacks(attacks)
    assert (sheet.budgets["move_points"].spent, sheet.attacks["b"].stats["sp"].value, sheet.legal) == (1, 0, True)
    attacks["b"]["slot"] = "up-special"
    sheet = with_attacks(attacks)
    assert (sheet.budgets["move_points"].spent, sheet.attacks["b"].stats["sp"].value) == (2, 4)


@pytest.mark.parametrize(
    ("attacks", "expected"),
    [
        ({"a": combo("a")}, ["not_allowed"]),
        ({"a": combo("b"), "b": combo("c"), "c": combo("a")}, ["not_allowed"]),
        ({"a": combo("c"), "b": combo("c"), "c": {}}, []),
        ({"a": combo("gone")}, ["unknown_entry"]),
        ({"a": combo("gone", benefits={})}, []),
        ({"a": combo("b"), "b": {"type": "melee", "grade": "omega"}}, ["not_allowed"]),
        ({"a": combo("b", type="normal"), "b": {"type": "melee"}}, ["not_allowed"]),
        ({"a": combo("b"), "b": {"benefits": {"accurate": 2}, "drawbacks": {"stationary": 1}}}, ["prerequisite"]),
    ],
)
def test_links_are_flat_and_never_loop(attacks, expected):
    assert codes(with_attacks(attacks)) == expected


def test_the_longest_chain_evaluates():
    assert with_attacks({f"a{n}": combo(f"a{n + 1}") for n in range(499)} | {"a499": {}}).legal


@pytest.mark.parametrize(
    ("face", "highest", "too_high"),
    [(3, "alpha", "beta"), (4, "beta", "gamma"), (7, "gamma", "epsilon"), (8, "epsilon", "omega")],
)
def test_each_face_of_a_random_attack_has_its_grade(face, highest, too_high):
    opener = {"type": "melee", "grade": "omega", "benefits": {"random-attack": 1}, "random_moves": {str(face): "b"}}
    found = [
        codes(with_attacks({"a": opener, "b": {"type": "melee", "grade": grade}})) for grade in (highest, too_high)
    ]
    assert found == [[], ["not_allowed"]]
