from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tests.rules.saluna.outfits import charmed, mastered, player


def mage(*items, mind=2, also=(), **more):
    """Arts are given by their highest tier, such as `black=2`."""
    tiers = {school: more.pop(school, 0) for school in ("white", "black", "red", "blue")}
    arts = [f"{school}-arts-{tier}" for school, top in tiers.items() for tier in range(1, top + 1)]
    return charmed(player(*items, abilities=mastered(*arts, *also), **more), mind=mind - 1)


def test_a_roll_opens_the_spells_up_to_its_total_and_casts_one():
    caster = mage(black=1)
    caster.do("magic", 1, 3)
    assert [bool(caster.offer(f"spell.{key}").unavailable) for key in ("water", "blizzard")] == [False, True]
    assert caster.do("spell.water", 4, 2, 3).result == "5 water damage"
    assert caster.character.play.casting is None


def test_a_roll_that_falls_short_stands_until_the_next_round():
    caster = mage(black=1)
    assert not caster.do("spell.thunder", 1, 2).success
    assert (caster.offer("spell.stone").unavailable, caster.character.play.casting.total) == ("", 3)
    caster.do("clock.round")
    assert caster.character.play.casting is None


@pytest.mark.parametrize(
    ("house", "also", "counter", "lands"),
    [
        ({}, [], 4, True),
        ({}, [], 5, False),
        ({}, ["concentration"], 5, True),
        ({"counter_beats": "number"}, [], 2, False),
    ],
)
def test_a_higher_mind_roll_counters(house, also, counter, lands):
    foe = player()
    mage(black=1, house=house, also=also).do("spell.fire", 1, 3, counter, target=foe, source=lambda sides: 3)
    assert foe.pools["health"] == (7 if lands else 10)


def test_a_spells_odds_match_every_roll():
    """Stone is number 3 and deals a d8. A Vaara adds 1, and Ra-ify doubles the dice from 11."""
    damage = Counter()
    for a, b, c, d, first, second in product(*[range(1, 7)] * 4, *[range(1, 9)] * 2):
        total = a + b + 1
        damage[first + second * (total >= 11) if total >= 3 and c + d <= total else 0] += 1
    odds = mage(mind=1, race="vaara", black=1, red=2).offer("spell.stone", mind=2).odds
    assert odds.distribution == {amount: Fraction(ways, damage.total()) for amount, ways in damage.items()}


@pytest.mark.parametrize(
    ("status", "spell", "dice", "health"),
    [
        ("freeze", "fire", (2, 3), 3),
        ("float", "aero", (2,), 4),
        ("float", "stone", (2,), 8),
        ("barrier", "fire", (2,), 8),
        ("stoneskin", "fire", (2,), 8),
    ],
)
def test_statuses_change_what_an_element_does(status, spell, dice, health):
    foe = player(statuses=[status])
    foe.apply({"play": {"health": 8}})
    mage(black=1).do(f"spell.{spell}", 3, 3, 1, *dice, target=foe)
    assert foe.pools["health"] == health


def test_reflect_sends_one_spell_back():
    caster, foe = mage(black=1), player(statuses=["reflect"])
    caster.do("spell.fire", 3, 3, 1, 4, target=foe)
    assert (caster.pools["health"], foe.pools["health"], foe.statuses) == (6, 10, {})


def test_cure_heals_a_quarter_and_only_life_raises_the_fallen():
    healer, friend = mage(mind=3, white=3), charmed(player(), health=30)
    friend.take(40)
    healer.do("spell.cure", 1, 1, 1, target=friend)
    assert friend.pools["health"] == 0
    healer.do("spell.life", 6, 5, 5, target=friend)
    healer.do("spell.cure", 1, 1, 1, target=friend)
    assert friend.pools["health"] == 10 + 10


def test_protectara_gives_two_dice_for_three_turns():
    caster = mage(white=2)
    caster.do("spell.protectara", 3, 4)
    assert (caster.sheet["toughness"], caster.statuses) == (3, {"protect": 3})


def test_the_house_times_only_what_the_book_does_not():
    caster, foe = mage(black=1, red=1, house={"status_turns": 5}), player()
    caster.do("spell.blizzard", 3, 3, 1, 1, 50, target=foe)
    caster.do("spell.slow", 3, 3, 1, target=foe)
    assert foe.statuses == {"freeze": 5, "slow": 3}


def test_double_cast_gives_two_lower_spells():
    caster = mage(mind=3, black=3)
    caster.do("spell.double-cast", 6, 6, 6)
    assert caster.offer("spell.death").unavailable
    assert [caster.do("spell.fire", face, mind=0).total for face in (2, 5)] == [2, 5]
    assert caster.character.play.casting is None


def test_aqua_veil_allows_no_counter():
    assert mage(black=1, statuses=["aqua-veil"]).do("spell.fire", 1, 1, 4, target=mage(mind=9)).total == 4


def test_blue_arts_delivers_a_spell_of_its_tier_on_a_hit():
    caster, foe = mage("dagger", black=2, blue=1), player()
    caster.do("magic", 6, 6)
    spells = next(prompt for prompt in caster.offer("attack").action.asks if prompt.key == "spell").choices
    assert [choice.value for choice in spells][-1] == "thunder"
    caster.do("attack", 2, 2, 1, 5, target=foe, spell="fire")
    assert (foe.pools["health"], caster.character.play.casting) == (10 - 3 - 5, None)
