"""A plain module, status or piece of gear is one catalog entry, and then works on the sheet and in a fight."""

from dataclasses import replace
from fractions import Fraction

import pytest

from rules.crystallix import GAME
from rules.play.playbook import NotNow
from rules.validation import Malformed
from tests.rules.crystallix.characters import fight_under, foe, player, quester, special, values

BOOK = GAME.ruleset()


def rules_with(**sections):
    return replace(BOOK, catalog=BOOK.catalog.with_homebrew(sections))


def entry(*modifiers, **fields):
    return {"new": {"name": "New", "modifiers": list(modifiers), **fields}}


def forbid(stat):
    return {"stat": stat, "operation": "forbid"}


def with_module(*modifiers, copies=1, **fields):
    """A's attack has the module. Left alone, it has 50 damage and 50 accuracy."""
    rules = rules_with(modules=entry(*modifiers, family="normal", **fields))
    return fight_under(rules, quester(special({"new": copies})), X=foe(), Y=foe())


def with_status(*modifiers, levels=1, **fields):
    """A has the status, a normal with 60 damage and 50 accuracy, Bang, and 400 of 500 HP."""
    hero = quester(statuses={"new": {"rounds": 3, "levels": levels}}, spells={"bang": {}}, play={"hp": 400})
    return fight_under(rules_with(statuses=entry(*modifiers, **fields)), hero, X=foe())


def numbers(fight, *keys, name="A", attack="a"):
    return values(fight.battle[name].sheet.attacks[attack].stats, *keys)


def test_a_module_changes_the_sheet_the_odds_the_roll_and_the_designer():
    fight = with_module({"stat": "damage", "value": "1/4", "of": "main"}, {"stat": "accuracy", "value": -15}, copies=2)
    hero = fight.battle["A"]
    parts = hero.sheet.attacks["a"].stats["damage"].parts
    assert [(part.label, part.value) for part in parts] == [("50% of Magic 100", 50), ("New module ×2", 50)]
    assert fight.plan("A", "attack.a", "X").odds("X").chance == Fraction(20, 20 + 20)
    designer = GAME.guide(hero.character, fight.battle.rules.playbook.rules, hero.sheet).designers["a"]
    assert designer.splits(20).current[:4] == (50, 100, 20, Fraction(1, 2))
    assert designer.module_options()[-1].effects == ["Damage 100 → 125", "Accuracy 20 → 5"]
    assert fight.do("A", "attack.a", "X", faces=[51]).total == 100


def test_a_module_multiplies_caps_and_denies_a_defence():
    tripled, capped = {"operation": "multiply", "value": 3}, {"operation": "at_most", "value": 120}
    fight = with_module(
        {"stat": "damage"} | capped, {"stat": "damage"} | tripled, {"stat": "agi"} | tripled, forbid("target_dodge")
    )
    assert fight.plan("A", "attack.a", "X").odds("X").distribution == {120: 1}
    fight.do("A", "attack.a", "X")
    assert (fight.health("X"), fight.pools("A")["agi"]) == (880, 9)


def test_a_module_gives_targets_and_range():
    fight = with_module({"stat": "targets"}, {"stat": "long_range"})
    assert fight.plan("A", "attack.a").aim[1:3] == (None, 2)
    fight.do("A", "attack.a", "X", "Y", faces=[100, 100])
    assert (fight.health("X"), fight.health("Y")) == (975, 975)


