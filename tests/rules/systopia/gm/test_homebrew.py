from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.battle.tactic import play_turn
from rules.registry import games
from rules.systopia.gm.homebrew import SystopiaHomebrewModifier
from rules.validation import Malformed, parse
from tests.rules.brewing import brewer, play_everything, values_of
from tests.rules.systopia.duels import STATS, character, duel, move

GAME = games()["systopia"]

seeded = settings(max_examples=30, derandomize=True)


@seeded
@given(st.fixed_dictionaries({kind: values_of(GAME, model) for kind, model in GAME.recipes.items()}), st.integers(1, 3))
def test_any_homebrew_can_be_played(recipes, tier):
    build = {"abilities": {"hb-ability": tier}, "skills": {"hb-skill": 1}, "attacks": {"a": {"weapon": "g"}}}
    gear = {"i": {"item": "hb-item"}, "g": {"item": "hb-gear", "equipped": True}}
    play_everything(lambda: brewer("systopia", recipes, build=build, gear=gear), "item.", "attack.", "skill.hb")


def test_homebrew_does_what_its_fields_say():
    recipes = {
        "item": {"name": "Dart", "tp": 1, "charges": 2, "damage": 40, "dc": 12, "restores_hp": 5},
        "gear": {"name": "Spiked shield", "kind": "shield", "bonuses": {"evasion": 3, "defense": 2, "damage": 4}},
        "ability": {"name": "Hardy", "adds_to": "hp", "tier_1": {"bonus": 10}, "tier_2": {"bonus": 25}},
        "skill": {"name": "Cook"},
    }
    build = {"stats": STATS, "abilities": {"hb-ability": 2}, "skills": {"hb-skill": 4}}
    gear = {"i": {"item": "hb-item"}, "g": {"item": "hb-gear", "equipped": True}}
    player = brewer("systopia", recipes, build=build | {"attacks": {"a": {"weapon": "g"}}}, gear=gear)
    sheet = player.sheet
    assert (sheet["hp"], sheet["evasion"], sheet["defense"], sheet.problems) == (560, 17, 7, [])
    assert sheet.attacks["a"].stats["damage"].value == 28
    assert player.do("skill.hb-skill", 10).total == 14
    assert [player.do("item.i", die, save=0).total for die in (11, 12)] == [40, 0]
    assert (player.pools["tp"], list(player.character.gear)) == (2, ["g"])


def test_an_abilitys_modifiers_add_up_by_tier_and_gears_count_while_it_is_equipped():
    recipes = {
        "ability": {"name": "Brute", "modifiers": {"m": {"stat": "damage", "value": 4}}},
        "gear": {"name": "Lead boots", "modifiers": {"m": {"stat": "initiative", "operation": "at_most", "value": 5}}},
    }
    build = {"stats": STATS, "abilities": {"hb-ability": 2}, "attacks": {"a": move()}}
    player = brewer("systopia", recipes, build=build, gear={"g": {"item": "hb-gear"}})
    assert (player.do("attack.a", 10).total, player.sheet["initiative"]) == (39 + 2 * 4, 18)
    player.apply({"gear": {"g": {"equipped": True}}})
    assert player.sheet["initiative"] == 5
    catalog = player.ruleset.catalog
    assert catalog.abilities["hb-ability"].effect(1) == "Damage +4 a tier."
    assert catalog.shields["hb-gear"].description == "Initiative at most 5."


@pytest.mark.parametrize("value", [-1000, 0, 1000])
@pytest.mark.parametrize("operation", ["add", "set", "at_least", "at_most"])
def test_the_most_extreme_modifiers_leave_a_character_playable(operation, value):
    stats = [stat for stat in get_args(SystopiaHomebrewModifier.model_fields["stat"].annotation) if stat != "hp"]
    modifiers = {stat: {"stat": stat, "operation": operation, "value": value} for stat in stats}
    ruleset = GAME.ruleset(None, {"ability": {"hb-wild": {"name": "Wild", "modifiers": modifiers}}})
    fight = duel(character(build={"abilities": {"hb-wild": 3}}, a=move("normal")), ruleset=ruleset)
    # Evasion is 14 without it, and the ability is at tier 3.
    evasion = {"add": 14 + 3 * value, "set": value, "at_least": max(14, value), "at_most": min(14, value)}[operation]
    assert fight.battle["Ann"].sheet["evasion"] == evasion
    odds = fight.plan("Ann", "attack.a").odds("Bob").distribution
    assert (sum(odds.values()), min(odds) >= 0) == (1, True)
    play_turn(fight.battle, "Ann")
    assert 0 <= fight.pools("Ann")["tp"] <= 8
    assert 0 <= fight.forecast(2).won <= 2


@pytest.mark.parametrize("modifier", [{"stat": "tp_cost"}, {"operation": "multiply"}, {"value": 1001}])
def test_a_recipe_refuses_what_could_make_a_fight_endless(modifier):
    with pytest.raises(Malformed, match=f"modifiers.m.{next(iter(modifier))}"):
        parse(GAME.recipes["ability"], {"name": "Haste", "modifiers": {"m": modifier}})


def test_a_modifier_that_takes_all_hp_leaves_a_character_down():
    recipes = {"ability": {"name": "Frail", "modifiers": {"m": {"stat": "hp", "value": -1000}}}}
    player = brewer("systopia", recipes, build={"abilities": {"hb-ability": 1}})
    assert (player.pools["hp"], player.offer("check.agility").unavailable) == (0, "You are down, with no HP left.")
