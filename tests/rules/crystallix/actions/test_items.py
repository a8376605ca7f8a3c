from fractions import Fraction

import pytest

from tests.rules.crystallix.characters import carrying, left, player, special


@pytest.mark.parametrize(
    ("item", "hp", "agi"), [("eggman-sandwich", 350, 11), ("ivantek-recovery-vial", 500, 11), ("sitrus-berry", 150, 10)]
)
def test_healing_is_used_up(item, hp, agi):
    eater = carrying(item, play={"hp": 100})
    eater.do("item.g")
    assert (left(eater, "hp", "agi", "actions"), eater.character.gear) == ((hp, agi, 2), {})


def test_able_juice_cures_every_bad_status_that_can_be_removed():
    patient = player(statuses={"blind": {}, "kenaz": {}})
    player(special({"status-stun": 1, "unremovable": 1})).do("attack.a", 100, target=patient)
    carrying("able-juice").do("item.g", target=patient)
    assert patient.statuses.keys() == {"kenaz", "stun"}


def test_an_extinguisher_has_5_charges_and_duct_tape_adds_one():
    owner = player(gear={"g": {"item": "fire-extinguisher", "used": 3}, "tape": {"item": "duct-tape"}})
    assert owner.do("item.g", 99).total == 210
    owner.do("item.tape")
    assert [owner.offer(key).action.stock for key in ("item.g", "item.tape")] == ["2 uses left", "4 uses left"]


@pytest.mark.parametrize(("roll", "hp"), [(49, 200), (50, 100)])
def test_a_poison_mushroom_corrodes_from_a_roll_of_50(roll, hp):
    target = player()
    carrying("poison-mushroom").do("item.g", roll, target=target)
    target.do("clock.round")
    assert target.pools["hp"] == hp


def test_crescent_fruit_raises_rolls_halves_dodge_and_slows_attacks():
    eater = carrying("crescent-fruit")
    eater.do("item.g")
    offer = eater.offer("attack.a", rating=50)
    assert (offer.odds.chance, offer.action.costs(offer.answers)["agi"]) == (Fraction(70, 100), 2)
    assert eater.sheet["dodge"] == 10


def test_metal_cola_repeats_an_attack_and_each_hit_costs_10():
    drinker = carrying("metal-cola")
    drinker.do("item.g")
    assert drinker.offer("attack.a", rating=50).odds.chance == (0 + Fraction(1, 2) + Fraction(3, 4)) / 3
    assert [drinker.do("attack.a", *faces).total for faces in ((1,), (3, 99, 99))] == [0, 120]
    assert drinker.pools["hp"] == 480


def test_a_magic_vial_halves_a_spell_and_a_full_turn_one_takes_two():
    mage = player(spells={"uruz": {}, "curaga": {}}, gear={"g": {"item": "ivantek-magic-vial", "quantity": 2}})
    for costs in ([3, 12], [3, 6]):
        mage.do("item.g")
        assert [mage.sheet.attacks[f"spell:{key}"].stats["agi"].value for key in ("uruz", "curaga")] == costs


def test_a_held_sitrus_berry_goes_off_below_half_for_an_action():
    holder = carrying("sitrus-berry", equipped=True)
    holder.take(250)
    assert holder.pools["hp"] == 250
    holder.take(1)
    assert (left(holder, "hp", "agi", "actions"), holder.character.gear) == ((374, 12, 2), {})


def test_a_held_berry_waits_for_an_action_and_doesnt_raise_the_fallen():
    spent, fallen = (carrying("sitrus-berry", equipped=True, play={"actions": actions}) for actions in (0, 3))
    spent.take(400)
    fallen.take(500)
    assert (spent.pools["hp"], fallen.pools["hp"]) == (100, 0)
    spent.do("clock.round")
    assert left(spent, "hp", "actions") == (225, 2)


def test_a_targets_held_berry_clears_the_status_as_it_lands():
    holder = carrying("cheri-berry", equipped=True)
    player(special({"status-stun": 1, "range": 1})).do("attack.a", 100, target=holder)
    assert (holder.statuses, holder.character.gear) == ({}, {})


def test_an_eaten_berry_takes_off_one_stack():
    eater = carrying("rawst-berry", statuses={"corrode": {"levels": 3}})
    eater.do("item.g")
    assert eater.character.play.statuses["corrode"].levels == 2


def test_a_held_leppa_berry_restores_a_spent_turn():
    holder = carrying("leppa-berry", equipped=True, play={"agi": 0, "actions": 0})
    holder.do("held.g")
    assert left(holder, "agi", "actions") == (4, 2)
