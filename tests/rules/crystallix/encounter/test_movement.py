"""Throws, hazards, avatars, vehicles, fleeing and changing gear."""

import pytest

from rules.play.playbook import NotNow
from tests.rules.crystallix.arena import Arena
from tests.rules.crystallix.characters import foe, quester, special, weapon

GRABBER = quester(special({"status-grab": 1}))
TRAPPER = quester(special({"hazard": 1, "status-blind": 1}, source="tech"))


def summoner(copies=1, **modules):
    """Magic 20 gives an avatar of 40 HP for 2 rounds, whose attack deals 10."""
    return quester(special({"summon": copies, **modules}), stats={"magic": 20})


def test_the_grabbed_cant_move_or_flee_until_the_holder_walks_off():
    arena = Arena(GRABBER).hit()
    with pytest.raises(NotNow, match="Grab"):
        arena.walk("B", 4)
    assert not arena.can("flee", name="B")
    assert arena.walk("A", 4).statuses("B") == {}


def test_only_the_holder_throws_and_only_once_and_a_fallen_holder_lets_go():
    arena = Arena(GRABBER, foe(900), allies={"D": GRABBER}).hit()
    assert (arena.can("throw", "B", name="D"), arena.use("throw", "B").can("throw", "B")) == (False, False)
    assert Arena(GRABBER, foe(900)).hit().be_hit().statuses("B") == {}


@pytest.mark.parametrize(("thrower", "target", "row"), [(1, 1, 4), (4, 3, 1), (3, 4, 1)])
def test_a_bumper_always_ends_at_long_range(thrower, target, row):
    assert Arena(quester(gear={"g": {"item": "bumper"}}), A=thrower, B=target).use("item.g", "B").position("B") == row


def test_an_unarmed_long_normal_carries_its_user():
    assert Arena(quester({"range": "long"}), B=4).hit().position("A") == 3
    assert not Arena(quester({"range": "long"}, statuses={"grab": {}}), B=4).can("attack.a", "B")


def test_baton_toss_has_a_limit_of_size_and_an_enemy_takes_a_roll():
    hero = quester(spells={"baton-toss": {}})
    arena = Arena(
        hero, foe(nature={"size": "huge"}), foes={"C": foe(nature={"size": "large"})}, allies={"D": hero}, D=3
    )
    assert [arena.can("spell.baton-toss", name) for name in "BC"] == [False, True]
    assert not arena.can("spell.baton-toss", "C", form="peaceful")
    assert arena.use("spell.baton-toss", "D", faces=[1]).position("A") == 3


def test_rejoin_can_go_back_to_the_last_row():
    arena = Arena(quester(spells={"rejoin": {}}), A=2).walk("A", 4)
    assert arena.use("spell.rejoin", "A", back_to="last-place").position("A") == 2


def test_a_hazard_waits_for_someone_to_come_near_and_strikes_once_with_its_effects():
    arena = Arena(TRAPPER, foe(actions=3), B=4).use("attack.a")
    assert arena.walk("A", 2).walk("B", 3).lost() == 0
    assert (arena.walk("B", 2).lost(), list(arena.statuses("B"))) == (30, ["blind"])
    assert (arena.walk("B", 1).lost(), arena.lost("A")) == (30, 0)


def test_a_hazard_catches_an_ally_or_someone_who_is_thrown_and_fades_next_round():
    assert Arena(TRAPPER, allies={"D": foe()}, D=4).use("attack.a").walk("D", 2).lost("D") == 30
    hero = TRAPPER | {"gear": {"g": {"item": "bumper"}}}
    assert Arena(hero, A=2, B=2).use("attack.a", row="3").use("item.g", "B").lost() == 30
    assert Arena(TRAPPER, B=4).use("attack.a").rounds().walk("B", 1).lost() == 0


def avatars_blows(arena):
    blows = []
    while (avatar := arena.avatar) is not None:
        before = arena.until(avatar).lost()
        blows.append(arena.by(avatar, "attack.a", "B").lost() - before)
        assert not arena.can("attack.a", "B", name=avatar)
        arena.end_turn()
    return blows


