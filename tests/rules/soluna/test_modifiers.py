"""An entry that is only data works on the sheet, in the odds and in a roll."""

from dataclasses import replace
from typing import get_args

import pytest

from rules.soluna import GAME
from rules.soluna.catalog.modifiers import BonusStat, DiceStat
from rules.validation import Malformed
from tests.rules.fighting import Fight
from tests.rules.soluna.players import player, share

WORN = {"g": {"item": "new", "equipped": True}}
# For each section: the fields that an entry needs, and a character who has it.
HOLDERS = {
    "statuses": ({}, {"play": {"statuses": {"s": {"status": "new"}}}}),
    "base_items": ({"kind": "armor", "price": 1, "challenge": 1, "size": "tiny"}, {"gear": WORN}),
    "augments": ({"challenge": 1}, {}),
}
anywhere = pytest.mark.parametrize("section", ["statuses", "base_items"])


def playing(ruleset, document):
    who = player()
    who.ruleset, who.playbook = ruleset, GAME.playbook(ruleset)
    who.apply(document)
    return who


def holder(section, *modifiers, **fields):
    needed, document = HOLDERS[section]
    entry, book = {"name": "New", "modifiers": modifiers} | needed | fields, GAME.ruleset()
    return playing(replace(book, catalog=book.catalog.with_homebrew({section: {"new": entry}})), document)


def test_every_perimeter_and_skill_can_be_named():
    keys = GAME.ruleset().catalog.rollable
    assert {*get_args(DiceStat), *get_args(BonusStat)} == {f"{key}_{end}" for key in keys for end in ("dice", "bonus")}


@anywhere
def test_dice_and_a_perimeters_bonus_reach_a_skills_odds_and_roll(section):
    who = holder(section, {"stat": "stealth_dice"}, {"stat": "dexterity_bonus", "value": -2})
    assert (who.sheet["stealth_dice"], who.sheet["stealth_bonus"]) == (2, -2)
    assert who.offer("check.stealth", challenge=5).odds.chance == share(2, lambda faces: sum(faces) - 2 > 5)
    assert who.do("check.stealth", 4, 4, challenge=5).total == 6


@anywhere
def test_a_target_opposes_with_its_modifiers_in_an_encounter(section):
    who = holder(section, {"stat": "perception_bonus", "value": 3})
    fight = Fight("soluna", {"Thief": {}}, {}, ruleset=who.ruleset)
    fight.battle.add("Guard", "foes", who.character, who.ruleset)
    fight.start("Thief")
    assert [fight.do("Thief", "opposed.stealth", "Guard", faces=(own, 2)).success for own in (5, 6)] == [False, True]


@anywhere
def test_what_is_forbidden_is_refused_by_name(section):
    who = holder(section, *({"stat": stat, "operation": "forbid"} for stat in ("actions", "health_regained")))
    assert who.offer("check.mind").unavailable == "New: you can't act."
    who.take(3)
    assert (who.do("clock.rest").lines, who.pools["health"]) == (["New: rest heals nothing."], 7)


@anywhere
def test_health_and_what_needs_no_roll_are_multiplied_and_capped(section):
    who = holder(
        section,
        {"stat": "health", "operation": "at_most", "value": 4},
        {"stat": "stamina", "operation": "multiply", "value": "1/2"},
    )
    assert (who.pools["health"], who.sheet["stamina"]) == (4, 5)


@pytest.mark.parametrize("change", [{"equipped": False}, {"hardness_lost": 3}])
def test_gear_counts_only_while_equipped_and_unbroken(change):
    who = holder("base_items", {"stat": "mind_dice", "value": 2})
    assert who.sheet["mind_dice"] == 3
    who.apply({"gear": {"g": change}})
    assert who.sheet["mind_dice"] == 1


@pytest.mark.parametrize(("has_levels", "bonus"), [(True, 2 * (3 + 1)), (False, 2)])
def test_only_a_status_with_levels_adds_up(has_levels, bonus):
    who = holder("statuses", {"stat": "aid_bonus", "value": 2}, has_levels=has_levels)
    who.apply({"play": {"statuses": {"again": {"status": "new", "levels": 3}}}})
    assert who.sheet["aid_bonus"] == bonus


def test_a_status_can_ask_for_its_perimeter():
    who = holder("statuses", {"stat": "chosen_dice", "value": 2})
    assert [choice.value for choice in who.playbook.status_choices("new")] == list(who.ruleset.catalog.perimeters)
    who.apply({"play": {"statuses": {"s": {"choice": "mind"}}}})
    assert (who.sheet["mind_dice"], who.sheet["strength_dice"]) == (3, 1)


def test_an_augment_goes_into_the_crafted_item():
    who = holder("augments", {"stat": "repair_bonus", "value": 2}, repeats=True)
    project = {"item": "helmet", "augments": {"new": 2}, "price": 100}
    who.apply({"build": {"skills": {"craft": 2}}, "play": {"projects": {"p": project}}})
    who.do("craft.work.p", 6, 6, 6)
    who.apply({"gear": {"helmet": {"equipped": True}}})
    assert who.sheet["repair_bonus"] == 4


@pytest.mark.parametrize(
    ("section", "modifier"),
    [
        ("statuses", {"stat": "stelth_dice"}),
        ("statuses", {"stat": "actions"}),
        ("augments", {"stat": "mind_dice"}),
        ("augments", {"stat": "health", "operation": "multiply"}),
    ],
)
def test_a_modifier_that_would_do_nothing_fails_on_load(section, modifier):
    with pytest.raises(Malformed, match="modifiers"):
        holder(section, modifier)


def wearing(*modifiers):
    written = {f"m{order}": each | {"order": order} for order, each in enumerate(modifiers)}
    return playing(GAME.ruleset(None, {"item": {"new": {"name": "New", "modifiers": written}}}), {"gear": WORN})


def test_a_gms_item_says_what_it_does_and_does_it():
    who = wearing({"stat": "deft_dice", "value": 2})
    assert (who.ruleset.items["new"].description, who.do("check.deft", 1, 2, 3).total) == ("Deft dice +2.", 6)


@pytest.mark.parametrize(
    ("operation", "value", "dice"),
    [("add", -10, 0), ("add", 10, 11), ("divide", 0, 1), ("divide", -1, 0), ("set", -10, 0), ("forbid", 1, 0)],
)
def test_no_recipe_leaves_a_pool_that_cannot_be_rolled(operation, value, dice):
    who = wearing({"stat": "deft_dice", "operation": operation, "value": value})
    assert who.do("check.deft", source=lambda sides: 1).total == dice


def test_a_recipe_changes_a_pool_by_ten_dice_at_most():
    with pytest.raises(Malformed, match="Deft dice can change by 10 dice at most"):
        wearing({"stat": "deft_dice", "operation": "at_least", "value": 11})
