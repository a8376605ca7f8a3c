from fractions import Fraction

import icepool
import pytest

from tests.rules.systopia.duels import able, character, duel, lost, move


def check_odds(odds, oracle):
    assert odds.distribution == {amount: oracle.probability(amount) for amount in oracle.outcomes()}
    assert odds.mean == oracle.mean()


@pytest.mark.parametrize(("percent", "damage"), [(200, -34), (100, 0), (50, 17), (0, 34), (-100, 68), (-200, 136)])
def test_the_books_six_resistances(percent, damage):
    fight = duel(
        character(a=move(element="fire")), character(play={"hp": 300}, build={"resistances": {"fire": percent}})
    )
    assert fight.plan("Ann", "attack.a").odds("Bob").distribution[damage] >= Fraction(12, 20)
    fight.do("Ann", "attack.a", "Bob", faces=[8])
    assert fight.health("Bob") == 300 - damage


def test_fire_mixed_with_ice_finds_the_weakness_unless_the_element_is_changed():
    mixed = move("melee", "extra-element", element="ice-water", extra_elements={"1": "fire"})
    foe = character(build={"resistances": {"fire": -100, "ice-water": 50}})
    changed = {"statuses": {"s": {"status": "element-change-negative", "choice": "ice-water"}}}
    totals = [
        duel(character(play=play, a=mixed), foe).do("Ann", "attack.a", "Bob", faces=[8]).total for play in ({}, changed)
    ]
    assert totals == [68, 17]


@pytest.mark.parametrize(("tier", "spared"), [(0, 0), (1, 2), (2, 3), (3, 6)])
def test_the_evasion_ability_spares_a_share_of_saves(tier, spared):
    fight = duel(character(a=move("magical")), able("evasion", tier))
    oracle = icepool.map(lambda die, luck: 24 if die + 4 < 12 else 10 * (luck > spared), icepool.d20, icepool.d6)
    check_odds(fight.plan("Ann", "attack.a").odds("Bob"), oracle)
    fight.do("Ann", "attack.a", "Bob", faces=[8, 1])
    assert lost(fight, "Bob") == (0 if tier else 10)


def test_the_odds_of_three_strikes_count_absorption_and_a_force_field():
    foe = able("absorption", 1) | {"gear": {"f": {"item": "force-field", "equipped": True, "used": 450}}}
    fight = duel(character(a=move("melee", "flurry", "flurry")), foe)
    strike = icepool.d20.map(lambda die: 39 * (4 if die == 20 else 1) - 5 if die > 7 else 0)
    odds = fight.plan("Ann", "attack.a", strikes=3).odds("Bob")
    check_odds(odds, (3 @ strike).map(lambda total: max(total - 50, 0)))
    assert odds.chance == 1 - Fraction(7, 20) ** 3
    fight.do("Ann", "attack.a", "Bob", faces=[20, 1, 8], strikes=3)
    assert lost(fight, "Bob") == 151 + 34 - 50


def test_specialist_adds_to_hit_when_it_applies():
    fight = duel(able("specialist", 1))
    chances = [fight.plan("Ann", "attack.a", specialist=applies).odds("Bob").chance for applies in ("no", "yes")]
    assert chances == [Fraction(13, 20), Fraction(18, 20)]
