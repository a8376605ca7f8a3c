from tests.rules.crystallix.characters import duel, foe, quester, special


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
