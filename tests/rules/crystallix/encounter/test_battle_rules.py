"""Attacks at real targets: their defenses, their odds, and several at once."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.play.playbook import NotNow, carry_out
from rules.play.rolling import Dice
from tests.rules.crystallix.characters import duel, foe, quester, special
from tests.rules.fighting import Fight


def against_three(hero, **block):
    return Fight("crystallix", {"A": hero}, {name: foe(**block) for name in "XYZ"}).start("A")


def offered(fight):
    plan = fight.plan("A", "attack.a", "B")
    prompt = fight.battle.rules.defence(fight.battle["A"], plan.action, plan.answers(), fight.battle["B"])
    return [choice.value for choice in prompt.choices]


@pytest.mark.parametrize(
    ("accuracy", "dodge", "roll", "lost"), [(40, 20, 34, 50), (40, 20, 32, 16), (20, 40, 67, 50), (20, 40, 66, 33)]
)
def test_the_books_dice_examples(accuracy, dodge, roll, lost):
    fight = duel(foe(50, accuracy), foe(dodge=dodge))
    fight.do("A", "attack.a", "B", faces=[roll])
    assert fight.health("B") == 1000 - lost


def test_a_block_takes_a_point_and_d75_percent():
    fight = duel(foe(200), quester())
    fight.do("A", "attack.a", "B")
    assert fight.health("B") == 500
    fight.defend("B", "block", [30])
    assert (fight.health("B"), fight.pools("B")["block_points"]) == (440, 1)


def test_the_defender_picks_the_attack_that_parries():
    hero = quester()
    hero["build"]["attacks"]["heavy"] = special({"damage": 2}, damage_share=60)
    fight = duel(foe(100, 40), hero)
    fight.do("A", "attack.a", "B")
    fight.defend("B", "parry-heavy", [50])
    assert (fight.health("A"), fight.health("B")) == (1000 - 160, 500 - 50)
    assert (fight.pools("B")["agi"], fight.pools("B")["parry_points"]) == (10, 1)


@pytest.mark.parametrize(
    ("modules", "defender", "choices"),
    [
        ({}, {}, ["dodge", "block", "parry-a"]),
        ({}, {"play": {"block_points": 0, "agi": 0}}, ["dodge"]),
        ({}, {"play": {"parry_points": 0}}, ["dodge", "block"]),
        ({"home": 1}, {}, ["block", "parry-a", "none"]),
        ({"pierce": 1, "unparryable": 1}, {}, ["dodge"]),
        ({}, {"statuses": {"freeze": {}}}, ["block", "none"]),
        ({}, {"statuses": {"self-ko": {}}}, ["none"]),
    ],
)
def test_only_defenses_that_are_open_and_paid_for_are_offered(modules, defender, choices):
    assert offered(duel(quester(special(modules, source="magitek")), quester(**defender))) == choices


def test_the_odds_are_those_of_the_target_and_the_defense():
    plan = duel(foe(100, 40), quester()).plan("A", "attack.a", "B")
    odds = {choice: plan.odds("B", choice) for choice in ("dodge", "block", "parry-a")}
    assert [each.chance for each in odds.values()] == [Fraction(67, 100), 0, Fraction(45, 100)]
    assert [each.mean for each in odds.values()] == [67 + Fraction(33 * 17, 100), 38, 45 + Fraction(55 * 28, 100)]


@pytest.mark.parametrize(
    ("modules", "defender", "choice", "dice"),
    [
        ({"multi-hits": 2}, {}, "dodge", [100]),
        ({"pierce": 1}, {}, "parry-a", [100]),
        ({"multi-hits": 1}, {}, "block", [75]),
        ({"status-stun": 1}, {"statuses": {"teiwaz": {}}}, "dodge", [100]),
        ({}, {"statuses": {"corrode": {"levels": 3, "numbers": {"ongoing_damage": 7}}}}, "block", [75]),
    ],
)
def test_the_odds_match_every_fall_of_the_dice(modules, defender, choice, dice):
    fight = duel(quester(special(modules, source="tech")), quester(**defender))
    plan, battle, losses = fight.plan("A", "attack.a", "B"), fight.battle, Counter()
    for faces in product(*(range(1, sides + 1) for sides in dice)):
        pair, answers = [battle["A"], battle["B"]], [plan.answers("B", choice)]
        patch = carry_out(battle.rules.playbook, pair, plan.action, answers, Dice(None, faces)).patches["B"]
        losses[500 - (patch.get("play", {}).get("hp") or 500)] += 1
    assert plan.odds("B", choice).distribution == {lost: Fraction(n, losses.total()) for lost, n in losses.items()}


def test_metal_colas_second_swing_meets_whatever_defense_is_left():
    hero = quester(special({"home": 1}, damage_share=100), statuses={"metal-cola": {}})
    odds = duel(hero, foe(block_points=1)).plan("A", "attack.a", "B").odds("B", "block")
    assert (odds.chance, odds.mean) == (Fraction(1, 3), Fraction(0 + 38 + 138, 3))


def test_three_targets_share_a_normals_damage_at_5_less_accuracy():
    fight = against_three(quester({"targets": 3}))
    report = fight.do("A", "attack.a", *"XYZ", faces=[31, 30, 100], targets=1)
    assert [fight.health(name) for name in "XYZ"] == [980, 994, 980]
    assert (report.result, report.total, fight.pools("A")["actions"]) == ("2 of 3 targets", 46, 2)


def test_each_target_defends_in_their_own_way():
    fight = against_three(quester({"targets": 2}), block_points=1)
    fight.do("A", "attack.a", "X", "Y")
    fight.defend("Y", "block")
    fight.defend("X", "dodge", [100, 50])
    assert [(fight.health(name), fight.pools(name)["block_points"]) for name in "XY"] == [(970, 1), (985, 0)]


def test_a_spell_at_everyone_is_not_shared_out_and_its_status_goes_to_those_hit():
    fight = against_three(quester(spells={"icesplosion": {}}))
    fight.do("A", "spell.icesplosion", *"XYZ", faces=[100, 10, 100])
    assert [fight.health(name) for name in "XYZ"] == [900, 990, 900]
    assert [fight.statuses(name) for name in "XYZ"] == [{"freeze": 10}, {}, {"freeze": 10}]


def test_flamestorm_takes_several_targets_only_when_spread():
    fight = against_three(quester(spells={"flamestorm": {}}))
    assert fight.plan("A", "spell.flamestorm").aim.most_targets == 1
    report = fight.do("A", "spell.flamestorm", *"XYZ", faces=[100] * 3, form="spread_damage")
    assert report.total == 300
    assert "fire" in report.lines[-1]


def test_every_targets_berry_goes_off():
    holder = quester(
        gear={"g": {"item": "sitrus-berry", "equipped": True}}, play={"hp": 260, "block_points": 0, "agi": 0}
    )
    fight = Fight("crystallix", {"A": quester({"targets": 2})}, {"X": holder, "Y": holder}).start("A")
    fight.do("A", "attack.a", "X", "Y", faces=[100, 100])
    assert fight.health("X") == fight.health("Y") == 260 - 30 + 125


def test_an_opposed_spell_is_rolled_against_magic_with_no_choice():
    plan = duel(quester(spells={"megid": {}}), foe(magic=300, block_points=2, exp=9000)).plan("A", "spell.megid", "B")
    assert plan.defence("B") is None
    assert plan.odds("B").distribution == {0: Fraction(3, 4), 200: Fraction(1, 4)}


def test_the_actor_is_asked_nothing_that_a_target_settles():
    fight = duel(quester({"targets": 2}, spells={"uruz": {}}), foe())
    keys = ("attack.a", "spell.uruz", "skill.sneak")
    asks = [[prompt.key for prompt in fight.battle.rules.asks(fight.plan("A", key).action)] for key in keys]
    assert asks == [["amplify"], ["amplify"], ["difficulty"]]
    with pytest.raises(NotNow, match="no place"):
        fight.plan("A", "defend.dodge")
