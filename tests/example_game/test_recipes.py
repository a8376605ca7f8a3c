"""The recipes in docs/adding-a-game.md, followed to the letter, and the same modifiers as homebrew."""

import re
import tomllib
from dataclasses import replace
from fractions import Fraction

import pytest

from rules.registry import games
from tests.example_game.packages import EXAMPLE, installed
from tests.helpers import evaluate
from tests.rules.playing import Player

RECIPES = (EXAMPLE.parent / "adding-a-game.md").read_text().partition("\n## Recipes\n")[2]


@pytest.fixture
def pantry():
    with installed(EXAMPLE):
        yield games()["pantry"]


@pytest.fixture
def followed(pantry, monkeypatch):
    """Adds the page's entries and its action to the game, and gives the names that its Python defines."""
    entries = re.findall(r"```toml\n# catalog/(\w+)\.toml\n(.*?)```", RECIPES, re.S)
    catalog = pantry.ruleset().catalog.with_homebrew({section: tomllib.loads(text) for section, text in entries})
    monkeypatch.setattr(pantry, "_book_ruleset", replace(pantry.ruleset(), catalog=catalog))
    actions = pantry.playbook.actions
    names = {**actions.__globals__, "Fraction": Fraction, "evaluate": evaluate, "Player": Player}
    exec("\n".join(re.findall(r"```python\n(.*?)```", RECIPES, re.S)), names)
    monkeypatch.setattr(pantry.playbook, "actions", lambda *given: [*actions(*given), names["Groom"]()])
    return names


@pytest.mark.parametrize("name", re.findall(r"def (test_\w+)", RECIPES))
def test_the_pages_own_test_passes(followed, name):
    followed[name]()


def test_the_new_status_is_offered_and_applies(followed):
    mouse = Player("pantry")
    [floury] = (option for option in mouse.playbook.status_options(mouse.character) if option.key == "floury")
    mouse.apply(floury.patch)
    assert (mouse.statuses, mouse.sheet["accuracy"], mouse.sheet["speed"]) == ({"floury": 3}, -2, 1)


def test_a_gms_knack_has_modifiers_and_cant_break_a_sheet(pantry):
    modifiers = {"a": {"stat": "accuracy", "value": 3}, "b": {"stat": "hp", "value": -1000}}
    ruleset = pantry.ruleset(homebrew={"knack": {"hb-reckless": {"name": "Reckless", "modifiers": modifiers}}})
    sheet = pantry.evaluate(pantry.parse({"build": {"knacks": {"hb-reckless": 1}}}), ruleset)
    assert (sheet["accuracy"], sheet["hp"], sheet.problems) == (3, 1, [])
