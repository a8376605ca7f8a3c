from fractions import Fraction

import pytest

from rules.modifiers import additions
from rules.saluna import GAME
from rules.saluna.combat.crafting import materials_cost, points_to_finish
from rules.validation import Malformed

RULES = GAME.ruleset()
CATALOG = RULES.catalog


def test_each_section_has_the_books_rows():
    rows = {"races": 6, "jobs": 3, "abilities": 44, "spells": 72, "statuses": 31, "weapon_families": 8, "weapons": 27}
    rows |= {"shields": 4, "armor": 7, "medicines": 11, "assists": 9}
    assert {name: len(CATALOG.sections()[name]) for name in rows} == rows
    assert sum(status.good for status in CATALOG.statuses.values()) == 12
    assert sum(ability.art is not None for ability in CATALOG.abilities.values()) == 16
    assert len(RULES.items) == 27 + 4 + 7 + 11 + 9


@pytest.mark.parametrize("school", ["white", "black", "red"])
def test_a_school_numbers_its_spells_from_1_to_24_in_four_tiers(school):
    spells = [(spell.number, spell.tier) for spell in CATALOG.spells.values() if spell.school == school]
    assert spells == list(zip(range(1, 25), [1] * 6 + [2] * 6 + [3] * 6 + [4] * 6, strict=True))


def test_effects_are_numbers():
    stona, cura, drink = (
        CATALOG.spells["stona"].effect,
        CATALOG.spells["cura"].effect,
        CATALOG.conditions["soldiers-drink"],
    )
    assert (str(stona.damage), stona.element, stona.gives) == ("2d8", "earth", {"petrify": 50})
    assert (cura.heals_share, cura.cures) == (Fraction(1, 2), "bad")
    assert (additions(drink.modifiers), drink.lasts) == ({"power": 1, "toughness": 1}, "until-rest")
    assert additions(CATALOG.statuses["berserk"].modifiers) == {"power": 1, "toughness": -1}
    assert (RULES.items["ammo-clip"].ammunition, RULES.items["ammo-clip"].charges) == ("bullets", 12)


def test_facts_read_as_words():
    assert dict(CATALOG.spells["life"].facts()) == {
        "Needs": "White Arts 3",
        "Mind total": "16",
        "Revives with": "1/4 of full Health",
    }


def test_the_elements_weaknesses_go_round():
    chain = ["fire", "water", "lightning", "earth", "wind", "ice", "fire"]
    assert [CATALOG.elements[key].weak_to for key in chain[:-1]] == chain[1:]


@pytest.mark.parametrize(
    ("item", "materials", "points"), [("dagger", 13, 100), ("full-plate", 40, 300), ("high-potion", 13, 25)]
)
def test_crafting(item, materials, points):
    assert (materials_cost(RULES.items[item]), points_to_finish(RULES.items[item])) == (materials, points)


@pytest.mark.parametrize(("needs", "complaint"), [("whittling", "not defined: whittling"), ("bushido", "each other")])
def test_homebrew_prerequisites_must_exist_and_not_loop(needs, complaint):
    potency = {"name": "Potency", "type": "militant", "check": "power", "needs": [needs]}
    with pytest.raises(Malformed, match=complaint):
        GAME.ruleset().catalog.with_homebrew({"abilities": {"potency": potency}})


@pytest.mark.parametrize(
    ("section", "key", "fields"),
    [
        ("races", "ryth", {"bonuses": {"health": 12, "power": 1, "toughness": -1}}),
        ("jobs", "tech", {"bonuses": {"health": 10, "speed": 1}, "checks": {"speed": 1, "power": -1}}),
        ("abilities", "steelskin", {"grants": {}, "grants_unarmored": {"defense_bonus": 1, "toughness_check": 1}}),
        ("elements", "lightning", {"steel_blows": 2, "steel_critical": 0}),
        ("statuses", "float", {"immune_to": ["earth"], "doubles": ["wind"], "absorbs": []}),
        ("statuses", "barrier", {"blocks": "elemental", "immune_to": []}),
        ("conditions", "off-balance", {"prevents": ["main act"], "changes": {}}),
    ],
)
def test_the_api_keeps_the_fields_that_modifiers_replaced(section, key, fields):
    entry = next(entry for entry in CATALOG.document()[section] if entry["key"] == key)
    assert {name: entry[name] for name in fields} == fields
