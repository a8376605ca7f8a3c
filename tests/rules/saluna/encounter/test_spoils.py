from tests.rules.fighting import Fight
from tests.rules.saluna.blocks import npc
from tests.rules.saluna.outfits import equipped, mastered


def test_spoils_are_the_books_six_exp_at_each_abilitys_pace():
    abilities = {"potency": {"exp": 95}, "white-arts-1": {}, "steal": {}} | mastered("counter-attack")
    hero = {"build": {"job": "militant", "abilities": abilities}, "gear": equipped("short-sword")}
    battle = Fight("saluna", {"A": hero}, dict.fromkeys("BCD", npc("civilian-cultist"))).battle
    spoils = battle.rules.spoils(battle["A"], [battle[name] for name in "BCD"])
    assert spoils.exp.value == 6
    assert {each.path[2]: each.gain for each in spoils.mastery} == {"potency": 5, "parry": 12, "white-arts-1": 3}
    assert battle.rules.spoils(battle["B"], [battle["A"]]).exp.value == 0
