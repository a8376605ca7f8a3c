from fractions import Fraction
from itertools import product

import pytest

from tests.rules.saluna.blocks import block, duel, mage, npc, turn_to


def rolls(dice):
    return product(range(1, 7), repeat=dice)


def choices(fight, key):
    prompt = fight.plan("A", key, "B").defence("B")
    return prompt and ([choice.value for choice in prompt.choices], prompt.default)


def test_a_defender_is_offered_only_what_they_can_do():
    assert choices(duel(block()), "attack") is None
    assert choices(duel(block(), npc("lylia")), "attack") == (["defend", "parry"], "parry")
    assert choices(duel(block(), block("short-sword", "full-plate")), "attack") == (["defend", "parry"], "defend")
    assert choices(duel(mage(black=1), npc("cede")), "spell.fire") == (["counter", "accept"], "counter")
    assert choices(duel(mage(white=1), npc("cede")), "spell.cure") is None
    assert choices(duel(mage(black=1), block(mind=3, statuses=["silence"])), "spell.fire") is None
    assert choices(duel(mage(black=1, statuses=["aqua-veil"]), npc("cede")), "spell.fire") is None


def test_a_parry_rolls_power():
    fight = duel(block(), block(power=2, abilities=["parry"]))
    plan = fight.plan("A", "attack", "B")
    assert plan.odds("B", "parry").chance == Fraction(sum(a > b + c for a, b, c in rolls(3)), 216)
    assert plan.odds("B", "defend").chance == Fraction(15, 36)
    fight.do("A", "attack", "B")
    assert fight.defend("B", "parry", faces=(5, 1, 2)).total == 2


def test_elfin_evasion_costs_the_next_main_act():
    fight = duel(block(traits=["elfin-evasion"]))
    fight.do("A", "ready.elfin-evasion")
    fight.end_turn()
    fight.do("B", "attack", "A")
    assert (fight.defend("A", "evade").result, fight.pools("A")) == ("Evaded", {"health": 40, "uses.elfin-evasion": 0})
    for main in (0, 1):
        turn_to(fight)
        assert fight.state.units["A"].acts["main"] == main


@pytest.mark.parametrize(("away", "statuses", "lost"), [(1, [], 3), (2, [], 0), (1, ["paralyze"], 0)])
def test_a_counter_attack_answers_an_adjacent_hit_and_is_not_answered(away, statuses, lost):
    fight = duel(block("spear", abilities=["counter-attack"]), block(abilities=["counter-attack"], statuses=statuses))
    fight.state.units["B"].position += away
    fight.do("A", "attack", "B", faces=(2, 2, 1, 4, 1))
    assert (fight.health("A"), fight.health("B")) == (40 - lost, 37)


@pytest.mark.parametrize(("away", "lost"), [(1, 5), (2, 0)])
def test_a_shield_bash_answers_an_adjacent_miss(away, lost):
    fight = duel(block("spear"), block("buckler-shield", abilities=["shield-bash"]))
    fight.state.units["B"].position += away
    fight.do("A", "attack", "B", faces=(1, 1, 3, 4))
    assert fight.health("A") == 40 - lost


@pytest.mark.parametrize("status", ["sleep", "paralyze", "stop", "freeze", "petrify"])
def test_the_helpless_only_roll_toughness(status):
    abilities = ["shield-bash", "counter-attack", "parry", "cover"]
    fight = duel(block(), block("buckler-shield", abilities=abilities, power=5, statuses=[status]), block())
    assert fight.plan("A", "attack", "B").defence("B") is fight.plan("A", "attack", "C").defence("C") is None
    for faces in ((1, 6, 6), (5, 1, 1)):
        fight.do("A", "attack", "B", faces=faces)
        assert (turn_to(fight).health("A"), fight.position("A")) == (40, 1)


@pytest.mark.parametrize(("away", "offered"), [(1, (["defend", "cover"], "cover")), (2, None)])
def test_only_an_adjacent_ally_covers(away, offered):
    fight = duel(block(), block(), block(abilities=["cover"], toughness=3)).place(C=1 + away)
    assert choices(fight, "attack") == offered


def test_a_polearm_makes_a_counter_attack_at_its_reach():
    fight = duel(block("spear"), block("spear", abilities=["counter-attack"])).place(B=3)
    fight.do("A", "attack", "B", faces=(2, 2, 1, 3, 3, 1))
    assert fight.health("A") == 35


@pytest.mark.parametrize(("health", "usual"), [(40, "defend"), (14, "evade")])
def test_an_automatic_elf_evades_what_would_take_half_their_health(health, usual):
    fight = duel(block(power=3), block(traits=["elfin-evasion"], health=health))
    fight.battle.change("B", {"play": {"uses": {"elfin-evasion": 1}}})
    assert choices(fight, "attack") == (["defend", "evade"], usual)


def test_an_elf_evades_a_grenade_but_not_a_spell():
    fight = duel(mage("grenade", black=1), block(traits=["elfin-evasion"]))
    fight.battle.change("B", {"play": {"uses": {"elfin-evasion": 1}}})
    assert choices(fight, "spell.fire") is None
    fight.do("A", "item.g1", "B")
    assert (fight.defend("B", "evade").result, fight.health("B")) == ("Evaded", 40)


@pytest.mark.parametrize("target", [block(mind=1, statuses=["reflect"]), block(mind=1, element="fire")])
def test_an_automatic_defender_lets_through_a_spell_that_serves_them(target):
    assert choices(duel(mage(black=1), target), "spell.fire") == (["counter", "accept"], "accept")
