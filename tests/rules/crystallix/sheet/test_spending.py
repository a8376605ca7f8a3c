"""What an approved character may take back, and the budgets that a GM can change."""

import pytest

from rules.documents import leaves, merge, value_at
from rules.registry import games
from tests.rules.crystallix.characters import special
from tests.rules.crystallix.sheets import sheet_of

GAME = games()["crystallix"]
BUILD = {
    "stats": {"magic": 50},
    "skills": {"sneak": 3},
    "own_skills": {"new": {}, "old": {"ranks": 2}},
    "spells": {"ele": {}, "uruz": {"stored": True}},
    "attacks": {"new": {}, "old": special({"damage": 2}), "bench": {"allocated": False}},
}


def takes_back(patch, *, in_session):
    before, after = (
        GAME.spent(GAME.parse({"build": build}), GAME.ruleset(), in_session=in_session)
        for build in (BUILD, merge(BUILD, patch))
    )
    pairs = ((was, value_at(after, path)) for path, was in leaves(before) if was)
    return any((now or 0) < was if isinstance(was, int) else now != was for was, now in pairs)


@pytest.mark.parametrize(
    "patch",
    [
        {"skills": {"sneak": 2}},
        {"own_skills": {"old": {"stat": "magic"}}},
        {"spells": {"ele": {"stored": True}}},
        {"spells": {"uruz": None}},
        {"attacks": {"old": {"allocated": False}}},
        {"attacks": {"old": {"type": "super"}}},
        {"attacks": {"old": {"modules": {"damage": 1, "range": 1}}}},
    ],
)
def test_allocation_points_come_back_only_between_game_sessions(patch):
    assert takes_back(patch, in_session=True)
    assert not takes_back(patch, in_session=False)


@pytest.mark.parametrize(
    "patch",
    [
        {"stats": {"magic": 51}},
        {"own_skills": {"new": {"stat": "magic", "ranks": 1}}},
        {"spells": {"uruz": {"stored": False}}},
        {"attacks": {"new": {"type": "special"}, "bench": None}},
    ],
)
def test_spending_more_is_always_free(patch):
    assert not takes_back(patch, in_session=True)


def test_exp_never_comes_back():
    assert takes_back({"stats": {"magic": 49, "tech": 1}}, in_session=False)


@pytest.mark.parametrize(("extra", "total"), [(0, 120), (25, 145), (-30, 90)])
def test_a_gm_can_change_everyones_allocation_points(extra, total):
    sheet = sheet_of(house_rules={"extra_allocation": extra}, stats={"versatility": 20})
    assert sheet.budgets["allocation"].total == total


def test_starting_exp_is_the_books_and_changes_nobody_who_exists():
    assert GAME.ruleset().house.starting_exp == 300
    assert sheet_of(house_rules={"starting_exp": 500}, exp=320).budgets["exp"].total == 320
