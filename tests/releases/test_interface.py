"""A game that was written against any release finds every name that it used, taking the same arguments."""

import pytest

from tests.releases.files import label, load, stored
from tests.releases.interface import Interface, accepts

pytestmark = pytest.mark.rendering


@pytest.mark.parametrize("file", stored("interface.json"), ids=label)
def test_all_that_a_release_offered_a_games_author_is_still_there(file, owner):
    assert list(Interface(owner).breaks(load(file))) == []


def test_each_kind_of_break_is_noticed(owner):
    gone = ["rules.nowhere:X", "rules.sheet:Stat.colour", "tab:page.colour", "macros/nowhere.html:x", "filters:colour"]
    changed = {"rules.sheet:Stat.add": ["name", "value"], "tab:f.select": ["path="], "rules.game:Game.<abstract>": []}
    noticed = {line.split()[0] for line in Interface(owner).breaks(dict.fromkeys(gone) | changed)}
    assert noticed == {*gone, *changed}


def test_the_recorder_finds_what_todays_games_use(owner):
    record = Interface(owner).record()
    assert record["rules.sheet:Stat.add"] == ["label", "value", "standing="]
    assert {"rules.play.actors:Actor.pools", "tab:page.asked", "print:p.box", "sheets/tabs/play.html:below"} <= {
        *record
    }


@pytest.mark.parametrize(
    ("now", "suits"),
    [
        ("a b= * c=", True),
        ("a= b= d= * c= e=", True),
        ("a b= c=", True),
        ("b= a * c=", False),
        ("x b= * c=", False),
        ("a b * c=", False),
        ("a * b= c=", False),
        ("a b=", False),
        ("a b= * c= d", False),
    ],
)
def test_parameters_may_only_gain_optional_ones(now, suits):
    assert accepts(now.split(), ["a", "b=", "*", "c="]) == suits
