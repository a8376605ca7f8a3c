from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.play.playbook import NotNow
from tests.rules.saluna.outfits import charmed, mastered, player


def rolls(dice):
    return product(range(1, 7), repeat=dice)


def steel(element):
    return {"steel-arts": {"exp": 100, "element": element}}


@pytest.mark.parametrize(
    ("critical", "attack", "defense", "damage"),
    [
        (1, (4, 3, 3), (3, 4), 3),
        (1, (2, 2, 2), (3, 4), 0),
        (1, (6, 2, 2), (3, 4), 9),
        (1, (6, 6, 1), (2, 5), 18),
        (2, (5, 6, 1), (4, 2), 17),
        (1, (3, 2, 2), (3, 4), 0),
    ],
)
def test_the_books_examples_and_a_tie(critical, attack, defense, damage):
    attacker, foe = player("halberd" if critical == 2 else "short-sword"), charmed(player("jerkin"), health=20)
    assert attacker.do("attack", *attack, *defense, toughness=2).total == damage
    attacker.do("attack", *attack, *defense, target=foe)
    assert foe.pools["health"] == 30 - damage
    foe.do("pool.health", amount=30, how="set")
    foe.do("defend", *defense, *attack, power=3, critical=critical)
    assert foe.pools["health"] == 30 - damage


def test_the_odds_use_power_and_potency():
    # 2d6 + 1 fails to beat a d6 on 2 (against 3 to 6), 3 (4 to 6), 4 (5 or 6) and 5 (6): 4 + 6 + 6 + 4 ways.
    assert player("dagger", abilities=mastered("potency")).offer("attack", toughness=1).odds.chance == Fraction(
        196, 216
    )
    assert player().offer("attack", toughness=31).odds is None


def test_the_odds_of_a_double_strike_match_every_roll():
    def blow(dice, defense):
        return sum(dice) - defense + sum(face for face in dice if face >= 5) if sum(dice) > defense else 0

    damage = Counter(blow(roll[:2], roll[2]) + blow(roll[3:4], roll[4]) for roll in rolls(5))
    odds = player("handgun", pack=["ammo-clip"]).offer("attack.double-strike", toughness=1).odds
    assert odds.distribution == {amount: Fraction(ways, 6**5) for amount, ways in damage.items()}


def test_a_weakness_to_steel_arts_adds_a_die_to_the_odds_and_the_damage():
    damage = Counter(a + b - c + 6 * (a, b).count(6) + extra if a + b > c else 0 for a, b, c, extra in rolls(4))
    attacker = player("dagger", abilities=steel("fire"))
    odds = attacker.offer("attack", toughness=1, weakness="yes").odds
    assert odds.distribution == {amount: Fraction(ways, 6**4) for amount, ways in damage.items()}
    assert attacker.do("attack", 2, 2, 1, 4, target=player(statuses=["freeze"])).total == 3 + 4


def test_each_blow_spends_a_bullet_until_the_clip_is_gone():
    gunner = player("handgun", pack=["ammo-clip"])
    gunner.apply({"gear": {"ammo-clip": {"used": 9}}})
    gunner.do("attack.double-strike", 1, 1, 1, toughness=0)
    assert "too few bullets" in gunner.offer("attack.double-strike").unavailable
    gunner.do("attack", 1, 1, 6, toughness=1)
    assert "ammo-clip" not in gunner.character.gear
    with pytest.raises(NotNow, match="no bullets"):
        gunner.do("attack")


def test_dual_grasp_makes_a_double_strike_four_blows():
    gunner = player("handgun", "handgun", abilities=mastered("dual-grasp"), pack=["ammo-clip"])
    assert gunner.do("attack.double-strike", source=lambda sides: 1, toughness=0).result == "4 of 4 hit, for 8"


@pytest.mark.parametrize(
    ("ability", "wrong", "right"), [("bushido", "bow", "dagger"), ("eagle-eye-shot", "dagger", "bow")]
)
def test_some_attacks_take_one_kind_of_weapon(ability, wrong, right):
    for weapon, refused in ((wrong, True), (right, False)):
        attacker = player(weapon, abilities=mastered(ability), pack=["arrow-quiver"])
        assert bool(attacker.offer(f"attack.{ability}").unavailable) == refused


def test_sure_shot_multiplies_the_total_by_its_charges():
    sniper = player(abilities=mastered("sure-shot"))
    for _ in range(3):
        sniper.do("ready.sure-shot")
    assert sniper.offer("ready.sure-shot").unavailable
    assert (sniper.do("attack.sure-shot", 4, 5, toughness=1).total, sniper.pools["uses.sure-shot"]) == (4 * 3 - 5, 0)


def test_break_counters_replace_damage_and_ointment_mends_them():
    breaker, foe = player(abilities=mastered("perimeter-break")), player(pack=["ointment"])
    for _ in range(2):
        breaker.do("attack.perimeter-break", 5, 1, target=foe, perimeter="power")
    assert (foe.pools["health"], foe.do("attack", 5, 1, toughness=1).total) == (10, 5 - 2 - 1)
    foe.do("item.ointment")
    assert foe.statuses == {}


def test_bloodletting_turns_wounds_into_bonuses():
    fighter = player(abilities=mastered("bloodletting"))
    fighter.take(1), fighter.take(3)
    assert (fighter.do("attack", 3, 3, toughness=1, counters=2).total, fighter.pools["uses.bloodletting"]) == (2, 0)


def test_blind_misses_as_often_as_the_house_says():
    blind = player(statuses=["blind"], house={"blind_miss_percent": 25})
    assert blind.offer("attack", toughness=1).odds.chance == Fraction(15, 36) * Fraction(3, 4)
    assert [blind.do("attack", 5, 1, d100, toughness=1).success for d100 in (25, 26)] == [False, True]


def test_a_merfaers_luck_is_in_the_attackers_odds():
    hits = sum((again if die == 6 else die) > defense for die, again, defense in rolls(3))
    assert player().offer("attack", toughness=1, luck="1").odds.chance == Fraction(hits, 6**3)
    assert not player().do("attack", 6, 1, 1, 2, target=player(race="merfaer")).success


def test_a_ryths_breath_grows_with_each_charge():
    ryth = player(race="ryth", breath="frost")
    assert ryth.offer("breath").unavailable
    for mean in (Fraction(7, 2), Fraction(9, 2), Fraction(11, 2)):
        ryth.do("ready.elemental-breath")
        assert ryth.offer("breath").odds.mean == mean
    assert (ryth.do("breath", 10).result, ryth.pools["uses.elemental-breath"]) == ("10 ice damage", 0)


def test_earth_asks_how_much_of_a_typed_toughness_is_armour():
    assert player("dagger", abilities=steel("earth")).do("attack", 3, 3, 2, toughness=4, armor=3).total == 4
