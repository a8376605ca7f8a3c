from math import sqrt

from tests.rules.crystallix.characters import duel, foe, quester, special
from tests.rules.fighting import Fight


def strikes(hero):
    battle = duel(hero, foe(block_points=3)).battle
    return {each.intent.action: each for each in battle.rules.strikes(battle["A"], battle["B"])}


def test_the_tactic_uses_attacks_and_damaging_spells_that_fit_in_a_turn():
    hero = quester(spells={key: {} for key in ("ele", "uruz", "bioga", "panel")}, gear={"g": {"item": "c-4"}})
    hero["build"]["attacks"] |= {
        "slow": special({"damage": 13}),
        "super": {"type": "super", "requirement": "sacrifice"},
    }
    found = strikes(hero)
    assert {key: (each.reach, each.costs["agi"]) for key, each in found.items()} == {
        "attack.a": (1, 1),
        "spell.ele": (None, 3),
    }
    assert found["attack.a"].damage[60] * 100 == 72


def test_the_tactic_counts_an_attack_that_cant_be_dodged_as_a_hit():
    assert strikes(quester(special({"home": 1, "range": 1})))["attack.a"].damage == {50: 1}


def test_the_forecast_agrees_with_fights_that_roll_every_die():
    def matchup(seed):
        hero = quester(stats={"health": 20, "agility": 40, "magic": 30}, spells={"ele": {}})
        return Fight("crystallix", {"A": hero}, {name: foe(45, 30, hp=130, initiative=40) for name in "XY"}, seed=seed)

    fights = 120
    played = sum(matchup(seed).play_out() for seed in range(fights)) / fights
    forecast = matchup(0).forecast(2000).won / 2000
    assert 0.3 < forecast < 0.7
    assert abs(played - forecast) < 3 * sqrt(forecast * (1 - forecast) * (1 / fights + 1 / 2000))
