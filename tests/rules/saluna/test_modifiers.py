"""An entry that is only data works on the sheet, in the odds, in a roll and on a stat block."""

from dataclasses import replace
from fractions import Fraction
from typing import get_args

import pytest

from rules.battle.tactic import play_turn
from rules.saluna import GAME
from rules.saluna.gm.homebrew import SalunaHomebrewModifier
from rules.saluna.gm.stat_blocks import SalunaBlock
from rules.validation import Malformed, parse
from tests.rules.fighting import Fight
from tests.rules.saluna.blocks import block
from tests.rules.saluna.outfits import equipped, mastered

STURDY = {"charm": {"kind": "item", "equipped": True, "bonuses": {"health": 30}}}
CASTER = {"build": {"abilities": mastered("black-arts-1")}}
# For each section: the fields that an entry needs, and a character who has it.
HOLDERS = {
    "abilities": ({"type": "tech", "check": "mind"}, {"build": {"abilities": mastered("new")}}),
    "traits": ({}, {"build": {"traits": ["new"]}}),
    "races": ({}, {"build": {"race": "new"}}),
    "jobs": ({"quick_at": "tech", "slow_at": "adept"}, {"build": {"job": "new"}}),
    "statuses": ({"good": True}, {"play": {"statuses": {"s": {"status": "new"}}}}),
    "conditions": ({"good": True}, {"play": {"statuses": {"s": {"status": "new"}}}}),
    "armor": ({"size": "small"}, {"gear": equipped("new")}),
}
anywhere = pytest.mark.parametrize("section", HOLDERS)


def with_entry(section, *modifiers, **fields):
    entry = {"name": "New", "modifiers": modifiers} | HOLDERS[section][0] | fields
    book = GAME.ruleset()
    return replace(book, catalog=book.catalog.with_homebrew({section: {"new": entry}}))


def duel(ruleset, holder, other=None, first="Holder"):
    """Both have 40 Health and 1 in each other perimeter."""
    fight = Fight("saluna", {}, {}, ruleset=ruleset)
    for name, side, document in (("Holder", "party", holder), ("Other", "foes", other or {})):
        character = GAME.parse(document | {"name": name, "gear": STURDY | document.get("gear", {})})
        fight.battle.add(name, side, character, ruleset, auto_defend=True)
    return fight.start(first)


def duel_with(section, *modifiers, other=None, first="Holder"):
    return duel(with_entry(section, *modifiers), HOLDERS[section][1], other, first)


@anywhere
def test_a_bonus_reaches_the_sheet_the_odds_and_the_roll(section):
    fight = duel_with(section, {"stat": "attack_bonus", "value": 2})
    assert [(part.label, part.value) for part in fight.battle["Holder"].sheet.stats["attack_bonus"].parts] == [
        ("New", 2)
    ]
    wins = sum(own + 2 > theirs for own in range(1, 7) for theirs in range(1, 7))
    assert fight.plan("Holder", "attack", "Other").odds("Other").chance == Fraction(wins, 36)
    fight.do("Holder", "attack", "Other", faces=(4, 3))
    assert fight.health("Other") == 40 - (4 + 2 - 3)


@anywhere
def test_a_resistance_counts_in_a_spells_odds_and_its_roll(section):
    halved = {"stat": "elemental_damage", "operation": "divide", "value": 2, "when": "fire"}
    fight = duel_with(section, halved, {"stat": "mind", "operation": "forbid"}, other=CASTER, first="Other")
    assert fight.plan("Other", "spell.fire", "Holder").odds("Holder").mean == Fraction(0 + 1 + 1 + 2 + 2 + 3, 6)
    assert fight.plan("Other", "spell.aero", "Holder").odds("Holder").mean == Fraction(5, 6) * Fraction(7, 2)
    assert "New makes the damage 2." in fight.do("Other", "spell.fire", "Holder", faces=(1, 5)).lines
    assert fight.health("Holder") == 38


@anywhere
def test_less_damage_taken_counts_in_an_attacks_odds_and_its_roll(section):
    fight = duel_with(section, {"stat": "damage_taken", "value": -2}, first="Other")
    rolls = [(own, theirs) for own in range(1, 7) for theirs in range(1, own)]
    total = sum(max(own - theirs + (6 if own == 6 else 0) - 2, 0) for own, theirs in rolls)
    assert fight.plan("Other", "attack", "Holder").odds("Holder").mean == Fraction(total, 36)
    fight.do("Other", "attack", "Holder", faces=(5, 1))
    assert fight.health("Holder") == 38


@anywhere
def test_what_is_forbidden_is_refused_by_name(section):
    fight = duel_with(section, *({"stat": stat, "operation": "forbid"} for stat in ("actions", "movement")))
    assert fight.plan("Holder", "attack", "Other").why_not() == "New: you can't act."
    assert fight.battle.rules.stride(fight.battle["Holder"]).obstacle == "New: you can't move."


def test_a_cap_comes_after_what_gear_and_statuses_add():
    ruleset = with_entry("traits", {"stat": "power", "operation": "at_most", "value": 2})
    holder = {"gear": equipped("short-sword"), "play": {"statuses": {"s": {"status": "berserk"}}}}
    power = GAME.evaluate(GAME.parse(holder | {"build": {"traits": ["new"]}}), ruleset).stats["power"]
    assert [(part.label, part.value) for part in power.parts] == [
        ("Base", 1),
        ("Short Sword", 2),
        ("Berserk", 1),
        ("New", -2),
    ]


