import pytest

from tests.helpers import notes, problems
from tests.rules.crystallix.characters import attacker, special, values, weapon
from tests.rules.crystallix.sheets import sheet_of

GEAR = {"bat": weapon(5, 15), "rifle": weapon(25, 5, upgrades={"damage": 2}), "coat": {"kind": "armor"}}


def numbers(attack, *keys, **stats):
    return values(sheet_of(GEAR, **attacker(attack, **stats)).attacks["a"].stats, *keys)


def super_attack(modules, **fields):
    return {"type": "super", "requirement": "super-bar", "modules": modules, **fields}


@pytest.mark.parametrize(
    ("attack", "expected"),
    [
        ({"damage_share": 20}, (20, 40, 1)),
        ({"damage_share": 20, "weapons": ["bat"]}, (25, 45, 1)),
        ({"damage_share": 20, "weapons": ["rifle"], "range": "long"}, (7, 55, 1)),
        ({"damage_share": 33, "unarmed_bonus": "accuracy"}, (16, 43, 1)),
        (special({"damage": 2, "accurate": 1}, source="tech", damage_share=70), (85, 40, 3)),
        (special({"damage": 2}), (10 + 2 * 10, 10, 2)),
        (special({"heal": 1, "scan": 1}, source="magitek", damage_share=100), (35, 0, 2)),
        (special({"weapon": 2}, source="tech", weapons=["bat", "rifle", "bat"]), (40, 50, 2)),
        (special({"focus": 1, "flex": 1}, self_buff=True), (0, 0, 1)),
        (super_attack({"damage": 1}, source="tech", damage_share=10), (75, 50, 3)),
    ],
)
def test_damage_accuracy_and_agi_with_magic_21_and_tech_50(attack, expected):
    assert numbers(attack, "damage", "accuracy", "agi", magic=21, tech=50) == expected
    assert sheet_of(GEAR, **attacker(attack, magic=21, tech=50)).legal


@pytest.mark.parametrize(
    ("attack", "agi"),
    [
        (special({"status-stun": 1, "unremovable": 1}), 3),
        (special({"damage": 2, "unparryable": 1}), 6),
        (special({"flex": 2, "unparryable": 1}, self_buff=True), 4),
        (super_attack({}), 3),
        (super_attack({"damage": 4}), 3),
        (super_attack({"damage": 3, "status-stun": 1, "unremovable": 1}), 5),
        (super_attack({"damage": 4, "unparryable": 1}), 8),
        (super_attack({"flex": 5}, self_buff=True), 3),
    ],
)
def test_agi(attack, agi):
    assert numbers(attack, "agi") == (agi,)


@pytest.mark.parametrize(
    ("attack", "code", "field"),
    [
        ({"damage_share": 101}, "out_of_range", "damage_share"),
        ({"damage_share": 100, "range": "long"}, "out_of_range", "damage_share"),
        ({"targets": 0}, "out_of_range", "targets"),
        ({"modules": {"damage": 1}}, "not_allowed", "modules.damage"),
        ({"weapons": ["bat", "rifle"]}, "not_allowed", "weapons"),
        ({"weapons": ["coat"]}, "not_allowed", "weapons"),
        ({"weapons": ["lost"]}, "unknown_entry", "weapons"),
        (special({"damage": 1}), "prerequisite", "modules"),
        (special({"damage": 2, "range": -1}), "out_of_range", "modules.range"),
        (special({"damage": 2, "glitter": 1}), "unknown_entry", "modules.glitter"),
        (special({"damage": 1, "weapon": 1}, weapons=["bat", "rifle"]), "prerequisite", "weapons"),
        (special({"damage": 1, "regen": 1}), "not_allowed", "modules.regen"),
        ({"type": "super"}, "prerequisite", "requirement"),
        ({"type": "super", "requirement": "luck"}, "unknown_entry", "requirement"),
    ],
)
def test_each_broken_rule_is_one_problem_at_its_field(attack, code, field):
    assert problems(sheet_of(GEAR, **attacker(attack))) == [(code, f"attacks.a.{field}")]


