from fractions import Fraction

import pytest

from rules.play.notation import read_roll, roll_freely
from rules.play.rolling import Dice
from rules.validation import Malformed
from tests.rules.crystallix.characters import left, player, special
from tests.rules.playing import no_more_dice

SPENT = {"hp": 1, "agi": 1, "actions": 1, "block_points": 1, "parry_points": 1, "flux": 1}


@pytest.mark.parametrize(
    ("period", "pools"),
    [("round", (1, 12, 3, 1, 1, 1)), ("battle", (1, 12, 3, 2, 2, 1)), ("rest", (500, 12, 3, 2, 2, 1))],
)
def test_time_refills_each_pool_but_flux(period, pools):
    hero = player(play=SPENT)
    hero.do(f"clock.{period}")
    assert left(hero, *SPENT) == pools


@pytest.mark.parametrize(
    ("before", "after"), [(0, 0), (3, 0), (10, 5), (11, 10), (26, 26), (51, 52), (76, 81), (91, 91), (101, 101)]
)
def test_chronomentia_moves_each_game_session_by_its_band(before, after):
    hero = player(chronomentia=before)
    hero.do("clock.rest")
    hero.do("clock.session")
    assert hero.character.build.chronomentia == after


def test_stun_and_blind_take_a_quarter_for_their_rounds():
    hero = player({"damage_share": 20}, statuses={"stun": {"rounds": 2}, "blind": {}})
    for numbers in ((15, 60), (15, 80), (20, 80)):
        assert (hero.sheet["dodge"], hero.sheet.attacks["a"].stats["accuracy"].value) == numbers
        hero.do("clock.round")


def test_a_buff_doesnt_take_dodge_past_its_cap():
    assert player(stats={"dodge": 180}, statuses={"super-sneakers": {}}).sheet["dodge"] == 50


@pytest.mark.parametrize(("copies", "times"), [(1, 1), (2, 2), (3, 3)])
def test_corrode_hurts_at_the_end_then_with_each_action_then_with_each_defense(copies, times):
    victim = player()
    player(special({"status-corrode": copies, "range": 1}, damage_share=90)).do("attack.a", 100, target=victim)
    victim.do("utility")
    victim.do("utility")
    victim.do("defend.dodge", 1, damage=0)
    victim.do("clock.round")
    assert (victim.pools["hp"], victim.statuses) == (500 - 90 - 30 * times, {})


@pytest.mark.parametrize(("agility", "turn"), [(200, (12, 3)), (50, (3, 1)), (0, (2, 1))])
def test_slowdown_shortens_the_next_turn_but_not_below_3_agi(agility, turn):
    victim = player(stats={"agility": agility})
    player(special({"status-slowdown": 1, "range": 1})).do("attack.a", 100, target=victim)
    victim.do("clock.round")
    assert left(victim, "agi", "actions") == turn


def test_regen_heals_a_quarter_of_tech_three_times():
    hero = player(special({"regen": 1, "range": 1}, source="tech", self_buff=True), play={"hp": 100})
    hero.do("attack.a")
    for _ in range(4):
        hero.do("clock.round")
    assert hero.pools["hp"] == 145


def test_a_light_speed_move_gives_dodge_now_and_an_action_next_round():
    hero = player(special({"speed": 1, "range": 1}, self_buff=True))
    hero.do("attack.a")
    assert hero.sheet["dodge"] == 30
    hero.do("clock.round")
    assert hero.pools["actions"] == 4


def test_a_skill_is_the_books_50_agility_and_20_ranks_against_a_difficulty():
    sneak = player(stats={"agility": 50}, skills={"sneak": 20})
    assert sneak.offer("skill.sneak", difficulty=30).odds.chance == Fraction(7, 10)
    assert [sneak.do("skill.sneak", roll, difficulty=30).success for roll in (30, 31)] == [False, True]


@pytest.mark.parametrize(("agility", "sides"), [(0, 1), (73, 73)])
def test_initiative_is_a_die_of_raw_agility(agility, sides):
    assert player(stats={"agility": agility}).do("initiative", source=lambda highest: highest).total == sides


@pytest.mark.parametrize(("text", "line"), [("a40d20", 33), ("A20 D40", 66), ("a60d50", 45), ("a0d0", 50)])
def test_the_free_roller_reads_accuracy_against_defense(text, line):
    assert read_roll(text).odds({}).chance == Fraction(100 - line, 100)
    assert [roll_freely(text, Dice(no_more_dice, [roll])).success for roll in (line, line + 1)] == [False, True]


@pytest.mark.parametrize("text", ["a40", "a40d", "ad20", "a40d20+1", "a99999999999d1"])
def test_the_free_roller_refuses_what_only_looks_like_it(text):
    with pytest.raises(Malformed):
        read_roll(text)