def test_a_status_changes_attacks_spells_and_dodge():
    doubled = {"stat": "damage", "operation": "multiply", "value": 2}
    fight = with_status(doubled, {"stat": "damage", "value": 5}, {"stat": "dodge_percent", "value": 50})
    assert fight.plan("X", "attack.a", "A").odds("A", "dodge").chance == Fraction(100 - 100 * 30 // 70, 100)
    assert [fight.do("A", key, "X", faces=[100]).total for key in ("attack.a", "spell.bang")] == [130, 210]


def test_a_status_changes_what_a_turn_has_and_what_it_buys():
    fight = with_status({"stat": "agi", "value": -2}, {"stat": "attack_agi", "value": 2}, {"stat": "spell_agi"})
    fight.do("A", "attack.a", "X")
    fight.do("A", "spell.bang", "X")
    assert fight.pools("A")["agi"] == 12 - 2 - (1 + 2) - (5 + 1)


def test_a_status_forbids_a_defence_or_acting():
    plan = with_status(forbid("block")).plan("X", "attack.a", "A")
    assert [choice.value for choice in plan.defence("A").choices] == ["dodge", "parry-a"]
    with pytest.raises(NotNow, match="New: Asleep"):
        with_status(forbid("acting"), description="Asleep.").do("A", "attack.a", "X")


@pytest.mark.parametrize(("levels", "hp"), [(1, 393), (2, 380), (3, 380)])
def test_a_status_hurts_each_round_by_its_level(levels, hp):
    fight = with_status({"stat": "damage_each_round", "value": [7, 20]}, levels=levels, bad=True, most_levels=3)
    fight.end_turn()
    assert fight.health("A") == hp


def test_a_module_inflicts_a_new_status_on_a_stat_block_at_its_own_strength():
    status = entry({"stat": "damage", "value": -1, "of": "damage_bonus"}, bad=True, numbers={"damage_bonus": 0})
    module = {"name": "Sap", "family": "magic", "inflicts": "new", "lands": "hit", "rounds": 1}
    module["numbers"] = {"damage_bonus": {"of": ["magic"], "times": "1/5"}}
    fight = fight_under(rules_with(statuses=status, modules={"sap": module}), quester(special({"sap": 1})), X=foe())
    fight.do("A", "attack.a", "X", faces=[100])
    assert numbers(fight, "damage", name="X") == (50 - 100 // 5,)
    fight.end_turn()
    fight.end_turn()
    assert numbers(fight, "damage", name="X") == (50,)


def test_a_spell_gives_the_status_that_has_its_key():
    spell = entry(school="rune", allocation=1, agi=1, target="self")
    rules = rules_with(spells=spell, statuses=entry({"stat": "extra_blocks", "value": 3}, rounds=1))
    fight = fight_under(rules, quester(spells={"new": {}}), X=foe())
    fight.do("A", "spell.new")
    assert fight.pools("A")["extra_blocks"] == 3


@pytest.mark.parametrize(("equipped", "accuracy", "hp"), [(True, 75, 410), (False, 50, 400)])
def test_gear_works_while_it_is_equipped(equipped, accuracy, hp):
    charm = entry({"stat": "accuracy_percent", "value": 50}, {"stat": "healing_each_round", "value": 10}, kind="armor")
    hero = quester(gear={"g": {"item": "new", "equipped": equipped}}, play={"hp": 400})
    fight = fight_under(rules_with(items=charm), hero, X=foe())
    fight.end_turn()
    assert (*numbers(fight, "accuracy"), fight.health("A")) == (accuracy, hp)


@pytest.mark.parametrize(("percent", "parts"), [(150, [("Inguz: × 150%", 30)]), (0, [])])
def test_a_status_has_the_strength_that_was_stored_with_it(percent, parts):
    sheet = player(statuses={"inguz": {"numbers": {"damage_percent": percent}}}).sheet
    assert [(part.label, part.value) for part in sheet.attacks["a"].stats["damage"].parts[2:]] == parts


@pytest.mark.parametrize(
    "sections",
    [
        {"statuses": entry({"stat": "dammage"})},
        {"statuses": entry({"stat": "damage", "of": "damage_bonus"})},
        {"statuses": entry({"stat": "damage", "when": "unarmed"})},
        {"statuses": entry({"stat": "block"})},
        {"statuses": entry(forbid("damage"))},
        {"statuses": entry({"stat": "contact_damage", "operation": "multiply"})},
        {"modules": entry({"stat": "dodge"}, family="normal")},
        {"modules": entry({"stat": "targets", "of": "main"}, family="normal")},
        {"modules": entry(family="normal", inflicts="hiccups")},
        {"items": entry({"stat": "dodge"})},
    ],
)
def test_a_modifier_that_could_not_work_is_refused_on_loading(sections):
    with pytest.raises(Malformed):
        rules_with(**sections)


def test_the_catalog_still_has_the_fields_of_release_0_1_0():
    document = {name: {each["key"]: each for each in rows} for name, rows in BOOK.catalog.document().items()}
    modules, statuses = document["modules"], document["statuses"]
    assert (modules["unparryable"]["doubles_agi"], modules["unparryable"]["denies"]) == (True, ["parry"])
    assert (modules["damage"]["adds"]["damage"]["times"], modules["damage"]["doubles_agi"]) == ("1/2", False)
    assert document["spells"]["bang"]["denies"] == ["dodge", "block"]
    assert (statuses["stationary"]["denies"], statuses["stationary"]["stops_actions"]) == (["dodge", "parry"], True)
    assert (statuses["time-stop"]["unstoppable"], statuses["time-stop"]["denies"]) == (True, [])
    assert (statuses["parallax"]["takes_next_turn"], statuses["metal-cola"]["repeat_die"]) == (True, 3)
