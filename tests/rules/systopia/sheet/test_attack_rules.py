import pytest

from tests.helpers import notes, problems
from tests.rules.systopia.moves import codes, numbers, points, with_attack, with_attacks

HARMLESS = ["weak-attack", "no-damage"]


def with_status(effects, attack_type="melee", benefits=(), drawbacks=(), rank=None, **status):
    status["effects"] = {key: {"effect": key, "levels": levels} for key, levels in effects.items()}
    counts = dict.fromkeys(benefits, 1) | {"status-effect": rank or sum(effects.values())}
    return with_attack(attack_type, counts, drawbacks, grade="omega", status=status)


@pytest.mark.parametrize(
    ("status", "expected"),
    [
        ({"save": "endurance"}, (2, 5)),
        ({"save": "none"}, (3, 5)),
        ({"save": "endurance", "break_roll": "strength"}, (2, 6)),
        ({"save": "endurance", "also_self": True}, (2, 6)),
    ],
)
def test_ranks_saves_breaks_and_self_are_priced_as_the_book_says(status, expected):
    sheet = with_status({"hp-poison": 2}, **status)
    assert (points(sheet), sheet.legal) == (expected, True)


def test_a_helpful_status_ignores_save_and_break_and_pays_to_include_you():
    sheet = with_status(
        {"armor-up": 1}, "magical", drawbacks=HARMLESS, target="ally", save="none", break_roll="mental", also_self=True
    )
    assert (points(sheet), sheet.legal) == ((2, 7), True)


def test_the_status_dc_takes_accuracy_bonuses():
    assert numbers(with_status({"fear": 1}, "ranged", ["accurate"]), "status_dc", "status_rounds") == (10 + 4 + 2, 3)


@pytest.mark.parametrize(
    ("effects", "options", "expected"),
    [
        ({"fear": 1, "slow": 1}, {"rank": 1}, ["over_budget"]),
        ({"armor-up": 1}, {}, ["not_allowed"]),
        ({"armor-up": 1}, {"attack_type": "magical", "target": "self"}, ["not_allowed"]),
        ({"armor-up": 1, "fear": 1}, {"benefits": ["area-effect"]}, []),
        ({"fear": 1}, {"target": "area"}, ["prerequisite"]),
        ({"fear": 1}, {"attack_type": "magical", "save": "none"}, ["not_allowed"]),
        ({"stop": 1}, {}, ["prerequisite"]),
        ({"stop": 1, "slow": 1}, {}, []),
        ({"paralysis": 1}, {"break_roll": "mental"}, ["not_allowed"]),
        ({"tp-haste": 3}, {"benefits": ["healing"], "target": "ally"}, ["out_of_range"]),
        ({"hiccups": 1}, {}, ["unknown_entry"]),
    ],
)
def test_what_a_status_may_hold_and_target(effects, options, expected):
    assert codes(with_status(effects, **options)) == expected


def test_a_status_is_kept_and_ignored_without_its_benefit():
    sheet = with_attack("melee", status={"effects": {"e": {"effect": "stop"}}, "break_roll": "mental"})
    assert (points(sheet), sheet.legal) == ((0, 1), True)


@pytest.mark.parametrize(
    ("attack_type", "benefits", "drawbacks", "expected"),
    [
        ("melee", ["accurate", "fast-attack"], [], []),
        ("magical", ["accurate", "ranged"], [], []),
        ("melee", ["charge", "fast-attack"], [], ["prerequisite"]),
        ("normal", ["high-knockback", "fast-attack"], ["stationary"], ["prerequisite"]),
        ("smash", {"fast-attack": 3}, {"hp-cost": 2}, []),
        ("melee", {"fast-attack": 3}, [], ["out_of_range"]),
        ("melee", ["deflector"], [], ["prerequisite"]),
        ("ranged", ["defender", "damage-shield"], ["no-damage"], ["prerequisite"]),
        ("ranged", ["defender", "deflect-shield", "damage-shield"], ["no-damage"], []),
        ("melee", ["weapon-grab"], [], ["prerequisite"]),
        ("smash", [], ["no-damage"], ["prerequisite"]),
        ("melee", ["increase-gauge"], {"overdrive-attack": 2}, ["prerequisite"]),
        ("melee", {"increase-gauge": 2}, {"overdrive-attack": 2}, []),
        ("melee", ["ranged"], [], ["not_allowed"]),
        ("melee", ["thrown-projectile"], [], ["not_allowed"]),
        ("ranged", [], ["weak-attack"], ["not_allowed"]),
        ("magical", [], ["dull-attack"], ["not_allowed"]),
        ("magical", ["healing"], ["backfiring-attack"], ["not_allowed"]),
        ("normal", {"accurate": -1, "throw-attack": 1}, [], ["not_allowed"]),
        ("melee", {"grab": -1}, [], ["out_of_range"]),
        ("melee", {"grab": 2}, [], ["out_of_range"]),
        ("melee", [], {"self-debuff": 3}, ["out_of_range"]),
        ("melee", {"critical-attack": 2}, [], []),
        ("smash", {"critical-attack": 2}, {"hp-cost": 3}, ["out_of_range"]),
        ("melee", {"teleport": 9}, [], ["unknown_entry"]),
        ("normal", {"extra-damage": 2}, [], ["over_budget"]),
    ],
)
def test_requirements_types_and_counts(attack_type, benefits, drawbacks, expected):
    assert codes(with_attack(attack_type, benefits, drawbacks, grade="omega")) == expected


def test_a_rare_benefit_on_a_normal_is_a_note_until_a_gm_decides():
    attacks, path = {"a": {"benefits": {"tumbler": 1}}}, "attacks.a.benefits.tumbler"
    assert ("default_restriction", path) in notes(with_attacks(attacks))
    assert problems(with_attacks(attacks, house_rules={"specials_only": True})) == [("not_allowed", path)]
    assert ("default_restriction", path) not in notes(with_attacks(attacks, house_rules={"specials_only": False}))


def test_a_house_rule_can_cap_the_points_from_drawbacks():
    attacks = {"a": {"benefits": {"accurate": -2}, "drawbacks": {"hp-cost": 3}}}
    assert points(with_attacks(attacks, house_rules={"drawback_cap": 2})) == (0, 3)


def test_a_missing_weapon_is_an_unknown_entry():
    assert problems(with_attack("melee", weapon="lost")) == [("unknown_entry", "attacks.a.weapon")]


@pytest.mark.parametrize(
    ("kind", "benefits", "drawbacks", "useless"),
    [
        ("normal", ["throw-attack", "grab"], [], ["grab", "throw-attack"]),
        ("melee", ["healing", "high-knockback", "critical-attack"], [], ["critical-attack", "high-knockback"]),
        ("ranged", ["machinegun"], ["no-damage"], ["machinegun"]),
        ("ranged", ["healing", "accurate"], [], ["accurate"]),
        ("melee", ["extra-jump"], ["stationary"], ["extra-jump"]),
        ("magical", ["critical-attack", "machinegun"], [], []),
    ],
)
def test_a_benefit_that_can_do_nothing_is_noted(kind, benefits, drawbacks, useless):
    notes = with_attack(kind, benefits, drawbacks).notes
    assert sorted(note.path.split(".")[-1] for note in notes if note.code == "no_effect") == useless
