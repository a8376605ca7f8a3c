from fractions import Fraction
from random import Random

import pytest

from rules.battle import practice_fight
from rules.battle.choices import advise
from rules.battle.practice_fight import FOE, HERO, PracticeFight
from rules.play.playbook import NotNow
from rules.registry import games

MATCHES = [
    (key, sample, foe)
    for key, game in games().items()
    if game.practice
    for sample, foes in game.practice.foes.items()
    for foe in foes
]


def start(system="systopia", sample="kestrel", foe="scrap-drone", seed=1):
    return PracticeFight(games()[system], sample, foe, seed)


def advice(fight):
    return advise(fight.battle, HERO, FOE, fight.choices())


def choice(fight, key):
    return next(each for each in fight.choices() if each.key == key)


@pytest.mark.parametrize("match", MATCHES, ids=" ".join)
def test_random_choices_end_the_fight_and_replay_to_the_same_log(match):
    fight, random = start(*match), Random(1)
    while not fight.outcome:
        open_now = [each for each in fight.choices() if not each.unavailable]
        fight.take(random.choice([random.choice(open_now), advice(fight).choice]).key)
    again = start(*match)
    for key in fight.taken:
        again.take(key)
    assert (again.outcome, again.battle.log) == (fight.outcome, fight.battle.log)


@pytest.mark.parametrize("system", sorted({match[0] for match in MATCHES}))
def test_following_the_coach_usually_wins_the_first_fight(system):
    outcomes = []
    for seed in range(5):
        fight = start(*next(match for match in MATCHES if match[0] == system), seed=seed)
        while not fight.outcome:
            fight.take(advice(fight).choice.key)
        outcomes.append(fight.outcome)
    assert outcomes.count("won") >= 4


def test_the_odds_are_those_against_this_foe():
    # Gale Darts has +7 against Evasion 12, so it hits on a 6 or more.
    assert choice(start(), "do:attack.a2").odds.chance == Fraction(15, 20)


def test_the_coach_walks_into_reach_then_attacks_then_ends_the_turn():
    fight = start()
    for _ in range(3):
        fight.take(advice(fight).choice.key)
    # The sides start on 5 and 8. The move takes 1 TP, and Rising Talon the other 3.
    assert fight.taken == ["move:7", "do:attack.a1", "end"]


def test_the_coach_heals_a_character_who_is_badly_hurt():
    fight = start()
    fight.battle.change(HERO, {"play": {"hp": 50}})
    assert advice(fight).reason == "You are badly hurt. Healing Spray gives back about 100 HP."


def test_a_foes_attack_waits_for_the_players_defence():
    fight = start("crystallix", "rivet", "toll-road-gunner")
    fight.take("end")
    assert {"defence:dodge", "defence:block"} <= {each.key for each in fight.choices()}
    health = fight.battle.health(HERO)
    fight.take("defence:block")
    assert fight.battle.health(HERO) < health


def test_a_foe_with_no_tactic_attacks_once_a_turn():
    fight = start("soluna", "korrath", "company-medic")
    while fight.battle.state.round < 3:
        fight.take("end" if not fight.battle.state.declared else fight.choices()[0].key)
    attacks = [entry for entry in fight.battle.log if entry.unit == FOE and HERO in entry.targets]
    assert len(attacks) in (2, 3)


def test_a_choice_that_is_not_open_changes_nothing():
    fight = start()
    with pytest.raises(NotNow, match="3 spaces away, and this reaches 1"):
        fight.take("do:attack.a1")
    with pytest.raises(NotNow, match="isn't one of the choices"):
        fight.take("do:flee")
    assert (fight.taken, fight.battle[HERO].sheet.pools["tp"].current) == ([], 4)


@pytest.mark.parametrize("limit", ["MOST_ROUNDS", "MOST_CHOICES"])
def test_a_fight_that_goes_on_too_long_is_a_draw(monkeypatch, limit):
    monkeypatch.setattr(practice_fight, limit, 2)
    fight = start()
    fight.take("end")
    fight.take("end")
    assert (fight.outcome, fight.choices()) == ("drawn", [])
    with pytest.raises(NotNow, match="The fight is over"):
        fight.take("end")
