from functools import partial

import pytest

from rules.play.playbook import NotNow
from tests.rules.fighting import Fight
from tests.rules.saluna.blocks import block, duel, mage, npc, turn_to


@pytest.mark.parametrize("bearer", ["A", "B"])
def test_a_status_lasts_three_of_its_bearers_turns(bearer):
    fight = duel(mage(red=1))
    fight.do("A", "spell.haste", bearer, faces=(1, 1))
    speeds = [fight.battle[bearer].sheet["spaces"] for _ in range(8) if fight.end_turn() == bearer]
    assert speeds == [2, 2, 2, 1]


@pytest.mark.parametrize(("spell", "healths"), [("poison", [30, 23, 18, 18]), ("doom", [40, 40, 40, 0])])
def test_poison_bites_as_a_turn_begins_and_doom_as_the_third_ends(spell, healths):
    fight = duel(mage(black=3, mind=3))
    fight.do("A", f"spell.{spell}", "B", faces=(5, 5, 5))
    for health in healths:
        fight.end_turn()
        assert fight.health("B") == health
        fight.end_turn()


def test_casting_berserk_on_a_cultist_leaves_it_constant():
    fight = duel(mage(red=1), npc("civilian-cultist"))
    fight.do("A", "spell.berserk", "B")
    fight.defend("B", "accept", faces=(3, 3))
    assert fight.statuses("B") == {"berserk": None}


def test_doom_cast_again_keeps_its_count():
    fight = duel(mage(black=3, mind=3))
    for _ in range(3):
        fight.do("A", "spell.doom", "B", faces=(5, 5, 5))
        turn_to(fight)
    assert fight.health("B") == 0


def test_doom_on_oneself_spares_the_turn_under_way():
    fight = duel(mage(black=3, mind=3), block(statuses=["reflect"]))
    fight.do("A", "spell.doom", "B", faces=(5, 5, 5))
    assert [turn_to(fight, "B").health("A") for _ in range(4)] == [40, 40, 40, 0]


@pytest.mark.parametrize(
    ("first", "second", "toughness"), [("protectara", "protect", [3, 3, 2, 1]), ("protect", "protectara", [3, 3, 3, 1])]
)
def test_each_casting_keeps_its_own_strength_and_time(first, second, toughness):
    fight = duel(mage(white=2), ally=block())
    fight.do("A", f"spell.{first}", "D", faces=(4, 4))
    turn_to(fight).do("A", f"spell.{second}", "D", faces=(4, 4))
    assert [turn_to(fight, "D").battle["D"].sheet["toughness"] for _ in range(4)] == toughness


def test_a_song_lasts_until_the_singers_next_turn_on_everyone():
    fight = duel(block(abilities=["nightingale"]), block(), block(), ally=block())
    fight.do("A", "ability.nightingale", "A")
    for name in "BCD":
        turn_to(fight, name)
        assert ["heartened" in fight.statuses(each) for each in "ABD"] == [True, False, True]
    assert turn_to(fight).statuses("A") == fight.statuses("D") == {}


def test_two_singers_do_not_add_up_or_cut_each_other_short():
    fight = duel(block(abilities=["rondelle"]), ally=block(abilities=["rondelle"]))
    fight.do("A", "ability.rondelle", "A")
    turn_to(fight, "D").do("D", "ability.rondelle", "D")
    assert [turn_to(fight, name).battle["A"].sheet["attack_bonus"] for name in "ABD"] == [1, 1, 0]


def test_a_change_of_speed_changes_the_order_while_it_lasts():
    fight = Fight("saluna", {"A": mage(black=3, mind=3, speed=2)}, {"B": block(speed=3)}).start()
    turn_to(fight).do("A", "spell.toad", "B", faces=(5, 5, 5))
    assert "".join(fight.end_turn() for _ in range(8)) == "ABABABBA"


def test_haste_leaves_the_order_alone():
    fight = Fight("saluna", {"A": mage(red=1, speed=2)}, {"B": block(speed=3)}).start()
    turn_to(fight).do("A", "spell.haste", "A", faces=(1, 1))
    assert fight.state.units["A"].initiative == 2


def test_a_turn_that_the_first_release_stored_does_not_count_for_its_new_statuses():
    fight = duel(block())
    fight.battle.change("A", {"play": {"fresh": ["haste"], "statuses": {"haste": {"status": "haste", "rounds": 3}}}})
    assert [turn_to(fight).statuses("A") for _ in range(2)] == [{"haste": 3}, {"haste": 2}]


def test_death_that_is_added_by_hand_overrules_the_stored_health():
    fight = duel(block())
    fight.battle.change("B", {"play": {"health": 25, "statuses": {"s": {"status": "death"}}}})
    assert fight.health("B") == 0


def test_the_notes_of_a_battle_end_with_it():
    fight = duel(block(abilities=["sure-shot", "train"], mind=1), block(), block())
    fight.do("A", "ready.sure-shot")
    turn_to(fight).do("A", "ability.train", "B")
    fight.battle.finish()
    play = fight.battle["A"].character.play
    assert (play.sighted, play.trained, fight.statuses("B")) == (None, None, {})


@pytest.mark.parametrize(("gear_id", "act"), [("g1", "free"), ("g2", "main")])
def test_changing_gear_takes_an_act(gear_id, act):
    battle = duel(block("dagger", "mail")).battle
    change = partial(battle.happen, "A", "Gear", partial(battle.rules.equipped, gear_ids=[gear_id]))
    change()
    with pytest.raises(NotNow, match=f"{act} act"):
        change()


def test_drawing_a_scimitar_moves_you_up_the_order():
    fight = Fight("saluna", {"A": block("scimitar", speed=2)}, {"B": block(speed=2)})
    fight.battle.change("A", {"gear": {"g1": {"equipped": False}}})
    battle = turn_to(fight.start()).battle
    battle.change("A", {"gear": {"g1": {"equipped": True}}})
    battle.happen("A", "Gear", partial(battle.rules.equipped, gear_ids=["g1"]))
    assert fight.state.units["A"].initiative == 3


@pytest.mark.parametrize(
    ("spell", "faces", "order", "spaces"),
    [("slow", (1, 1, 1, 1), "BCABCA", 3), ("chicken", (5, 5, 5, 5), "CBACBA", 5)],
)
def test_the_order_follows_speed_and_not_movement(spell, faces, order, spaces):
    foes = {"B": block(speed=4), "C": block(speed=3)}
    fight = Fight("saluna", {"A": mage(red=4, mind=4, speed=5)}, foes).start()
    fight.do("A", f"spell.{spell}", "B", faces=faces)
    assert "".join(fight.end_turn() for _ in order) == order
    assert fight.battle["B"].sheet["spaces"] == spaces