@pytest.mark.parametrize(
    ("module", "most"),
    [("status-stun", 1), ("status-corrode", 3), ("unparryable", 1), ("multi-hits", 5), ("summon", 5)],
)
def test_limits_on_repeats(module, most):
    assert sheet_of(**attacker(special({"range": 1, module: most}))).legal
    sheet = sheet_of(**attacker(special({"range": 1, module: most + 1})))
    assert problems(sheet) == [("out_of_range", f"attacks.a.modules.{module}")]


@pytest.mark.parametrize(
    ("copies", "expected"), [(1, (9, 190, 47)), (2, (19, 190, 47)), (3, (19, 285, 47)), (4, (19, 285, 95))]
)
def test_a_summon_improves_in_the_books_order(copies, expected):
    keys = ("summon:rounds", "summon:summon_hp", "summon:summon_dodge")
    assert numbers(special({"summon": copies}), *keys, magic=95) == expected


def test_module_numbers_use_their_own_stat_and_stack_by_the_copy():
    attack = special({"heal": 2, "regen": 1, "focus": 1, "determination": 1, "status-corrode": 3}, source="magitek")
    keys = ("heal:healing", "regen:ongoing_healing", "focus:accuracy_bonus", "determination:stagger_bonus")
    assert numbers(attack, *keys, "status-corrode:ongoing_damage", magic=81, tech=40) == (80, 10, 15, 1, 10)


def test_speed_brings_actions_only_on_an_attack_of_2_agi_or_less():
    assert numbers(special({"speed": 1, "range": 1}), "speed:actions_bonus") == (1,)
    assert "speed:actions_bonus" not in sheet_of(**attacker(special({"speed": 1, "range": 2}))).attacks["a"].stats


def test_several_targets_share_the_damage_and_three_cost_a_normal_5_accuracy():
    assert numbers({"targets": 3}, "damage", "accuracy", "damage_each", "accuracy_each") == (60, 50, 20, 45)
    assert "accuracy_each" not in sheet_of(**attacker({"targets": 2})).attacks["a"].stats
    assert numbers(special({"target": 2}), "damage_each") == (16,)


def test_amplified_costs():
    assert numbers({}, "agi_x2", "agi_x4", "damage_x2", "accuracy_x4") == (2, 4, 120, 200)
    assert numbers({"weapons": ["bat"]}, "agi_x2", "agi_x4") == (4, 8)
    assert numbers(special({"charge": 1, "range": 1}), "agi_x2", "agi_x3", "agi_x6", "damage_x5") == (4, 6, 12, 250)
    assert not {"agi_x3", "accuracy_x2"} & sheet_of(**attacker(special({"range": 2}))).attacks["a"].stats.keys()


def test_only_allocated_attacks_cost_points():
    attacks = {"n": {}, "s": special({"range": 2}), "u": super_attack({}), "b": {"allocated": False}}
    assert sheet_of(attacks=attacks).budgets["allocation"].spent == 45
    eleven = {f"a{n}": {} for n in range(11)}
    assert problems(sheet_of(attacks=eleven, stats={"versatility": 9})) == [("over_budget", "allocation")]
    assert sheet_of(attacks=eleven, stats={"versatility": 10}).legal


@pytest.mark.parametrize(
    ("attack", "note"),
    [
        (special({"damage": 13}), ("ask_gm", "attacks.a")),
        (special({"weapon": 2}), ("missing_choice", "attacks.a.weapons")),
        (special({"unremovable": 1, "range": 1}), ("no_effect", "attacks.a.modules.unremovable")),
        (special({"damage": 1, "flex": 1}, self_buff=True), ("no_effect", "attacks.a.modules.damage")),
    ],
)
def test_waste_is_only_a_note(attack, note):
    sheet = sheet_of(**attacker(attack))
    assert sheet.legal
    assert [each for each in notes(sheet) if each[1] != "stats"] == [note]
