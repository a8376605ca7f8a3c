"""Trips, disarms, tackles, sunders, bluffs, thefts and Aid."""

import pytest

from rules.play.playbook import NotNow
from tests.rules.soluna.skirmishes import (
    damage_to_bob,
    expert,
    gear_of,
    hero,
    is_allowed,
    levels,
    piece,
    skirmish,
    until_turn_of,
)


@pytest.mark.parametrize(
    ("action", "block", "allowed"),
    [
        ("trip", {"size": "large"}, True),
        ("trip", {"size": "huge"}, False),
        ("trip", {"legs": 0}, False),
        ("trip", {"flies": True}, False),
        ("tackle", {"size": "medium"}, True),
        ("tackle", {"size": "large"}, False),
        ("disarm", {}, True),
        ("disarm", {"unarmed": True}, False),
    ],
)
def test_size_legs_wings_and_empty_hands_limit_a_maneuver(action, block, allowed):
    assert is_allowed(skirmish(bob={"block": block}).do, "Ann", f"task.{action}", "Bob") == allowed


@pytest.mark.parametrize(("die", "statuses"), [(3, {}), (4, {"prone": None})])
def test_each_further_pair_of_legs_adds_two(die, statuses):
    fight = skirmish(expert("combat", 6), {"block": {"legs": 3}})
    fight.do("Ann", "task.trip", "Bob", faces=[die])
    assert fight.statuses("Bob") == statuses


@pytest.mark.parametrize(
    ("action", "answers", "spent"), [("stand-up", {}, "main"), ("task.tumble", {"aim": "get-up"}, "move")]
)
def test_standing_takes_the_main_action_or_with_acrobatics_the_move(action, answers, spent):
    fight = skirmish(expert("acrobatics", 15, statuses=["prone"]))
    fight.do("Ann", action, **answers)
    assert (fight.statuses("Ann"), fight.position("Ann")) == ({}, 3)
    assert fight.state.units["Ann"].acts == {"main": 1, "move": 1} | {spent: 0}


@pytest.mark.parametrize(
    ("answers", "in_hand"), [({}, ["g2"]), ({"which": "last"}, ["g1"]), ({"aim": "disarm-two"}, [])]
)
def test_a_disarm_drops_the_chosen_weapons(answers, in_hand):
    fight = skirmish(expert("combat", 10), hero(piece("melee-weapon"), piece("bow")))
    fight.do("Ann", "task.disarm", "Bob", **answers)
    assert [key for key, entry in gear_of(fight, "Bob").items() if entry.equipped] == in_hand


def disarmed():
    fight = skirmish(bob=hero(piece("melee-weapon", bonuses={"combat": 2})))
    fight.do("Ann", "task.disarm", "Bob", faces=[6])
    return until_turn_of(fight, "Bob")


def test_a_dropped_weapon_gives_nothing_until_a_main_action_picks_it_up():
    fight = disarmed()
    assert fight.battle["Bob"].sheet["combat_bonus"] == 0
    with pytest.raises(NotNow, match="2 spaces away"):
        fight.place(Bob=6).do("Bob", "pick-up.g1")
    fight.place(Bob=5).do("Bob", "pick-up.g1")
    assert (fight.battle["Bob"].sheet["combat_bonus"], fight.state.units["Bob"].acts["main"]) == (2, 0)


def test_a_dropped_weapon_comes_back_after_the_battle():
    fight = disarmed()
    fight.battle.finish()
    assert (gear_of(fight, "Bob")["g1"].dropped_at, fight.battle["Bob"].sheet["combat_bonus"]) == (None, 2)


def equip(fight, name, gear_id):
    fight.battle.change(name, {"gear": {gear_id: {"equipped": True}}})
    fight.battle.happen(name, "Gear", lambda scene: fight.battle.rules.equipped(scene, [gear_id]))


def test_the_gear_tab_obeys_the_turn():
    assert not is_allowed(equip, disarmed(), "Bob", "g1")
    stowed = piece("melee-weapon", equipped=False)
    assert not is_allowed(equip, skirmish(hero(stowed, statuses=["grappled"])), "Ann", "g1")
    fight = skirmish(hero(stowed, stowed, stowed, piece("body-armor", "slot")))
    assert [is_allowed(equip, fight, "Ann", key) for key in ("g3", "g1", "g2")] == [True, True, False]


