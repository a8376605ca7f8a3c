from fractions import Fraction
from itertools import product

from tests.rules.saluna.outfits import mastered, player


def test_the_odds_of_holding_count_ties_and_blink():
    assert player().offer("defend", power=1).odds.chance == Fraction(21, 36)
    assert player(statuses=["blink"]).offer("defend", power=1).odds.chance == 1 - Fraction(15, 72)


def test_a_blind_attacker_misses_as_the_house_says():
    odds = player(house={"blind_miss_percent": 20}).offer("defend", power=1, miss="20").odds
    assert odds.chance == 1 - Fraction(15, 36) * Fraction(4, 5)


def test_luck_has_one_six_rolled_again():
    merfaer = player(race="merfaer")
    held = sum(a + b >= (again if die == 6 else die) for a, b, die, again in product(range(1, 7), repeat=4))
    assert merfaer.offer("defend", power=1).odds.chance == Fraction(held, 6**4)
    assert merfaer.do("defend", 1, 1, 6, 6, 2, power=2).total == 6 + 2 - 2 + 6


def test_steelskin_goes_with_toughness_dice_and_not_with_a_parry():
    monk = player(abilities=mastered("steelskin", "parry"))
    assert [monk.do(key, 3, 4, power=1).success for key in ("defend", "parry")] == [True, False]
    assert monk.do("check.toughness", 3, when="battle").total == 4


def test_shield_bash_deals_the_margin_back():
    attacker = player()
    attacker.do("attack", 2, 3, 4, target=player("buckler-shield", abilities=mastered("counter-attack")))
    assert attacker.pools["health"] == 10 - 5


def test_an_umbrian_ignores_ordinary_weapons_but_falls_to_a_critical():
    umbrian = player(race="umbrian")
    umbrian.do("defend", 1, 5, power=1)
    assert umbrian.pools["health"] == 20
    umbrian.do("defend", 1, 5, power=1, weapon="none")
    assert umbrian.pools["health"] == 16
    umbrian.do("defend", 5, 6, power=1)
    assert umbrian.pools["health"] == 0


def test_elfin_evasion_is_readied_and_then_spent():
    elf = player(race="eidran")
    elf.do("ready.elfin-evasion")
    assert (elf.do("evade").success, elf.pools["uses.elfin-evasion"]) == (True, 0)


def test_a_counter_must_roll_higher():
    assert player().offer("counter", to_beat=4).odds.chance == Fraction(2, 6)
    assert [player().do("counter", face, to_beat=4).success for face in (4, 5)] == [False, True]
    assert player(statuses=["silence"]).offer("counter").unavailable


def test_a_jobs_bonus_to_checks_counts_only_outside_battle():
    militant = player(job="militant")
    assert [militant.do("check.power", 3, when=when).total for when in ("outside", "battle")] == [4, 3]
    assert militant.offer("check.mind", difficulty=4).odds.chance == Fraction(2, 6)


def test_an_attacker_with_a_sheet_is_blind_only_if_the_sheet_says_so():
    assert player().do("defend", 1, 5, target=player(), miss="50").total == 4
    assert player().do("defend", 1, 5, 50, target=player(statuses=["blind"])).total == 0


def test_a_sleeper_cannot_parry():
    assert "Sleep" in player(abilities=mastered("parry"), statuses=["sleep"]).offer("parry").unavailable
