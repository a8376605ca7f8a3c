from fractions import Fraction

import pytest

from rules.play.playbook import NotNow
from tests.rules.systopia.duels import able, character, duel, lost, move


def test_an_area_attack_rolls_for_its_target_and_the_others_check_agility():
    fight = duel(character(a=move("ranged", "area-effect")), Cat=character(), Dan=character(), Eve=character())
    fight.state.units["Eve"].position = 2
    with pytest.raises(NotNow, match="Eve: Outside the blast"):
        fight.do("Ann", "attack.a", "Bob", "Eve")
    # The DC is 10 and a Strength mod of 7.
    assert fight.plan("Ann", "attack.a", "Bob", "Cat").odds("Cat").distribution == {
        0: Fraction(8, 20),
        10: Fraction(12, 20),
    }
    fight.do("Ann", "attack.a", "Bob", "Cat", "Dan", faces=[11, 12, 13])
    assert [lost(fight, name) for name in ("Bob", "Cat", "Dan")] == [10, 10, 0]
    assert fight.pools("Ann") == {"hp": 535, "sp": 76, "tp": 1}


def test_multi_hitter_reaches_every_foe_once_a_mission():
    fight = duel(able("multi-hitter", 1, {"a": move("normal")}), Cat=character())
    fight.state.units["Cat"].position = 12
    fight.do("Ann", "attack.a", "Bob", "Cat", faces=[8, 8], multi="all")
    assert [lost(fight, name) for name in ("Bob", "Cat")] == [19, 19]
    with pytest.raises(NotNow, match="Multi-Hitter"):
        fight.do("Ann", "attack.a", "Bob", "Cat", multi="all")


@pytest.mark.parametrize(("faces", "held"), [([8, 10, 10], True), ([8, 9, 10], False), ([7], False)])
def test_a_throw_needs_a_grab_and_ends_it(faces, held):
    fight = duel(character(a=move("normal", "grab"), b=move("normal", "throw-attack")), Cat=character())
    fight.do("Ann", "attack.a", "Bob", faces=faces)
    assert fight.plan("Ann", "attack.b").why_not_at("Cat") == "Grab them first."
    if held:
        assert (fight.do("Ann", "attack.b", "Bob").total, fight.pools("Ann")["tp"]) == (19, 2)
        fight.place(Bob=1)
    assert fight.plan("Ann", "attack.b").why_not_at("Bob") == "Grab them first."


@pytest.mark.parametrize(("die", "is_open"), [(7, False), (8, True)])
def test_a_combo_goes_on_only_after_a_hit(die, is_open):
    fight = duel(character(play={"tp": 8}, a=move("melee", "combo", combo={"1": "b"}), b=move()))
    follow_up = lambda: fight.plan("Ann", "attack.b").why_not_at("Bob")  # noqa: E731
    assert "only follows" in follow_up()
    fight.do("Ann", "attack.a", "Bob", faces=[die])
    assert (follow_up() == "") == is_open
    fight.end_turn()
    assert "only follows" in follow_up()
