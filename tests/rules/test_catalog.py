import pytest

from rules.registry import games
from rules.validation import Malformed

GAME = games()["systopia"]


def test_homebrew_joins_the_catalog_without_changing_the_book():
    ruleset = GAME.ruleset(homebrew={"skill": {"juggle": {"name": "Juggle"}}})
    character = GAME.parse({"build": {"stats": {"mental": 12}, "skills": {"juggle": 3}}})
    assert GAME.evaluate(character, ruleset).budgets["skill_points"].spent == 3
    assert "juggle" not in GAME.ruleset().catalog.skills


@pytest.mark.parametrize(
    ("homebrew", "message"),
    [
        ({"shields": {"lid": {"name": "Lid", "price": "cheap"}}}, "shields.lid.price"),
        ({"benefits": {"echo": {"name": "Echo", "needs": ["canyon"]}}}, "don't exist: canyon"),
    ],
)
def test_an_entry_is_checked_when_loaded(homebrew, message):
    with pytest.raises(Malformed, match=message):
        GAME.ruleset().catalog.with_homebrew(homebrew)


def test_a_ruleset_cannot_be_changed():
    with pytest.raises(TypeError):
        GAME.ruleset().catalog.skills["juggle"] = None
