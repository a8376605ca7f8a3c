from fractions import Fraction

import pytest

from rules.play.playbook import NotNow
from tests.rules.systopia.duels import character, duel, lost, move

SHIELD = ("defender", "-weak-attack", "-no-damage")
BOLT = move("ranged", element="fire")


def choices(fight):
    prompt = fight.plan("Ann", "attack.a", "Bob").defence("Bob")
    return [choice.value for choice in prompt.choices] if prompt else []


def answered(attack, reply, choice, faces, play=None):
    fight = duel(character(a=attack), character(play=play, d=reply))
    fight.do("Ann", "attack.a", "Bob")
    assert fight.state.declared.waiting == ["Bob"]
    fight.defend("Bob", choice, faces)
    return fight


@pytest.mark.parametrize(
    ("choice", "die", "result"),
    [
        ("none", 7, (0, 0, 4)),
        ("counter-d", 7, (34, 0, 1)),
        ("counter-d", 8, (0, 34, 4)),
        ("fast-counter-d", 9, (34, 0, 1)),
        ("fast-counter-d", 10, (0, 34, 1)),
    ],
)
def test_a_counter_answers_a_miss_with_saved_tp(choice, die, result):
    fight = answered(move(), move("melee", "defender", "fast-defense"), choice, [die, 8])
    assert (lost(fight, "Ann"), lost(fight, "Bob"), fight.pools("Bob")["tp"]) == result


def test_fast_defense_shows_in_the_odds():
    plan = duel(character(), character(d=move("melee", "defender", "fast-defense"))).plan("Ann", "attack.a", "Bob")
    assert [plan.odds("Bob", each).chance for each in ("", "fast-counter-d")] == [Fraction(13, 20), Fraction(11, 20)]


def test_only_what_suits_the_attack_and_can_be_paid_for_is_offered():
    moves = {"c": move("melee", "defender"), "s": move("magical", *SHIELD, "deflect-shield")}
    assert choices(duel(character(), character(**moves))) == ["none", "counter-c"]
    assert choices(duel(character(), character(play={"tp": 2}, **moves))) == []
    for attack, offered in ((BOLT, ["none", "deflect-s"]), (move("ranged"), [])):
        fight = duel(character(a=attack), character(**moves))
        fight.state.units["Bob"].position = 5
        assert choices(fight) == offered


def test_a_defender_move_is_not_for_your_own_turn():
    with pytest.raises(NotNow):
        duel(character(a=move("melee", "defender"))).do("Ann", "attack.a", "Bob")


@pytest.mark.parametrize(
    ("benefits", "faces", "returned"),
    [
        (["deflect-shield"], [5, 13], 10),
        (["deflect-shield"], [5, 12], 0),
        (["deflect-shield"], [6, 19], 0),
        (["deflect-shield", "damage-shield"], [5, 13], 17),
        (["deflector"], [10, 17], 10),
        (["deflector"], [10, 16], 0),
    ],
)
def test_a_shield_sends_back_at_minus_two_and_a_deflector_at_minus_six(benefits, faces, returned):
    assert lost(answered(BOLT, move("melee", *SHIELD, *benefits), "deflect-d", faces), "Ann") == returned


@pytest.mark.parametrize(("choice", "pools"), [("absorb-hp-d", (108, 48)), ("absorb-sp-d", (100, 50))])
def test_an_absorb_shield_gives_half_the_damage_or_the_sp(choice, pools):
    fight = answered(BOLT, move("melee", *SHIELD, "absorb-shield"), choice, [5], {"hp": 100, "sp": 50})
    assert (fight.health("Bob"), fight.pools("Bob")["sp"]) == pools
