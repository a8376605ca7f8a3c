"""Statuses end on the right turn, and no combination makes a turn endless."""

import pytest

from rules.play.playbook import NotNow
from tests.rules.crystallix.arena import Arena
from tests.rules.crystallix.characters import foe, quester, special


def time_cop(**fields):
    return quester(spells={key: {} for key in ("parallax", "time-stop", "kenaz", "laguz", "bioga", "re-do")}, **fields)


@pytest.mark.parametrize("first", ["parallax", "time-stop"])
@pytest.mark.parametrize("second", ["parallax", "time-stop"])
def test_only_one_extra_turn_is_gained_in_a_turn(first, second):
    assert not Arena(time_cop()).use(f"spell.{first}").can(f"spell.{second}")


@pytest.mark.parametrize(("agility", "actions"), [(50, 3), (100, 4), (300, 4)])
def test_parallax_keeps_to_the_limit_on_actions_and_the_turn_after_next_is_whole(agility, actions):
    arena = Arena(time_cop(stats={"agility": agility})).use("spell.parallax")
    assert arena.left("actions") == actions
    assert (arena.rounds().state.round, arena.left("agi"), arena.can("spell.parallax")) == (3, 2 + agility // 10, True)


def test_a_buff_on_yourself_during_parallax_brings_5_chronomentia():
    arena = Arena(time_cop()).use("spell.parallax").hit()
    assert arena.battle["A"].sheet["chronomentia"] == 0
    assert arena.use("spell.kenaz").battle["A"].sheet["chronomentia"] == 5


def test_time_stop_ends_with_the_turn():
    assert Arena(time_cop()).use("spell.time-stop").until("B").statuses("A") == {}


def test_leppa_berries_refresh_a_turn_once():
    arena = Arena(quester(gear={"g": {"item": "leppa-berry", "quantity": 9}})).hit().use("item.g")
    assert (arena.left("actions"), arena.can("item.g"), arena.rounds().can("item.g")) == (3, False, True)


def test_a_block_rules_out_a_full_turn_spell_on_the_next_turn_only():
    arena = Arena(time_cop()).until("B").be_hit(defence="block")
    assert [arena.rounds().can("spell.laguz", "B") for _ in range(2)] == [False, True]


def test_triple_corrode_hurts_on_a_defense_after_its_bearers_turn_and_then_ends():
    hero = quester(attacks={"a": special({"status-corrode": 3}, damage_share=90), "jab": {}})
    arena = Arena(hero).hit().until("B").be_hit()
    assert arena.lost() == 90 + 30
    assert arena.rounds().use("attack.jab", "B").lost() == 120 + 60 + 30
    assert arena.until("B").statuses("B") == {}


def test_stun_lasts_a_whole_round_for_the_stunners_allies():
    arena = Arena(quester(special({"status-stun": 1})), allies={"D": quester()}).hit()
    assert [list(arena.until(name).statuses("B")) for name in "DA"] == [["stun"], []]


def test_a_parrys_blind_spoils_the_attackers_next_turn_too():
    arena = Arena(quester(special({"status-blind": 1}, source="tech"))).until("B").be_hit(1, defence="parry-a")
    assert [list(arena.until("B").statuses("B")) for _ in range(2)] == [["blind"], []]


def test_bioga_cast_again_keeps_its_count():
    arena = Arena(time_cop()).use("spell.bioga", "B").rounds(2).use("spell.bioga", "B").rounds()
    assert arena.lost() == 33 * (1 + 2 + 3)


def test_determination_works_every_other_round():
    arena = Arena(quester(special({"determination": 1}, self_buff=True)))
    works = []
    for _ in range(3):
        works.append(bool(arena.use("attack.a").statuses("A")))
        arena.rounds()
    assert works == [True, False, True]


def test_a_place_in_the_order_is_for_one_turn_and_gives_no_extra_one():
    arena = (
        Arena(quester(gear={"g": {"item": "super-sneakers"}}), foes={"C": foe()}, order="BAC").until("A").use("item.g")
    )
    assert [arena.end_turn() for _ in range(7)] == [*"C", *"ABC", *"BAC"]


def test_re_do_needs_a_hit_and_takes_back_its_status():
    arena = Arena(time_cop(), quester(special({"status-stun": 1})))
    with pytest.raises(NotNow, match="No attack"):
        arena.use("spell.re-do")
    arena.be_hit().use("spell.re-do", faces=[2])
    assert (arena.lost("A"), arena.statuses("A"), arena.left("block_points")) == (1, {}, 1)


def test_the_rules_notes_go_when_the_battle_ends():
    arena = Arena(time_cop()).be_hit()
    assert arena.battle["A"].character.play.notes
    arena.battle.finish()
    assert arena.battle["A"].character.play.notes is None