@pytest.mark.parametrize(
    ("answers", "bob_at", "statuses"),
    [
        ({"aim": "back-1-space"}, 7, {}),
        ({"aim": "back-2-spaces"}, 8, {}),
        ({"aim": "back-farther", "with-back-farther": 2}, 10, {}),
        ({"aim": "knock-down"}, 6, {"prone": None}),
    ],
)
def test_a_tackle_runs_up_and_pushes_or_floors(answers, bob_at, statuses):
    fight = skirmish(expert("combat", 25, origin={"dexterity": 2}), apart=3)
    fight.do("Ann", "task.tackle", "Bob", **answers)
    assert (fight.position("Ann"), fight.position("Bob"), fight.statuses("Bob")) == (5, bob_at, statuses)


def test_a_failed_tackle_ends_beside_its_target():
    assert not is_allowed(skirmish(apart=3).do, "Ann", "task.tackle", "Bob")
    fight = skirmish(apart=2)
    fight.do("Ann", "task.tackle", "Bob", faces=[5])
    assert (fight.position("Ann"), fight.position("Bob")) == (4, 5)


@pytest.mark.parametrize(("die", "bob_at", "statuses"), [(6, 5, {"prone": None}), (5, 4, {})])
def test_a_tackle_into_another_needs_a_second_roll_and_floors_both(die, bob_at, statuses):
    fight = skirmish(foe=hero())
    fight.do("Ann", "task.tackle", "Bob", faces=[6, die])
    assert (fight.position("Bob"), fight.statuses("Bob"), fight.statuses("Dan")) == (bob_at, statuses, statuses)


def test_a_stat_blocks_weapon_is_sundered_until_it_breaks():
    fight = skirmish(expert("sunder", 5), {"block": {}}, house_rules={"limited_turns": False})
    assert not fight.do("Ann", "sunder.weapon", "Bob", faces=[5]).success
    assert sum(is_allowed(fight.do, "Ann", "sunder.weapon", "Bob", faces=[6]) for _ in range(9)) == 5
    assert fight.battle.rules.playbook.action(fight.battle["Bob"], "attack.weapon") is None


def test_the_size_that_a_gm_gives_stays_with_the_piece():
    fight = skirmish(expert("sunder", 1), {"block": {}})
    fight.do("Ann", "sunder.armor", "Bob", faces=[6], size="tiny")
    assert (gear_of(fight, "Bob")["armor"].hardness_lost, fight.battle["Bob"].sheet["armor_challenge"]) == (1, 6)


@pytest.mark.parametrize(("defense", "cracks"), [((6, 5), 0), ((5, 5), 1)])
def test_an_umbrian_defends_against_a_sunder(defense, cracks):
    assert not is_allowed(skirmish().do, "Ann", "sunder.umbrian", "Bob")
    fight = skirmish(expert("sunder", 5), {"block": {"race": "Umbrian", "toughness": 2}})
    fight.do("Ann", "sunder.umbrian", "Bob", faces=[6, *defense])
    assert levels(fight, "Bob", "cracked") == cracks


@pytest.mark.parametrize(("die", "penalty"), [(2, 0), (3, 1), (6, 4)])
def test_a_bluff_lowers_defense_by_its_margin_through_the_bluffers_next_turn(die, penalty):
    fight = skirmish(expert("deception", 6))
    fight.do("Ann", "task.bluff", "Bob", faces=[die, 1], aim="in-battle")
    assert damage_to_bob(until_turn_of(fight, "Ann"), "brawl", 3, 3) == penalty
    fight.end_turn()
    assert fight.statuses("Bob") == {}


def test_hiding_needs_concealment_and_ends_when_noticed():
    cover = {"or-minimal-concealment": "minimal-concealment"}
    fight = skirmish(foe=hero()).place(Dan=2)
    fight.do("Ann", "task.sneak", "Bob", faces=[6, 1])
    assert fight.statuses("Ann") == {}
    until_turn_of(fight, "Ann").do("Ann", "task.sneak", "Bob", "Dan", faces=[3, 1, 3, 6], **cover)
    assert [bool(fight.plan(name, "brawl", "Ann").why_not_at("Ann")) for name in ("Bob", "Dan")] == [True, False]
    until_turn_of(fight, "Bob").do("Bob", "task.notice", "Ann", faces=[6, 1])
    assert fight.statuses("Ann") == {}