@pytest.mark.parametrize(
    ("copies", "hp", "dodge", "blows"), [(1, 40, 10, [10] * 2), (3, 60, 10, [10] * 4), (5, 60, 20, [10, 10, 10, 20])]
)
def test_an_avatar_has_the_books_numbers_and_turns(copies, hp, dodge, blows):
    arena = Arena(summoner(copies)).hit()
    assert (arena.health(arena.avatar), arena.battle[arena.avatar].sheet["dodge"]) == (hp, dodge)
    assert (avatars_blows(arena), arena.statuses("A")) == (blows, {})


def test_an_avatar_keeps_the_attacks_modules_and_a_new_one_replaces_it():
    arena = Arena(summoner(**{"status-stun": 1})).hit(70).hit(70)
    assert (len(arena.state.summoned), arena.statuses("B")) == (1, {})
    assert list(arena.by(arena.avatar, "attack.a", "B").statuses("B")) == ["stun"]


def test_an_avatar_can_be_destroyed_and_goes_with_a_summoner_who_flees():
    arena = Arena(summoner()).hit()
    assert (arena.by("B", "attack.a", arena.avatar).avatar, arena.statuses("A")) == (None, {})
    assert Arena(summoner()).hit().use("flee").avatar is None


def test_an_avatar_that_is_ordered_to_attack_spends_its_next_turn():
    arena = Arena(summoner(2)).hit().rounds().use("avatar", "B")
    assert (arena.lost(), arena.can("avatar", "B"), arena.can("attack.a", "B", name=arena.avatar)) == (20, False, False)


def test_fleeing_takes_a_roll_only_in_close_range():
    assert Arena(B=4).use("flee", faces=[1]).has_fled("A")
    assert not Arena().use("flee", faces=[1]).has_fled("A")


def test_smokebombs_cover_one_person_each():
    arena = Arena(quester(gear={"g": {"item": "smokebomb", "quantity": 2}}), allies={"D": quester(), "E": quester()})
    assert [arena.has_fled(name) for name in arena.use("item.g", cover="side") and "ADE"] == [True, True, False]
    assert not arena.battle["A"].character.gear


def test_an_enemy_in_close_range_can_unplug_c4():
    arena = Arena(quester(gear={"g": {"item": "c-4"}})).use("item.g", "B", defence="unplug")
    assert (arena.lost("A"), arena.lost(), arena.left("actions", "B")) == (0, 0, 1)


def vehicle(energy=0, will=50):
    block = {"energy": {"value": energy}, "will": {"value": will}, "weapons": {"a": {"energy": 4}}}
    return {"kind": "vehicle", "block": block}


def test_a_vehicles_shots_take_its_energy():
    arena = Arena(vehicle(7)).hit()
    assert (arena.left("energy"), arena.can("attack.a", "B")) == (3, False)


@pytest.mark.parametrize(("roll", "loser"), [(25, "A"), (26, "B")])
def test_the_loser_of_a_dogfight_cant_evade(roll, loser):
    arena = Arena(vehicle(will=150), vehicle(), foes={"C": foe()})
    assert not arena.can("dogfight", "C")
    assert [
        name for name in arena.use("dogfight", "B", faces=[roll]) and "AB" if not arena.battle[name].sheet["dodge"]
    ] == [loser]


def test_two_emp_grenades_threaten_a_vehicle_and_three_reach_your_own_side():
    hero, robot = quester(gear={"g": {"item": "emp-grenade", "quantity": 5}}), foe(nature={"machine": "civilian"})
    arena = Arena(hero, vehicle(), allies={"D": robot})
    assert (list(arena.use("item.g", "B", grenades="2").statuses("B")), arena.statuses("D")) == (["shut-down"], {})
    assert (list(arena.use("item.g", grenades="3").statuses("D")), arena.battle["A"].character.gear) == (
        ["shut-down"],
        {},
    )


def equip(arena, gear_id):
    arena.change("A", gear={gear_id: {"equipped": True}})
    arena.battle.happen("A", "Gear", lambda scene: arena.battle.rules.equipped(scene, [gear_id]))
    return arena.left("agi"), arena.left("actions")


def test_drawing_a_weapon_takes_1_agi_other_gear_an_action_and_a_berry_must_wait():
    arena = Arena(quester(gear={"w": weapon(), "mail": {"kind": "armor"}, "berry": {"item": "lum-berry"}}))
    assert [equip(arena, "w"), equip(arena, "mail")] == [(11, 3), (10, 2)]
    with pytest.raises(NotNow, match="between battles"):
        equip(arena, "berry")
