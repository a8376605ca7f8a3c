import pytest

from tests.rules.systopia.moves import codes, numbers, points, with_attack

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
