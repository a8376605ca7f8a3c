from rules.registry import games
from tests.rules.soluna.players import player

GAME = games()["soluna"]


def test_a_house_rule_adds_skill_points():
    assert player(house_rules={"extra_skill_points": 3}, exp=200).sheet.budgets["skill_points"].total == 2 + 1 + 3


def test_a_choice_for_a_level_not_reached_is_not_spent():
    who = player(exp=300, skills={"aid": 1}, advances={"4": {"perimeter": "mind"}, "8": {"perimeter": "mind"}})
    spent = GAME.spent(who.character, who.ruleset, in_session=False)
    assert spent == {"skills": {"aid": 1}, "advances": {"4": {"perimeter": "mind"}}}
