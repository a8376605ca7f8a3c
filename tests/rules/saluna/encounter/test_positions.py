"""What depends on where people stand, and what moves them."""

import pytest

from rules.play.playbook import NotNow
from tests.rules.saluna.blocks import block, can_move, duel, lost, set_health, skirmish, turn_to

ARCHER = block("bow", "arrow-quiver", speed=2)


def test_slow_at_speed_1_leaves_no_move():
    with pytest.raises(NotNow, match="standstill"):
        duel(block(statuses=["slow"])).move("A", 2)


def test_a_jump_lands_after_a_miss_too_but_the_bound_cannot_jump():
    fight = skirmish(block(abilities=["jump-strike"], speed=3)).place(A=9, B=6)
    fight.do("A", "attack.jump-strike", "B", faces=(1, 5))
    assert fight.position("A") == 7
    assert (
        "Bind"
        in duel(block(abilities=["jump-strike"], statuses=["bind"])).plan("A", "attack.jump-strike", "B").why_not()
    )


def test_a_bash_pushes_once_for_two_blows_and_spills_sure_shots_charges():
    attacker = block(abilities=["double-strike", "sure-shot"])
    fight = skirmish(attacker, block("buckler-shield", abilities=["shield-bash"])).place(A=6, B=5)
    fight.do("A", "ready.sure-shot")
    turn_to(fight).do("A", "attack.double-strike", "B", faces=(1, 2, 2, 1, 3, 3))
    assert (fight.position("A"), fight.pools("A")) == (7, {"health": 40 - 3 - 5, "uses.sure-shot": 0})


def test_sure_shot_loses_a_target_who_moves_until_aim_is_taken_again():
    fight = skirmish(block("spear", abilities=["sure-shot"]))
    fight.do("A", "ready.sure-shot")
    turn_to(fight, "B").move("B", 2)
    with pytest.raises(NotNow, match="They have moved"):
        turn_to(fight).do("A", "attack.sure-shot", "B")
    fight.do("A", "ready.sure-shot")
    assert turn_to(fight).do("A", "attack.sure-shot", "B", faces=(2, 2, 1)).total == 2 * 4 - 1


@pytest.mark.parametrize(("second", "allowed"), [(7, True), (8, True), (6, False), (3, False)])
def test_stab_through_reaches_only_just_behind_the_first_target(second, allowed):
    fight = duel(block("spear"), block(), block()).place(A=5, B=7, C=second)
    assert (not fight.plan("A", "attack.stab-through", "B", "C").why_not_at("C")) == allowed


def test_eagle_eye_shot_at_someone_in_the_open_costs_nothing():
    fight = skirmish(ARCHER).place(B=3)
    fight.do("A", "attack.eagle-eye-shot", "B")
    assert "in the open" in fight.judge("no").lines[0]
    assert (lost(fight, "B"), fight.state.units["A"].acts["main"], fight.state.declared) == (0, 1, None)


def test_eagle_eye_shot_needs_no_gm_past_someone_else():
    fight = skirmish(ARCHER, block(), block()).place(B=3, C=2)
    assert fight.do("A", "attack.eagle-eye-shot", "B", faces=(3, 4)).total == 7


@pytest.mark.parametrize(("mover", "name"), [(block(speed=3), "D"), (block(speed=3, statuses=["float"]), "B")])
def test_a_mine_spares_its_own_side_and_fliers(mover, name):
    fight = skirmish(block("miner", "grenade"), mover, ally=mover).place(B=4, D=4)
    fight.do("A", "item.g1")
    turn_to(fight, name).move(name, 2)
    assert (lost(fight, name), [each.position for each in fight.state.hazards.values()]) == (0, [2])
    assert list(fight.battle["A"].character.gear) == ["g0"]


def test_a_mine_waits_for_its_own_space_and_a_bomb_in_it_bursts():
    fight = skirmish(block("miner", "flash-bomb"), block(), block()).place(B=4, C=4)
    fight.do("A", "item.g1")
    for position, blinded in ((3, []), (2, ["B", "C"])):
        turn_to(fight, "B").move("B", position)
        assert [name for name in "ABC" if fight.statuses(name)] == blinded


def test_a_bash_can_push_someone_onto_caltrops():
    fight = skirmish(block("caltrops", "buckler-shield", abilities=["shield-bash"])).place(B=2)
    fight.do("A", "item.g1", spaces=2)
    turn_to(fight, "B").do("B", "attack", "A", faces=(1, 1, 1, 4))
    assert (fight.position("B"), lost(fight, "B")) == (3, 1 + 4)


def test_a_miner_needs_something_to_fit():
    assert "no grenade" in duel(block("miner", "potion")).plan("A", "item.g1").why_not()


@pytest.mark.parametrize(
    ("foe", "away", "faces", "flees"),
    [
        (block(), 1, (3, 4), False),
        (block(), 1, (4, 4), True),
        (block(), 2, (1, 6), True),
        (block(statuses=["bind"]), 1, (1, 6), True),
    ],
)
def test_fleeing_is_a_race_with_a_foe_who_is_beside_you(foe, away, faces, flees):
    fight = duel(block(), foe).place(B=1 + away)
    fight.do("A", "flee", faces=faces)
    assert (fight.state.units["A"].fled, fight.state.turn, can_move(fight, "A", 2)) == (
        flees,
        "B" if flees else "A",
        False,
    )


@pytest.mark.parametrize("status", ["bind", "paralyze", "berserk", "slow"])
def test_some_cannot_flee(status):
    assert duel(block(statuses=[status])).plan("A", "flee").why_not()


def test_a_die_picks_among_the_nearest_for_the_confused():
    for face, taken in ((1, (0, 4)), (2, (4, 0))):
        fight = skirmish(block(statuses=["confuse"], power=2), ally=block())
        fight.do("A", "attack", "B", faces=(face, 5, 1))
        assert lost(fight, "B", "D") == taken


def test_the_fallen_cannot_raise_or_cure_themselves_in_an_encounter():
    fight = set_health(duel(block("phoenix-down", abilities=["white-arts-3"], mind=1)), A=0)
    for key in ("item.g1", "spell.life"):
        assert "can't act, so an ally must raise you" in fight.plan("A", key, "A").why_not()
    assert "healing doesn't raise anyone" in fight.plan("A", "spell.cure", "A").why_not()


@pytest.mark.parametrize("key", ["item.g1", "spell.cure"])
def test_healing_a_fallen_ally_is_refused_with_what_would_raise_them(key):
    fight = set_health(duel(block("potion", abilities=["white-arts-1"], mind=1), ally=block()), D=0)
    with pytest.raises(NotNow, match="takes Life, a Phoenix Down or an Elixir"):
        fight.do("A", key, "D")
