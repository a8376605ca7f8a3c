"""How games and their templates are found, and what a host is told about a faulty one."""

import shutil
import sys
from contextlib import ExitStack
from unittest.mock import patch

import pytest
from django.template import TemplateDoesNotExist, loader

import rules
from rules.registry import BrokenGame, games
from rules.text.sheets import game_of, read_text
from rules.validation import Malformed
from tests.example_game.packages import EXAMPLE, finding_games_afresh, installed, offered

BUILT_IN = ["crystallix", "saluna", "soluna", "systopia"]


@pytest.fixture
def copy(tmp_path):
    """A copy of the example, as the package `mice`."""
    yield shutil.copytree(EXAMPLE / "pantry_raid", tmp_path / "mice", ignore=shutil.ignore_patterns("__pycache__"))
    for name in [name for name in sys.modules if "mice" in name.split(".")]:
        del sys.modules[name]
    vars(rules).pop("mice", None)


@pytest.fixture
def install(copy):
    """Installs the copy, with one change to one of its files."""

    def install(file="game.py", old="", new="", target="mice:GAME"):
        text = (copy / file).read_text()
        assert old in text
        (copy / file).write_text(text.replace(old, new, 1))
        stack.enter_context(offered("mouse-game", {"mice": target}, copy.parent))

    with ExitStack() as stack:
        yield install


def test_an_installed_game_comes_after_those_that_are_built_in():
    with installed(EXAMPLE):
        assert list(games()) == [*BUILT_IN, "pantry"]
    assert list(games()) == BUILT_IN


def test_a_package_under_rules_is_found_with_its_own_templates(copy):
    with patch.object(rules, "__path__", [*rules.__path__, str(copy.parent)]), finding_games_afresh():
        assert set(games()) == {*BUILT_IN, "pantry"}
        assert loader.get_template("pantry/tabs.html").origin.name == str(copy / "templates/tabs.html")


def test_a_game_that_is_found_both_ways_is_listed_once(install):
    install(target="rules.saluna:GAME")
    assert list(games()) == BUILT_IN


def test_a_games_templates_are_found_only_under_its_key(install):
    install()
    with pytest.raises(TemplateDoesNotExist):
        loader.get_template("tabs.html")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"target": "rats:GAME"}, "No module named 'rats'"),
        ({"target": "mice:PantryRaid"}, "must name an instance of a Game subclass"),
        ({"old": "class PantryRaid", "new": "clas PantryRaid"}, "SyntaxError"),
        ({"old": "credit =", "new": "thanks ="}, "It has no credit."),
        ({"old": '"pantry"', "new": '"pantry/raid"'}, "Its key must be"),
        ({"old": '"Pantry Raid"', "new": '"!"'}, "Its name must have"),
        ({"old": '"gold"', "new": '"cheddar"'}, "Its accent must be ember, amethyst, tide, moss or gold."),
        ({"old": '("hp",', "new": '("luck",'}, "luck"),
        ({"file": "catalog/knacks.toml", "old": '"hp"', "new": '"hpp"'}, "knacks.thick-fur.modifiers.0.stat: Must be"),
        ({"file": "samples/pip.toml", "old": "brawn", "new": "brown"}, "build.stats.brown: There is no such field."),
        ({"old": '"pantry"', "new": '"saluna"'}, "Two games have the key “saluna”: rules.saluna and mice:GAME"),
        ({"old": '"Pantry Raid"', "new": '"SALUNA"'}, "Two games have the name “SALUNA”: rules.saluna and mice:GAME"),
    ],
)
def test_a_faulty_game_is_refused_with_its_package_and_the_reason(install, change, reason):
    install(**change)
    with pytest.raises(BrokenGame) as refusal:
        games()
    assert "(from the package mouse-game)" in str(refusal.value)
    assert reason in str(refusal.value)


def test_a_text_sheet_tells_a_game_from_one_whose_name_is_part_of_its_own(install):
    install(old='"Pantry Raid"', new='"Saluna Mice"')
    saluna, text = games()["saluna"], "Name: Pip\nGame: Saluna Mice\n"
    assert (game_of(text).key, game_of("Name: Pip\nGame: Saluna\n").key) == ("pantry", "saluna")
    with pytest.raises(Malformed, match="this sheet is for Saluna Mice, not Saluna"):
        read_text(saluna, text, saluna.ruleset())