def test_each_level_of_a_status_adds_again():
    ruleset = with_entry("statuses", {"stat": "range", "value": 2}, most_levels=3)
    holder = GAME.parse({"play": {"statuses": {"s": {"status": "new", "levels": 5}}}})
    assert GAME.evaluate(holder, ruleset)["range"] == 1 + 2 * 3


def test_a_bonus_on_every_power_total_follows_power_to_a_parry():
    holder = {"build": {"abilities": mastered("new", "parry")}}
    fight = duel(with_entry("abilities", {"stat": "power_totals", "value": 3}), holder, first="Other")
    choices = fight.plan("Other", "attack", "Holder").defence("Holder").choices
    assert [choice.label for choice in choices] == ["Defend (1d6)", "Parry (1d6+3)"]


@pytest.mark.parametrize(("gear", "speed"), [({}, 3), (equipped("jerkin"), 1), (equipped("buckler-shield"), 1)])
def test_unarmored_means_no_armour_and_no_shield(gear, speed):
    ruleset = with_entry("traits", {"stat": "speed", "value": 2, "when": "unarmored"})
    assert GAME.evaluate(GAME.parse({"build": {"traits": ["new"]}, "gear": gear}), ruleset)["speed"] == speed


def test_a_trait_can_keep_statuses_off():
    poisoner = {"build": {"abilities": mastered("red-arts-1")}}
    wards = ({"stat": stat, "operation": "forbid"} for stat in ("statuses", "mind"))
    fight = duel_with("traits", *wards, other=poisoner, first="Other")
    assert fight.plan("Other", "spell.sleep", "Holder").odds("Holder").chance == 0
    assert "New keeps Sleep off." in fight.do("Other", "spell.sleep", "Holder", faces=[6]).lines
    assert fight.statuses("Holder") == {}


def test_a_stat_block_has_its_entries_modifiers():
    ruleset = with_entry("abilities", {"stat": "toughness", "operation": "multiply", "value": 2})
    profile = parse(SalunaBlock, block("jerkin", abilities=["new"], toughness=2)["block"]).profile(ruleset)
    assert {stat.label: stat.value for stat in profile.figures}["Toughness"] == (2 + 1) * 2


@pytest.mark.parametrize(
    ("modifier", "complaint"),
    [
        ({"stat": "powr"}, "Must be 'health'"),
        ({"stat": "power", "when": "raining"}, "Must be 'unarmored'"),
        ({"stat": "movement"}, "only be forbidden"),
        ({"stat": "power_totals", "operation": "multiply"}, "only be added to"),
        ({"stat": "power", "when": "fire"}, "No element"),
        ({"stat": "equipment_slots", "value": -1}, "only add equipment slots"),
    ],
)
def test_a_modifier_that_would_do_nothing_fails_on_load(modifier, complaint):
    with pytest.raises(Malformed, match=complaint):
        with_entry("statuses", modifier)


def brewed_armor(*modifiers):
    written = {f"m{order}": each | {"order": order} for order, each in enumerate(modifiers)}
    return GAME.ruleset(None, {"armor": {"new": {"name": "New", "modifiers": written}}})


def test_a_gms_armour_says_what_it_does_and_does_it():
    ruleset = brewed_armor({"stat": "elemental_damage", "operation": "forbid", "element": "fire"}, {"stat": "movement"})
    assert ruleset.items["new"].description == "No Elemental damage (fire). No Movement."
    fight = duel(ruleset, {"gear": equipped("new")}, CASTER, first="Other")
    assert "New stops the damage." in fight.do("Other", "spell.fire", "Holder", faces=(6, 1, 5)).lines
    assert fight.health("Holder") == 40


def test_a_recipe_changes_a_pool_by_ten_dice_at_most():
    with pytest.raises(Malformed, match="Power can change by 10 dice at most"):
        brewed_armor({"stat": "power", "value": 6}, {"stat": "power", "value": 5})


@pytest.mark.parametrize("operation", get_args(SalunaHomebrewModifier.model_fields["operation"].annotation))
@pytest.mark.parametrize("sign", [-1, 0, 1])
def test_no_recipe_breaks_a_sheet_or_a_fight(operation, sign):
    stats = set(get_args(SalunaHomebrewModifier.model_fields["stat"].annotation))
    dice = {"power", "toughness", "mind", "speed"}
    # These two would leave nothing to try.
    chosen = sorted(stats - {"actions", "health"})
    ruleset = brewed_armor(
        *({"stat": stat, "operation": operation, "value": sign * (10 if stat in dice else 100)} for stat in chosen)
    )
    for attacker, target in (("Holder", "Other"), ("Other", "Holder")):
        fight = duel(ruleset, CASTER | {"gear": equipped("new")}, CASTER, first=attacker)
        sheet = fight.battle["Holder"].sheet
        assert 1 <= sheet["critical"] <= 6
        for key in ("attack", "spell.fire"):
            odds = fight.plan(attacker, key, target).odds(target)
            if odds and odds.distribution:
                assert sum(odds.distribution.values()) == 1
                assert min(odds.distribution) >= 0
                assert all(0 < chance <= 1 for chance in odds.distribution.values())
        play_turn(fight.battle, attacker)
        assert 0 <= fight.health(target) <= 40
