import pytest

from rules.registry import games
from tests.helpers import evaluate
from tests.rules.systopia.duels import STATS

GAME = games()["systopia"]


@pytest.mark.parametrize(("budget", "total"), [("power", 50), ("ability", 10), ("skill", 66), ("move", 7)])
def test_a_house_rule_adds_to_its_budget(budget, total):
    sheet = evaluate("systopia", {"stats": STATS}, None, {f"extra_{budget}_points": 3})
    assert sheet.budgets[f"{budget}_points"].total == total + 3


def test_a_character_starts_at_level_30():
    assert GAME.ruleset().house.starting_exp == GAME.parse({}).build.exp == 43_500


@pytest.mark.parametrize(("tier", "bonus"), [(0, 0), (1, 51), (2, 81), (3, 101)])
def test_quick_learner_adds_its_share(tier, bonus):
    assert GAME.exp_bonus(evaluate("systopia", {"abilities": {"quick-learner": tier}}), 1010) == bonus
