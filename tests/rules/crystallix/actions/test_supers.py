from fractions import Fraction

import pytest

from rules.play.playbook import NotNow
from tests.rules.crystallix.characters import left, player


def owner(requirement, **play):
    """Of "s", a super with 100 damage and 100 accuracy, in round 3."""
    attacks = {"a": {}, "s": {"type": "super", "requirement": requirement}}
    return player(attacks=attacks, play={"round": 3, **play})


def rounds_until(who, action):
    for waited in range(10):
        if not who.offer(action).unavailable:
            return waited
        who.do("clock.round")
    return None


def test_a_super_waits_for_round_3():
    assert rounds_until(owner("dangerous", round=1), "attack.s") == 2


@pytest.mark.parametrize(("roll", "bar"), [(99, 4), (1, 2)])
def test_the_bar_fills_by_2_a_hit_and_1_a_miss_and_the_super_gives_some_back(roll, bar):
    hero = owner("super-bar", super_bar=7)
    hero.do("attack.a", 99)
    with pytest.raises(NotNow, match="Super bar"):
        hero.do("attack.s", roll)
    hero.do("attack.a", 1)
    hero.do("attack.s", roll)
    assert left(hero, "super_bar", "agi") == (bar, 7)
    hero.do("clock.battle")
    assert hero.pools["super_bar"] == 0


def test_coin_cost_and_health_powered_are_paid():
    rich, brave = owner("coin-cost"), owner("health-powered")
    rich.do("attack.s", 99)
    brave.do("attack.s", 99)
    assert (rich.money, brave.pools["hp"]) == (-10_000, 400)


def test_item_fuel_is_bought_beforehand_two_at_most():
    hero = owner("item-fuel")
    assert hero.offer("attack.s").unavailable
    hero.do("refill.s")
    hero.do("refill.s")
    assert hero.offer("refill.s").unavailable
    hero.do("attack.s", 99)
    assert (hero.money, hero.pools["refills.s"]) == (-6000, 1)


def test_slow_charge_takes_the_round_before():
    hero = owner("slow-charge", round=2)
    hero.do("charge.s")
    assert (left(hero, "agi", "actions"), rounds_until(hero, "attack.s")) == ((0, 0), 1)
    hero.do("attack.s", 99)
    assert "Charge it" in hero.offer("attack.s").unavailable


def test_backup_is_paid_for_when_called_and_comes_once_a_battle():
    hero = owner("calling-for-backup")
    hero.do("attack.s", 3)
    assert (hero.pools["agi"], rounds_until(hero, "attack.s")) == (9, 2)
    assert (hero.do("attack.s", 99).total, hero.pools["agi"]) == (100, 12)
    assert rounds_until(hero, "attack.s") is None


def test_an_unreliable_super_fails_half_the_time_for_nothing_but_two_rounds():
    hero = owner("unreliable")
    assert hero.offer("attack.s", rating=25).odds.chance == Fraction(80, 100) / 2
    hero.do("attack.s", 50)
    assert (left(hero, "agi", "actions"), rounds_until(hero, "attack.s")) == ((12, 3), 2)
    assert hero.do("attack.s", 51, 99).total == 100


def test_each_fatiguing_use_costs_an_action_for_the_battle():
    hero = owner("extremely-fatiguing")
    for actions in (2, 1):
        hero.do("attack.s", 99)
        hero.do("clock.round")
        assert hero.pools["actions"] == actions
    hero.do("clock.battle")
    assert hero.pools["actions"] == 3


@pytest.mark.parametrize(("requirement", "lost", "can_block"), [("stationary", 2, True), ("self-ko", 1, False)])
def test_recovering_loses_whole_rounds(requirement, lost, can_block):
    hero = owner(requirement)
    hero.do("attack.s", 99)
    assert hero.offer("defend.dodge").unavailable
    assert (not hero.offer("defend.block").unavailable) == can_block
    assert rounds_until(hero, "attack.a") == 1 + lost
