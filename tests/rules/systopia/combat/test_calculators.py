import icepool
import pytest

ROUTE = "/api/v1/systems/systopia/calculators/attack/"
SWING = {"accuracy": 5, "evasion": 14, "damage": 40}
SPELL = {"dc": 15, "save": 3, "damage": 39}


def test_the_odds_of_an_attack_match_icepool(visitor):
    reply = visitor.post(ROUTE, SWING | {"defense": 6, "resistance": 50, "critical_from": 19}, format="json").json()
    expected = icepool.d20.map(lambda die: 0 if die <= 9 else 37 if die >= 19 else 17)
    assert reply["distribution"] == {str(damage): float(expected.probability(damage)) for damage in expected}
    assert (reply["chance"], reply["mean_damage"]) == (0.55, float(expected.mean()))


@pytest.mark.parametrize(
    ("question", "hit", "damage"),
    [
        (SWING | {"dice": [20], "defense": 5}, True, 75),
        (SWING | {"dice": [20], "evasion": 25}, False, 0),
        (SWING | {"dice": [10], "defense": 99}, True, 0),
        (SWING | {"dice": [10], "resistance": -150}, True, 140),
        (SWING | {"dice": [10], "damage": 5, "resistance": 150}, True, -3),
        (SPELL | {"dice": [11]}, True, 39),
        (SPELL | {"dice": [12], "defense": 5}, False, 15),
        (SPELL | {"dice": [20]}, False, 20),
    ],
)
def test_a_roll_is_resolved_in_the_books_order(visitor, question, hit, damage):
    assert visitor.post(ROUTE, question, format="json").json()["result"] == {"hit": hit, "damage": damage}


@pytest.mark.parametrize(
    ("question", "field"),
    [
        (SWING | {"dice": [1, 2]}, "dice"),
        (SWING | {"dice": [21]}, "dice"),
        (SWING | SPELL, "accuracy"),
        ({"damage": 1}, "accuracy"),
    ],
)
def test_an_impossible_question_names_its_field(visitor, question, field):
    reply = visitor.post(ROUTE, question, format="json")
    assert (reply.status_code, reply.json()["field"]) == (400, field)
