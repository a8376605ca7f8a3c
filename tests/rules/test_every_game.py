"""What must hold for any game."""

import json
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.registry import games
from tests.rules.strategies import documents

pytestmark = pytest.mark.parametrize("game", games().values(), ids=games())
documents = cache(documents)


def backwards(value):
    return {key: backwards(value[key]) for key in reversed(value)} if isinstance(value, dict) else value


def test_a_blank_build_is_legal(game):
    sheet = game.evaluate(game.parse({}), game.ruleset())
    assert sheet.problems == []
    assert set(game.highlights) <= sheet.stats.keys()
    assert set(game.main_budgets) <= sheet.budgets.keys()


def test_there_are_legal_samples(game):
    assert len(game.samples) >= 2
    assert {key: game.evaluate(sample, game.ruleset()).problems for key, sample in game.samples.items()} == {
        key: [] for key in game.samples
    }


def test_every_house_rule_gives_its_reason(game):
    assert all(rule.name and rule.description for rule in game.house_rules_model.listed())


@given(data=st.data())
def test_any_well_formed_build_evaluates_and_its_parts_add_up(game, data):
    sheet = game.evaluate(game.parse(data.draw(documents(game))), game.ruleset()).document()
    attacks = sheet["attacks"].values()
    for stat in [*sheet["stats"].values(), *(stat for attack in attacks for stat in attack["stats"].values())]:
        assert type(stat["value"]) is int
        assert stat["value"] == sum(part["value"] for part in stat["parts"])
    for budget in [*sheet["budgets"].values(), *(attack["budget"] for attack in attacks if "budget" in attack)]:
        assert budget["total"] == sum(part["value"] for part in budget["total_parts"])
        assert budget["total"] - budget["left"] == sum(part["value"] for part in budget["spent_parts"])
    ids = [problem["id"] for problem in sheet["problems"]]
    assert len(ids) == len(set(ids))
    assert all(problem["size"] > 0 for problem in sheet["problems"])


@given(data=st.data())
def test_a_build_survives_a_json_round_trip_in_any_key_order(game, data):
    character = game.parse(data.draw(documents(game)))
    again = game.parse(backwards(json.loads(json.dumps(character.document()))))
    assert json.dumps(again.document()) == json.dumps(character.document())
    sheets = [json.dumps(game.evaluate(each, game.ruleset()).document()) for each in (character, again)]
    assert sheets[0] == sheets[1]
