from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tests.rules.soluna.skirmishes import damage_to_bob, gear_of, hero, is_allowed, piece, skirmish, until_turn_of


@pytest.mark.parametrize(("faces", "damage"), [((6, 2, 2), 3 + 6), ((6, 6, 1), 6 + 12), ((4, 2, 1), 0), ((5, 4, 1), 3)])
def test_a_hit_deals_the_difference_and_each_six_again(faces, damage):
    fight = skirmish(hero(piece("melee-weapon"), origin={"strength": 2}), hero(origin={"toughness": 2}))
    assert damage_to_bob(fight, "attack.g1", *faces, 3, 4) == damage


def test_the_odds_are_those_of_playing_every_roll():
    sides = hero(piece("melee-weapon", "triple-critical")), hero(piece("helmet", "negates-2-damage", "toughness"))
    dealt = Counter(damage_to_bob(skirmish(*sides), "attack.g1", *faces) for faces in product(range(1, 7), repeat=3))
    odds = skirmish(*sides).plan("Ann", "attack.g1", "Bob").odds("Bob")
    assert odds.distribution == {damage: Fraction(count, 216) for damage, count in dealt.items()}


@pytest.mark.parametrize(("choice", "damage"), [("toughness", 4), ("parry", 2)])
def test_an_armed_target_chooses_a_defense(choice, damage):
    fight = skirmish(bob=hero(piece("melee-weapon")))
    fight.state.units["Bob"].auto_defend = False
    fight.do("Ann", "brawl", "Bob")
    fight.defend("Bob", choice, faces=[5, 1, 2])
    assert fight.health("Bob") == 100 - damage


def test_a_shot_at_the_prone_is_no_coup_de_grace():
    assert damage_to_bob(skirmish(hero(piece("bow")), hero(statuses=["prone"])), "attack.g1", 2, 2, 3) == 1


def test_one_bullet_a_round_is_parried_and_no_arrow():
    gunner, blade = hero(piece("ballistics"), piece("bow")), hero(piece("melee-weapon", "ricochet"))
    fight = skirmish(gunner, blade, house_rules={"limited_turns": False})

    def is_parried(action):
        return fight.do("Ann", action, "Bob", faces=[1, 1, 5, 5]).result == "Parried"

    assert [is_parried(action) for action in ("attack.g2", "attack.g1", "attack.g1")] == [False, True, False]
    until_turn_of(fight, "Ann")
    assert is_parried("attack.g1")


def test_a_riposte_goes_through_armor_and_inflicts_as_any_hit_does():
    fight = skirmish(
        hero(piece("helmet", "negates-2-damage")), hero(piece("melee-weapon", "riposte", inflicts="burned"))
    )
    fight.do("Ann", "brawl", "Bob", faces=[2, 3, 4])
    assert (fight.health("Ann"), fight.statuses("Ann")) == (100 - (5 + 2 - 2), {"burned": None})


@pytest.mark.parametrize(("size", "spaces"), [("small", 8), ("medium", 4), ("large", 2)])
def test_a_weapon_is_thrown_five_feet_a_strength_less_for_its_size(size, spaces):
    ann = hero(piece("melee-weapon", size=size), origin={"strength": 8})
    throws = [damage_to_bob(skirmish(ann, apart=far), "throw.g1", *[1] * 10) for far in (spaces, spaces + 1)]
    assert throws == [9 - 4 - 1, 9 - 4 - 1 - 1]


def test_one_of_a_stack_is_thrown_and_lies_by_its_target():
    fight = skirmish(hero(piece("melee-weapon", quantity=3)))
    fight.do("Ann", "throw.g1", "Bob")
    assert [(each.quantity, each.dropped_at) for each in gear_of(fight, "Ann").values()] == [(2, None), (1, 4)]


def test_ammunition_reloads_as_a_main_action():
    fight = skirmish(hero(piece("ballistics", shots_fired=6), piece("ammunition")))
    fight.do("Ann", "item.g2")
    assert (list(gear_of(fight, "Ann")), fight.state.units["Ann"].acts["main"]) == (["g1"], 0)
    assert is_allowed(until_turn_of(fight, "Ann").do, "Ann", "attack.g1", "Bob")


def test_magic_adds_to_a_healing_or_damaging_item():
    fight = skirmish(hero(piece("damaging-item", "devout-magic"), piece("healing-item", "acolyte-magic"), hurt_to=50))
    assert damage_to_bob(fight, "item.g1", 6, 8, 2, 3) == 13
    until_turn_of(fight, "Ann").do("Ann", "item.g2", "Ann", faces=[4])
    assert fight.health("Ann") == 50 + 5 + 4


def test_infrared_aims_at_the_invisible():
    fight = skirmish(hero(piece("bow", "infrared")), hero(statuses=["invisible"]))
    assert damage_to_bob(fight, "attack.g1", 2, 2, 1) == 3


@pytest.mark.parametrize(("faces", "statuses"), [((5, 1, 1), {}), ((1, 1, 1), {"confused": None})])
def test_damage_ends_confusion(faces, statuses):
    fight = skirmish(bob=hero(statuses=["confused"]))
    fight.do("Ann", "brawl", "Bob", faces=faces)
    assert fight.statuses("Bob") == statuses


def test_a_written_ability_asks_the_gm_whose_boost_lasts_through_the_next_turn():
    fight = skirmish(hero(abilities={"a": {"name": "Rage"}}))
    fight.do("Ann", "ability.a")
    fight.judge("strength")
    assert [damage_to_bob(until_turn_of(fight, "Ann"), "brawl", 3, 3) for _ in range(2)] == [2, 0]


@pytest.mark.parametrize(
    ("gear", "action", "status", "wins"),
    [
        # 1d6 against 1d6 wins 15 times in 36. At −4 it wins once, and against −2 it wins 26 times.
        (piece("helmet", "acolyte-magic"), "cast.g1", {"status": "invisible"}, 1),
        (piece("helmet", "acolyte-magic"), "cast.g1", {"status": "bluffed", "levels": 2}, 26),
        # At base range a 6 beats the challenge of 5, but not at −4.
        (piece("damaging-item"), "item.g1", {"status": "invisible"}, 0),
    ],
)
def test_invisible_and_bluffed_count_beyond_weapons(gear, action, status, wins):
    fight = skirmish(hero(gear), hero(statuses=[status]))
    assert fight.plan("Ann", action, "Bob").odds("Bob").chance * 36 == wins


@pytest.mark.parametrize(("apart", "damage"), [(1, 5), (3, 3)])
def test_a_weapon_thrown_past_base_range_loses_one_a_space(apart, damage):
    """Strength 1 throws 5 feet. 5 + 5 − 4 against 1 leads by 5."""
    assert damage_to_bob(skirmish(hero(piece("melee-weapon")), apart=apart), "throw.g1", 5, 5, 1) == damage
