"""Stat blocks, homebrew, house rules and spent points."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.documents import merge
from rules.play.playbook import NotNow
from rules.registry import games
from rules.systopia.gm.stat_blocks import SystopiaBlock
from rules.validation import Malformed, parse
from tests.helpers import evaluate
from tests.rules.fighting import Fight
from tests.rules.soluna.brewing import brewer, play_everything, values_of
from tests.rules.strategies import documents
from tests.rules.systopia.duels import hero, inflicting, move
from tests.rules.systopia.moves import STATS

GAME = games()["systopia"]
seeded = settings(max_examples=30, derandomize=True)


@seeded
@given(values_of(GAME, SystopiaBlock, most=10**8))
def test_a_stat_block_evaluates_to_its_own_numbers_and_fights(document):
    block = parse(SystopiaBlock, document)
    fight = Fight("systopia", {"Ann": hero()}, {"Foe": {"block": document}}, {"extra_power_points": 9})
    sheet = fight.battle["Foe"].sheet
    for key in ("level", "hp", "sp", "evasion", "defense", "initiative", *STATS):
        assert sheet[key] == getattr(block, key)
    for key, attack in block.attacks.items():
        stats = {name: stat.value for name, stat in sheet.attacks[key].stats.items()}
        accuracy = stats["dc"] - 10 if attack.type == "magical" else stats["accuracy"]
        assert (stats["damage"], accuracy, stats["tp"]) == (attack.damage, attack.accuracy, attack.tp)
    block.profile(GAME.ruleset())
    parse(SystopiaBlock, block.grown(0, 10**9).document())
    fight.play_out(most_rounds=1)


def test_a_blocks_spell_reaches_and_reports_its_effect():
    spell = {"name": "Hex", "type": "magical", "damage": 30, "accuracy": 6, "tp": 4, "effect": "Snuffs lights."}
    block = {"attacks": {"a": spell}, "resistances": {"r": {"element": "dark", "percent": 75}}}
    fight = Fight("systopia", {"Ann": hero()}, {"Hag": {"block": block}}).start("Hag", together=False)
    report = fight.do("Hag", "attack.a", "Ann", faces=[11])
    assert (report.total, report.lines[-1]) == (25, "Snuffs lights.")
    assert (fight.pools("Hag")["sp"], fight.battle["Hag"].sheet["dark_resistance"]) == (46, 75)
    lines = dict(parse(SystopiaBlock, block).profile(GAME.ruleset()).lines)
    assert lines["Hex"] == "30 damage at range, DC 16, 4 TP, 4 SP. Snuffs lights."


def test_a_rival_gains_the_levels_that_the_party_did():
    block = parse(SystopiaBlock, {"level": 10, "attacks": {"a": {}}})
    # Levels 30 and 33, from the book's table.
    grown = block.grown(43_500, 52_800)
    assert (grown.level, grown.hp, grown.sp, grown.attacks["a"].damage) == (13, 300 + 3 * 12, 50 + 3 * 2, 23)
    assert block.grown(52_800, 43_500) == block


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


@seeded
@given(documents(GAME), documents(GAME))
def test_any_two_characters_can_fight(first, second):
    # An absurd build can ask for more dice than a roll may have.
    with suppress(NotNow, Malformed):
        Fight("systopia", {"Ann": first}, {"Bob": second}).play_out(most_rounds=2)


@pytest.mark.parametrize(("budget", "total"), [("power", 50), ("ability", 10), ("skill", 66), ("move", 7)])
def test_a_house_rule_adds_to_its_budget(budget, total):
    sheet = evaluate("systopia", {"stats": STATS}, None, {f"extra_{budget}_points": 3})
    assert sheet.budgets[f"{budget}_points"].total == total + 3


def test_a_character_starts_at_level_30():
    assert GAME.ruleset().house.starting_exp == GAME.parse({}).build.exp == 43_500


@pytest.mark.parametrize(("tier", "bonus"), [(0, 0), (1, 51), (2, 81), (3, 101)])
def test_quick_learner_adds_its_share(tier, bonus):
    assert GAME.exp_bonus(evaluate("systopia", {"abilities": {"quick-learner": tier}}), 1010) == bonus


@pytest.mark.parametrize(
    ("patch", "is_spending"),
    [
        ({"attacks": {"a": {"name": "Zap", "benefits": {"element": 0}}}}, False),
        ({"attacks": {"a": {"status": {"effects": {"slow": {"order": 4}}}}, "b": {"grade": "omega"}}}, False),
        ({"ability_choices": {"specialist": {"foe": "Rats"}}}, False),
        ({"attacks": {"a": {"grade": "beta"}}}, True),
        ({"attacks": {"a": {"status": {"effects": {"slow": {"effect": "fear"}}}}}}, True),
        ({"attacks": {"b": {"benefits": {"accurate": 1}}}}, True),
        ({"stats": {"mental": 12}}, True),
    ],
)
def test_only_what_costs_points_counts_as_spent(patch, is_spending):
    before = merge(
        hero(a=inflicting("slow"), b=move("normal")), {"build": {"attacks": {"a": move("melee", "element")}}}
    )
    old, new = (
        GAME.spent(GAME.parse(each), GAME.ruleset(), in_session=False)
        for each in (before, merge(before, {"build": patch}))
    )
    assert (old != new) == is_spending
