import re

import pytest

from rules.registry import games

CALCULATORS = [(game.key, calculator) for game in games().values() for calculator in game.calculators]
ATTACK = "/games/systopia/calculators/attack/?"


def figures(reply):
    return dict(re.findall(r"<dt>([^<]+)</dt><dd>([^<]+)</dd>", reply.text))


@pytest.mark.parametrize(("system", "calculator"), CALCULATORS, ids=lambda value: getattr(value, "key", value))
def test_each_page_opens_with_an_answer_and_survives_junk_in_any_field(visitor, system, calculator):
    page = f"/games/{system}/calculators/{calculator.key}/"
    assert figures(visitor.get(page))
    for name in calculator.question.model_fields:
        for junk in ("<i>", "-1", "1000000000", ""):
            reply = visitor.get(page, calculator.example | {name: junk})
            assert bool(figures(reply)) != ('class="problem"' in reply.text), (name, junk)
            assert "<i>" not in reply.text


def test_the_page_shows_the_odds_the_roll_and_a_bar_for_each_damage(visitor):
    reply = visitor.get(ATTACK + "accuracy=5&evasion=14&damage=1,000&dice=+20+")
    assert figures(reply) == {"chance": "55%", "mean damage": "600.0", "hit": "yes", "damage": "2,000"}
    assert re.findall(r"<title>(\d+: [^<]+)</title></rect>", reply.text) == ["0: 45%", "1000: 50%", "2000: 5%"]


def test_a_mistake_is_explained_at_its_field_and_stays_there(visitor):
    page = visitor.get(ATTACK + "accuracy=5&evasion=14&damage=40&dice=21").text
    assert re.search(r'id="error-dice"><p class="problem">A d20 can&#39;t show 21', page)
    assert 'name="dice" value="21"' in page


TASK = "/games/soluna/calculators/task/?base=3&"


def test_a_tasks_circumstances_are_picked_by_name(visitor):
    page = visitor.get(TASK + "task=climb").text
    assert re.search(r'<option value="plain-rope"[^>]*>[A-Z]', page)
    assert 'name="circumstances" value="" ' not in page
    assert not re.search(r"\bkeys?\b", re.sub("<[^>]*>", " ", page.partition("<main")[2]), re.IGNORECASE)


def test_changing_the_task_gives_an_answer_whatever_was_picked_for_the_last(visitor):
    for task in games()["soluna"].ruleset().catalog.tasks:
        assert "challenge" in figures(visitor.get(TASK + f"task={task}&circumstances=plain-rope&circumstances=")), task


def test_a_counted_circumstance_takes_its_count_from_its_own_field(visitor):
    jump = TASK + "task=long-jump&circumstances=farther&circumstances.farther="
    # 16 for 20 feet, and 4 for each further 5.
    assert figures(visitor.get(jump + "2"))["challenge"] == "24"
    assert "Count for Farther must be from 0 to 999." in visitor.get(jump + "far").text
