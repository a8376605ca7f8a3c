import pytest

from tests.rules.systopia.duels import able, character, duel, lost, move, next_round, refusal, swing, under

GRAB, THROW = move("normal", "grab", "weapon-grab"), move("normal", "throw-attack")


@pytest.mark.parametrize(("ann", "bob", "to"), [(5, 6, 9), (6, 5, 2), (10, 11, 12)])
def test_knockback_goes_away_from_the_attacker_and_stops_at_the_end(ann, bob, to):
    fight = duel(character(a=move("smash", "high-knockback", "high-knockback"))).place(Ann=ann, Bob=bob)
    fight.do("Ann", "attack.a", "Bob", faces=[8])
    assert fight.position("Bob") == to


@pytest.mark.parametrize(("rounds", "position"), [(0, 2), (1, 1)])
def test_a_hold_with_no_rounds_left_stops_no_knockback(rounds, position):
    assert swing(move("smash"), at=character(play=under("hold", rounds=rounds))).position("Bob") == position


def test_a_follow_up_reaches_whom_its_opener_knocked_away():
    moves = {"a": move("smash", "combo", combo={"1": "b"}), "b": move("normal")}
    fight = duel(character(play={"tp": 8}, **moves)).place(Bob=2)
    fight.do("Ann", "attack.a", "Bob", faces=[8])
    assert (fight.position("Bob"), fight.do("Ann", "attack.b", "Bob", faces=[8]).total) == (3, 19)


@pytest.mark.parametrize(("status", "position"), [(None, 2), ("hold", 9)])
def test_a_grab_from_afar_drags_its_target_in(status, position):
    fight = duel(character(a=move("ranged", "grab", "weapon-grab")), character(play=under(status))).place(Bob=9)
    fight.do("Ann", "attack.a", "Bob", faces=[11])
    assert fight.position("Bob") == position


@pytest.mark.parametrize(("faces", "is_held"), [([10, 10], True), ([11, 10], False)])
def test_a_victim_must_beat_the_holders_strength_to_move_or_flee(faces, is_held):
    fight = swing(character(a=GRAB, b=THROW))
    fight.faces[:] = faces
    fight.end_turn()
    assert bool(refusal(fight.do, "Bob", "jump", to=1)) == bool(refusal(fight.move, "Bob", 2)) == is_held
    fight.end_turn()
    assert bool(refusal(fight.do, "Ann", "attack.b", "Bob")) != is_held


def test_a_hold_ends_when_its_holder_walks_off_or_falls():
    walked = swing(character(a=GRAB, b=THROW))
    walked.move("Ann", 4)
    felled = swing(character(play={"hp": 1}, a=GRAB))
    felled.do("Bob", "attack.a", "Ann", faces=[8])
    assert [each.battle["Ann"].character.play.notes.holding for each in (walked, felled)] == [None, None]


def test_a_throw_that_grabs_gives_no_second_throw():
    fight = swing(character(a=GRAB, b=move("normal", "throw-attack", "grab", "weapon-grab")))
    fight.do("Ann", "attack.b", "Bob")
    assert refusal(fight.place(Bob=1).do, "Ann", "attack.b", "Bob") == "Bob: Grab them first."


def test_a_reversed_fast_attack_costs_a_throw_its_tp():
    fight = swing(character(a=GRAB, b={"benefits": {"throw-attack": 1, "fast-attack": -2}}))
    fight.do("Ann", "attack.b", "Bob")
    assert fight.pools("Ann")["tp"] == 0


def test_an_unfinished_attack_of_no_tp_still_takes_one():
    assert swing(move("normal", "fast-attack", "fast-attack")).pools("Ann")["tp"] == 7


def test_fleeing_needs_no_roll_with_no_foe_at_hand_and_passes_the_turn():
    fight = duel(character()).place(Bob=5)
    fight.do("Ann", "flee")
    assert (fight.battle.standing("party"), fight.state.turn, lost(fight, "Ann")) == ([], "Bob", 0)


def test_a_failed_tumble_wastes_the_turn():
    fight = duel(character())
    assert (fight.do("Ann", "flee", faces=[14]).result, fight.pools("Ann")["tp"]) == ("Cut off", 0)


@pytest.mark.parametrize("key", ["flee", "jump"])
def test_the_held_neither_flee_nor_jump(key):
    assert refusal(duel(character(play=under("hold"))).do, "Ann", key) == "You are held, and can't move."


def test_a_hover_drifts_half_of_agility_and_is_above_multi_hitter_for_a_round():
    fight = duel(able("mega-jumper", 3), able("multi-hitter", 2))
    fight.do("Ann", "jump", faces=[1, 1], to=12)
    fight.end_turn()
    assert fight.position("Ann") == 1 + 1 + 1 + 9
    assert "too high" in refusal(fight.do, "Bob", "attack.a", "Ann", multi="all")
    next_round(fight)
    assert refusal(fight.do, "Bob", "attack.a", "Ann", multi="all") == ""
