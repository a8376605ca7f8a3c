from fractions import Fraction

import pytest

from tests.rules.crystallix.characters import caster, left, player


@pytest.mark.parametrize(
    ("spell", "answers", "agi", "damage"),
    [
        ("flamestorm", {}, 4, 500),
        ("flamestorm", {"amplify": "2"}, 8, 1000),
        ("flamestorm", {"form": "spread_damage"}, 4, 100),
        ("ele", {"amplify": "4"}, 12, 300 * 5),
        ("ele", {"form": "sure_damage"}, 3, 150),
        ("holy", {"form": "evil_damage"}, 4, 500),
        ("laguz", {}, 12, 300),
        ("sky-slam", {"extra_agi": 3}, 5, 300),
        ("battle-amalgamation", {}, 6, 160),
    ],
)
def test_a_spell_costs_and_deals_what_the_book_says(spell, answers, agi, damage):
    mage = caster(spell)
    assert mage.do(f"spell.{spell}", 100, **answers).total == damage
    assert left(mage, "agi", "actions") == (12 - agi, 2)


def test_a_full_turn_spell_is_out_after_a_parry():
    mage = caster("curaga")
    mage.do("defend.parry.a", 1)
    assert "AGI" in mage.offer("spell.curaga").unavailable


def test_healing_goes_to_the_caster_a_target_or_only_into_the_report():
    mage, friend = caster("uruz", play={"hp": 100}), player(play={"hp": 10})
    assert (mage.do("spell.uruz", recipient="ally").total, mage.pools["hp"]) == (300, 100)
    mage.do("spell.uruz", target=friend)
    mage.do("clock.round")
    mage.do("spell.uruz")
    assert (mage.pools["hp"], friend.pools["hp"]) == (400, 310)


def test_warmth_of_the_stars_cures_and_heals_more_for_each_extra_agi():
    mage = caster("warmth-of-the-stars", play={"hp": 100}, statuses={"stun": {}, "blind": {}, "grab": {}})
    mage.do("spell.warmth-of-the-stars", extra_agi=1, extra_cures=1, status="stun")
    assert (left(mage, "hp", "agi"), len(mage.statuses), "stun" in mage.statuses) == ((400, 6), 1, False)


def test_another_gate_has_exact_odds_and_hurts_the_caster_below_0():
    mage = caster("another-gate")
    strengths = [max(10 * pip - 20, 0) for pip in range(1, 101)]
    # a100d25 misses up to 20.
    total = sum(each if roll > 20 else each * roll // 100 for each in strengths for roll in range(1, 101))
    odds = mage.offer("spell.another-gate", rating=25).odds
    assert (odds.chance, odds.mean) == (Fraction(4, 5), Fraction(total, 10_000))
    mage.do("spell.another-gate", 1, 99)
    assert mage.pools["hp"] == 490


def test_an_opposed_check_is_against_magic_and_losing_disjunction_hurts():
    mage, foe = caster("megid", "disjunction"), player()
    assert mage.do("spell.megid", 50, target=foe).total == 0
    assert mage.do("spell.megid", 51, 50, target=foe).total == 200
    mage.do("spell.disjunction", 1, magic=70)
    assert mage.pools["hp"] == 430


def test_freezing_lasts_a_tenth_of_magic_and_ends_with_a_hit():
    mage, foe = caster("icesplosion"), player(stats={"react": 0})
    mage.do("spell.icesplosion", 99, target=foe)
    assert foe.statuses == {"freeze": 10}
    assert mage.do("attack.a", 1, target=foe).success
    assert foe.statuses == {}


def test_bioga_bites_harder_each_round():
    foe = player()
    caster("bioga").do("spell.bioga", 99, target=foe)
    for _ in range(3):
        foe.do("clock.round")
    assert foe.pools["hp"] == 500 - 33 * (1 + 2 + 3)


def test_inguz_charges_one_attack():
    mage = caster("inguz")
    mage.do("spell.inguz")
    assert [mage.do("attack.a", 99).total for _ in range(2)] == [150, 60]


def test_radiance_quadruples_damage_and_burns_a_twentieth_less_the_magitek_skill():
    mage = caster("radiance-of-the-soul", skills={"magitek": 5})
    mage.do("spell.radiance-of-the-soul")
    mage.do("clock.round")
    assert (mage.pools["hp"], mage.do("attack.a", 99).total) == (480, 240)


def test_time_stop_trades_the_turn_for_an_unstoppable_one_and_5_chronomentia():
    mage = caster("time-stop")
    mage.do("spell.time-stop")
    assert (left(mage, "agi", "actions"), mage.character.build.chronomentia) == ((12, 3), 5)
    assert mage.do("attack.a", 1, target=player(), defense="block").success


def test_parallax_borrows_the_next_turn():
    mage = caster("parallax")
    mage.do("spell.parallax")
    assert left(mage, "agi", "actions") == (6 + 12, 1 + 3)
    mage.do("clock.round")
    assert left(mage, "agi", "actions") == (0, 0)


def test_a_world_destroying_spell_is_cast_once_a_game_session():
    mage = caster("tsunami")
    mage.do("spell.tsunami", 99)
    mage.do("clock.rest")
    assert mage.offer("spell.tsunami").unavailable
    mage.do("clock.session")
    assert not mage.offer("spell.tsunami").unavailable
