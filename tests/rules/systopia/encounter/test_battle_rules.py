from fractions import Fraction

import icepool
import pytest

from rules.play.playbook import NotNow
from tests.rules.systopia.duels import able, duel, hero, lost, move


def check_odds(odds, oracle):
    assert odds.distribution == {amount: oracle.probability(amount) for amount in oracle.outcomes()}
    assert odds.mean == oracle.mean()


@pytest.mark.parametrize(("percent", "damage"), [(200, -34), (100, 0), (50, 17), (0, 34), (-100, 68), (-200, 136)])
def test_the_books_six_resistances(percent, damage):
    fight = duel(hero(a=move(element="fire")), hero(play={"hp": 300}, build={"resistances": {"fire": percent}}))
    assert fight.plan("Ann", "attack.a").odds("Bob").distribution[damage] >= Fraction(12, 20)
    fight.do("Ann", "attack.a", "Bob", faces=[8])
    assert fight.health("Bob") == 300 - damage


def test_fire_mixed_with_ice_finds_the_weakness_unless_the_element_is_changed():
    mixed = move("melee", "extra-element", element="ice-water", extra_elements={"1": "fire"})
    foe = hero(build={"resistances": {"fire": -100, "ice-water": 50}})
    changed = {"statuses": {"s": {"status": "element-change-negative", "choice": "ice-water"}}}
    totals = [
        duel(hero(play=play, a=mixed), foe).do("Ann", "attack.a", "Bob", faces=[8]).total for play in ({}, changed)
    ]
    assert totals == [68, 17]


@pytest.mark.parametrize(("tier", "spared"), [(0, 0), (1, 2), (2, 3), (3, 6)])
def test_the_evasion_ability_spares_a_share_of_saves(tier, spared):
    fight = duel(hero(a=move("magical")), able("evasion", tier))
    oracle = icepool.map(lambda die, luck: 24 if die + 4 < 12 else 10 * (luck > spared), icepool.d20, icepool.d6)
    check_odds(fight.plan("Ann", "attack.a").odds("Bob"), oracle)
    fight.do("Ann", "attack.a", "Bob", faces=[8, 1])
    assert lost(fight, "Bob") == (0 if tier else 10)


def test_the_odds_of_three_strikes_count_absorption_and_a_force_field():
    foe = able("absorption", 1) | {"gear": {"f": {"item": "force-field", "equipped": True, "used": 450}}}
    fight = duel(hero(a=move("melee", "flurry", "flurry")), foe)
    strike = icepool.d20.map(lambda die: 39 * (4 if die == 20 else 1) - 5 if die > 7 else 0)
    odds = fight.plan("Ann", "attack.a", strikes=3).odds("Bob")
    check_odds(odds, (3 @ strike).map(lambda total: max(total - 50, 0)))
    assert odds.chance == 1 - Fraction(7, 20) ** 3
    fight.do("Ann", "attack.a", "Bob", faces=[20, 1, 8], strikes=3)
    assert lost(fight, "Bob") == 151 + 34 - 50


def test_an_area_attack_rolls_for_its_target_and_the_others_check_agility():
    fight = duel(hero(a=move("ranged", "area-effect")), Cat=hero(), Dan=hero(), Eve=hero())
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
    fight = duel(able("multi-hitter", 1, {"a": move("normal")}), Cat=hero())
    fight.state.units["Cat"].position = 12
    fight.do("Ann", "attack.a", "Bob", "Cat", faces=[8, 8], multi="all")
    assert [lost(fight, name) for name in ("Bob", "Cat")] == [19, 19]
    with pytest.raises(NotNow, match="Multi-Hitter"):
        fight.do("Ann", "attack.a", "Bob", "Cat", multi="all")


def test_specialist_adds_to_hit_when_it_applies():
    fight = duel(able("specialist", 1))
    chances = [fight.plan("Ann", "attack.a", specialist=applies).odds("Bob").chance for applies in ("no", "yes")]
    assert chances == [Fraction(13, 20), Fraction(18, 20)]


