import pytest

from rules.play.playbook import NotNow
from tests.rules.soluna.players import actions, player

SALVE = {"g1": {"item": "healing-item", "heals": 4, "quantity": 2}}


def hurt(damage, gear=None, play=None, **options):
    patient = player(gear, play, origin={"health": 30, "toughness": 3}, **options)
    patient.take(damage)
    return patient


def test_a_healing_item_heals_up_to_full_and_is_used_up():
    patient = hurt(6, SALVE)
    patient.do("item.g1")
    assert patient.pools["health"] == 28
    patient.do("item.g1")
    assert (patient.pools["health"], patient.character.gear) == (30, {})


@pytest.mark.parametrize(("house_rules", "health"), [(None, 15), ({"item_healing": 12}, 22)])
def test_one_from_the_shop_heals_what_the_house_rule_says(house_rules, health):
    patient = hurt(20, {"g1": {"item": "healing-item"}}, house_rules=house_rules)
    patient.do("item.g1")
    assert patient.pools["health"] == health


def test_a_healing_item_can_be_spent_on_someone_else():
    medic, fallen = hurt(10, SALVE), hurt(40)
    medic.do("item.g1", patient="other")
    medic.do("item.g1", target=fallen)
    assert (medic.pools["health"], fallen.pools["health"], fallen.statuses) == (20, 4, {})


@pytest.mark.parametrize(("faces", "health"), [((6, 6, 4), 4 + 3), ((6, 6, 1), 0)])
def test_deadly_wounds_heal_by_the_kit_and_each_point_over_13(faces, health):
    medic, fallen = player(SALVE, skills={"aid": 2}), hurt(30)
    medic.do("deadly-wounds.g1", *faces, target=fallen)
    assert (fallen.pools["health"], medic.character.gear["g1"].quantity) == (health, 1)


@pytest.mark.parametrize("damage", [29, 31])
def test_deadly_wounds_are_treated_only_on_someone_stable_at_0(damage):
    with pytest.raises(NotNow, match="stable"):
        player(SALVE).do("deadly-wounds.g1", 6, target=hurt(damage))


def test_any_other_item_is_spent_and_left_to_the_table():
    scout = player({"g1": {"name": "Flare", "description": "Burns."}})
    assert "deadly-wounds.g1" not in actions(scout)
    assert (scout.do("item.g1").lines, scout.character.gear) == (["Burns."], {})
