import pytest

from rules.play.playbook import NotNow
from tests.rules.soluna.skirmishes import (
    damage_to_bob,
    expert,
    hero,
    holding,
    is_allowed,
    piece,
    skirmish,
    still_holding,
    until_turn_of,
)

WHIP = piece("melee-weapon", range=15, size="medium")


def held(fight):
    return "grappling" in fight.statuses("Ann"), "grappled" in fight.statuses("Bob")


@pytest.mark.parametrize(("die", "holds"), [(6, True), (5, False), (None, False)])
def test_a_hold_needs_a_new_roll_each_turn(die, holds):
    fight = until_turn_of(holding(), "Ann")
    assert held(fight) == (True, True)
    if die:
        fight.do("Ann", "task.grapple", "Bob", faces=[die])
        assert fight.state.units["Ann"].acts["main"] == 1
    fight.end_turn()
    assert held(fight) == (holds, holds)


def test_one_option_a_turn_follows_the_roll():
    fight = until_turn_of(holding(), "Ann")
    with pytest.raises(NotNow, match="Roll Grapple first"):
        fight.do("Ann", "grapple.move")
    fight.do("Ann", "task.grapple", "Bob", faces=[6])
    fight.do("Ann", "grapple.move")
    assert not any(is_allowed(fight.do, "Ann", key, "Bob") for key in ("brawl", "grapple.throw", "task.grapple"))


@pytest.mark.parametrize(("where", "places"), [("forward", (4, 5)), ("back", (2, 3))])
def test_a_grappler_moves_with_their_captive(where, places):
    fight = still_holding()
    fight.do("Ann", "grapple.move", where=where)
    assert ((fight.position("Ann"), fight.position("Bob")), held(fight)) == (places, (True, True))


def test_a_throw_ends_the_grapple():
    fight = still_holding()
    fight.do("Ann", "grapple.throw")
    assert (fight.position("Bob"), fight.statuses("Bob"), fight.statuses("Ann")) == (5, {"prone": None}, {})


def test_a_whip_holds_from_afar_and_draws_closer():
    assert not is_allowed(holding, apart=3)
    fight = still_holding(hero(WHIP), apart=3)
    fight.do("Ann", "grapple.move")
    assert (fight.position("Ann"), fight.position("Bob"), held(fight)) == (3, 5, (True, True))


@pytest.mark.parametrize(("weapon", "allowed"), [({"size": "small"}, True), ({"size": "medium"}, False), (WHIP, True)])
def test_bare_arms_leave_room_for_only_a_small_weapon(weapon, allowed):
    assert is_allowed(still_holding(hero(piece("melee-weapon") | weapon)).do, "Ann", "attack.g1", "Bob") == allowed


def test_a_captive_can_be_punched_and_cannot_parry():
    assert damage_to_bob(still_holding(bob=hero(piece("melee-weapon"))), "brawl", 5, 2, 6) == 3


@pytest.mark.parametrize(("answer", "statuses", "acts"), [("yes", {"bound": None}, 0), ("no", {"grappled": 1}, 1)])
def test_binding_asks_the_gm_for_the_means(answer, statuses, acts):
    fight = still_holding()
    fight.do("Ann", "grapple.bind")
    fight.judge(answer)
    assert (fight.statuses("Bob"), fight.state.units["Ann"].acts["main"]) == (statuses, acts)


@pytest.mark.parametrize(("faces", "free"), [((3, 3), False), ((3, 4), True)])
def test_bonds_hold_against_the_binders_roll(faces, free):
    fight = still_holding(bob=hero(origin={"dexterity": 2}))
    fight.do("Ann", "grapple.bind")
    fight.judge("yes")
    until_turn_of(fight, "Bob").do("Bob", "task.slip-free", faces=faces)
    assert (fight.statuses("Bob") == {}) == free


@pytest.mark.parametrize(("faces", "free"), [((5, 4), False), ((5, 5), True)])
def test_an_escape_must_beat_the_last_roll_and_then_costs_nothing(faces, free):
    fight = until_turn_of(holding(expert("combat", 5), hero(origin={"strength": 2})), "Ann")
    fight.do("Ann", "task.grapple", "Bob", faces=[4])
    until_turn_of(fight, "Bob").do("Bob", "task.wrench-free", faces=faces, **{"with-grapplers-roll": 0})
    assert (held(fight), is_allowed(fight.do, "Bob", "brawl", "Ann")) == ((not free, not free), free)


def test_grappling_back_is_only_for_that_turn():
    fight = until_turn_of(holding(bob=hero(origin={"strength": 2})), "Bob")
    fight.do("Bob", "task.wrench-free", faces=[6, 6])
    assert not until_turn_of(fight, "Bob").do("Bob", "task.grapple", "Ann", faces=[1]).success


def test_a_helper_rolls_nothing_and_adds_one():
    fight = until_turn_of(holding(friend=hero()), "Cat")
    assert fight.do("Cat", "task.grapple", "Bob").rolls == []
    assert until_turn_of(fight, "Ann").do("Ann", "task.grapple", "Bob", faces=[5]).success
    fight.do("Ann", "grapple.release")
    assert [fight.statuses(name) for name in ("Ann", "Bob", "Cat")] == [{}, {}, {}]


@pytest.mark.parametrize(("size", "challenge"), [("tiny", 5), ("medium", 5), ("large", 7), ("huge", 9)])
def test_each_size_above_yours_adds_two(size, challenge):
    outcomes = [held(holding(expert("combat", challenge - 3), {"block": {"size": size}}, [die])) for die in (3, 4)]
    assert outcomes == [(False, False), (True, True)]


@pytest.mark.parametrize(("action", "faces"), [("task.trip", [6]), ("task.grapple", [6]), ("brawl", [6, 1])])
def test_a_grappler_who_is_tripped_held_or_felled_lets_go(action, faces):
    fight = until_turn_of(holding(hero(hurt_to=1), foe=hero()).place(Dan=2), "Dan")
    fight.do("Dan", action, "Ann", faces=faces)
    assert held(fight) == (False, False)


def test_a_push_parts_them():
    fight = until_turn_of(holding(friend=hero()), "Cat")
    fight.do("Cat", "task.tackle", "Bob", faces=[6])
    assert held(fight) == (False, False)


def test_a_grapple_ends_with_the_battle_or_the_grapplers_removal():
    fight = holding()
    fight.battle.finish()
    assert held(fight) == (False, False)
    fight = holding(friend=hero())
    fight.battle.remove("Ann")
    assert fight.statuses("Bob") == {}


def test_an_escape_by_the_free_gives_no_second_action():
    fight = skirmish(expert("strength", 10))
    fight.do("Ann", "task.wrench-free")
    assert not is_allowed(fight.do, "Ann", "task.wrench-free")