@pytest.mark.parametrize(("faces", "held"), [([8, 10, 10], True), ([8, 9, 10], False), ([7], False)])
def test_a_throw_needs_a_grab_and_ends_it(faces, held):
    fight = duel(hero(a=move("normal", "grab"), b=move("normal", "throw-attack")), Cat=hero())
    fight.do("Ann", "attack.a", "Bob", faces=faces)
    assert fight.plan("Ann", "attack.b").why_not_at("Cat") == "Grab them first."
    if held:
        assert (fight.do("Ann", "attack.b", "Bob").total, fight.pools("Ann")["tp"]) == (19, 2)
    assert fight.plan("Ann", "attack.b").why_not_at("Bob") == "Grab them first."


@pytest.mark.parametrize(("die", "is_open"), [(7, False), (8, True)])
def test_a_combo_goes_on_only_after_a_hit(die, is_open):
    fight = duel(hero(play={"tp": 8}, a=move("melee", "combo", combo={"1": "b"}), b=move()))
    follow_up = lambda: fight.plan("Ann", "attack.b").why_not_at("Bob")  # noqa: E731
    assert "only follows" in follow_up()
    fight.do("Ann", "attack.a", "Bob", faces=[die])
    assert (follow_up() == "") == is_open
    fight.end_turn()
    assert "only follows" in follow_up()


def test_a_hit_drains_sp_shakes_coins_loose_and_touches_an_aura():
    foe = hero(build={"abilities": {"money-finder": 2, "elemental-aura": 2}})
    fight = duel(hero(a=move("melee", "sp-damage")), foe)
    fight.do("Ann", "attack.a", "Bob", faces=[8])
    assert (fight.pools("Bob")["sp"], fight.battle.members["Bob"].money, lost(fight, "Ann")) == (78 - 8, 20, 4)


@pytest.mark.parametrize(("tier", "burn"), [(2, 0), (3, 4)])
def test_only_the_third_tier_of_an_aura_travels_along_a_weapon(tier, burn):
    armed = hero(a=move(weapon="w")) | {"gear": {"w": {"kind": "weapon", "equipped": True}}}
    fight = duel(armed, able("elemental-aura", tier))
    fight.do("Ann", "attack.a", "Bob", faces=[8])
    assert lost(fight, "Ann") == burn


def test_thrown_items_reach_their_targets():
    fight = duel(hero(["pseudocube", "cube"], {"tp": 8}), hero(build={"resistances": {"wind": -100}}), Cat=hero())
    fight.do("Ann", "item.pseudocube", "Bob", "Cat", "Ann", faces=[10, 11, 1])
    assert [lost(fight, name) for name in ("Bob", "Cat", "Ann")] == [145, 0, 145]
    assert fight.do("Ann", "item.cube", "Bob", faces=[5], element="wind").total == 20
    assert fight.battle["Ann"].character.gear == {}


def test_healing_raises_the_fallen_and_a_bomb_heals_a_space():
    fight = duel(hero(["healing-bomb"], {"tp": 8, "hp": 10}, a=move("melee", "healing")), hero(play={"hp": 0}))
    fight.do("Ann", "attack.a", "Bob")
    assert fight.health("Bob") == 39
    fight.do("Ann", "item.healing-bomb", "Bob", "Ann")
    assert (fight.health("Ann"), fight.health("Bob")) == (510, 535)


def test_item_user_covers_two_items_and_no_more():
    fight = duel(able("item-user", 1) | {"gear": {"s": {"item": "healing-spray", "quantity": 3}}})
    for tp, allowed in (("shared", False), ("pay", True), ("shared", True), ("shared", False)):
        assert (fight.plan("Ann", "item.s", "Ann", tp=tp).why_not() == "") == allowed
        if allowed:
            fight.do("Ann", "item.s", "Ann", tp=tp)
    assert fight.pools("Ann")["tp"] == 1
