"""Stat blocks, homebrew, house rules and spent points."""

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.fields import in_order
from rules.registry import games
from rules.soluna.gm.stat_blocks import PERIMETERS, SolunaBlock
from rules.validation import parse
from tests.rules.fighting import Fight
from tests.rules.soluna.brewing import brewer, play_everything, values_of
from tests.rules.soluna.players import player

GAME = games()["soluna"]
seeded = settings(max_examples=25, derandomize=True)


@seeded
@given(values_of(GAME, SolunaBlock), st.integers(0, 3))
def test_a_stat_block_evaluates_to_its_own_numbers(document, inherent):
    block = parse(SolunaBlock, document)
    fight = Fight("soluna", {"Ann": {}}, {"Foe": {"block": document}}, {"inherent_dice": inherent}).start("Foe")
    sheet = fight.battle["Foe"].sheet
    assert (sheet["level"], fight.health("Foe")) == (block.level, block.health)
    assert [sheet[f"{key}_dice"] for key in PERIMETERS] == [getattr(block, key) for key in PERIMETERS]
    for key, each in {each.skill: each for _, each in in_order(block.skills) if each.skill}.items():
        assert (sheet[f"{key}_dice"], sheet[f"{key}_bonus"]) == (each.dice, each.bonus)
    fight.do("Foe", "opposed.strength", "Ann")
    block.profile(GAME.ruleset())
    parse(SolunaBlock, block.grown(0, 10**9).document())


def test_a_rival_gains_the_levels_that_the_party_did():
    block = parse(SolunaBlock, {"level": 2, "mind": 3})
    grown = block.grown(150, 420)
    assert (grown.level, grown.health, grown.mind, grown.strength) == (5, 10 + 3 * 6, 4, 1)
    assert block.grown(420, 150) == block


@seeded
@given(st.fixed_dictionaries({kind: values_of(GAME, model) for kind, model in GAME.recipes.items()}))
def test_any_homebrew_can_be_played(recipes):
    document = {
        "build": {"skills": {"hb-skill": 1}},
        "gear": {"i": {"item": "hb-item", "equipped": True}},
        "play": {"projects": {"p": {"item": "hb-item"}}},
    }
    play_everything(
        lambda: brewer("soluna", recipes, **document), "check.hb", "opposed.hb", "item.", "sundered.", "craft."
    )


def test_homebrew_does_what_its_fields_say():
    recipes = {
        "item": {"name": "Cap", "kind": "armor", "challenge": 3, "size": "tiny", "bonuses": {"mind": 2, "health": 5}},
        "skill": {"name": "Lore", "perimeter": "mind"},
    }
    gear, play = {"i": {"item": "hb-item", "equipped": True}}, {"projects": {"p": {"item": "hb-item"}}}
    who = brewer("soluna", recipes, build={"skills": {"hb-skill": 2}}, gear=gear, play=play)
    assert (who.sheet["health"], who.sheet["armor_challenge"]) == (15, who.ruleset.catalog.sizes["tiny"].challenge)
    assert who.do("check.hb-skill", 1, 2, 3).total == 8
    assert [who.do("craft.work.p", die).success for die in (3, 4)] == [False, True]
    assert [entry.item for entry in who.character.gear.values()] == ["hb-item", "hb-item"]


def test_a_house_rule_adds_skill_points():
    assert player(house_rules={"extra_skill_points": 3}, exp=200).sheet.budgets["skill_points"].total == 2 + 1 + 3


def test_a_choice_for_a_level_not_reached_is_not_spent():
    who = player(exp=300, skills={"aid": 1}, advances={"4": {"perimeter": "mind"}, "8": {"perimeter": "mind"}})
    spent = GAME.spent(who.character, who.ruleset, in_session=False)
    assert spent == {"skills": {"aid": 1}, "advances": {"4": {"perimeter": "mind"}}}