@pytest.mark.parametrize("action", ["brawl", "task.trip", "sunder.weapon", "item.g1", "cast.g2"])
def test_any_attack_gives_the_hidden_away_and_upsets_the_balancing(action):
    ann = hero(piece("damaging-item"), piece("helmet", "acolyte-magic"), statuses=["hiding"])
    fight = skirmish(ann, hero(piece("bow"), statuses=[{"status": "balancing", "challenge": 6}]))
    fight.do("Ann", action, "Bob", faces=[1, 1, 1])
    assert (fight.statuses("Ann"), fight.statuses("Bob")) == ({}, {"prone": None})


@pytest.mark.parametrize(("size", "total"), [("tiny", 7), ("small", 5), ("medium", 3), ("large", -1), ("huge", -5)])
def test_a_creatures_size_changes_its_stealth(size, total):
    assert skirmish(hero(size=size)).do("Ann", "task.sneak", "Bob", faces=[3, 1]).total == total


def test_a_theft_takes_one_carried_thing_that_is_small_enough():
    bob = hero(piece("bow", equipped=False), piece("healing-item", quantity=2))
    fight = skirmish(expert("stealth", 10), bob)
    fight.do("Ann", "task.steal", "Bob", aim="tiny-item")
    assert [(each.item, each.quantity) for each in gear_of(fight, "Ann").values()] == [("healing-item", 1)]
    assert [each.quantity for each in gear_of(fight, "Bob").values()] == [1, 1]


def test_treatment_gives_its_margin_to_one_try_at_shaking_off():
    fight = skirmish(expert("aid", 7), friend=hero(statuses=["frozen"]))
    fight.do("Ann", "task.treat", "Cat", faces=[6], aim="treat-status")
    assert "Wait" in fight.plan("Ann", "task.treat", "Cat", aim="treat-status").why_not_at("Cat")
    assert until_turn_of(fight, "Cat").do("Cat", "shake-off.frozen", faces=[2]).total == 2 + 3
    assert fight.statuses("Cat") == {"frozen": None}


DEADLY = [("task.treat", {"aim": "heal-deadly-wounds"}), ("deadly-wounds.g1", {})]


@pytest.mark.parametrize(("action", "answers"), DEADLY)
def test_deadly_wounds_wait_for_the_foes_to_fall_and_heal_the_kit_and_the_margin(action, answers):
    medic, patient = expert("aid", 10, piece("healing-item", heals=4)), hero(hurt_to=0)
    with pytest.raises(NotNow, match="too long"):
        skirmish(medic, friend=patient).do("Ann", action, "Cat", **answers)
    fight = skirmish(medic, hero(hurt_to=0), friend=patient)
    fight.do("Ann", action, "Cat", faces=[6], **answers)
    assert (fight.health("Cat"), gear_of(fight, "Ann")) == (4 + 3, {})


@pytest.mark.parametrize(
    ("gear", "aim", "patient", "reason"),
    [
        ([], "heal-deadly-wounds", "Bob", "healing kit"),
        ([piece("healing-item")], "heal-deadly-wounds", "Cat", "stable"),
        ([piece("healing-item")], "heal-deadly-wounds", "Ann", "yourself"),
        ([], "care", "Ann", "yourself"),
    ],
)
def test_long_treatments_have_their_conditions(gear, aim, patient, reason):
    with pytest.raises(NotNow, match=reason):
        skirmish(hero(*gear), hero(hurt_to=0), friend=hero()).do("Ann", "task.treat", patient, aim=aim)


@pytest.mark.parametrize(
    ("aim", "watchers", "allowed"), [("large-item", 0, True), ("large-item", 1, False), ("small-item", 1, True)]
)
def test_nothing_large_is_stolen_under_a_watchers_eye(aim, watchers, allowed):
    assert is_allowed(skirmish().do, "Ann", "task.steal", "Bob", aim=aim, **{"with-watched": watchers}) == allowed
