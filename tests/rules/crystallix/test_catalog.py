from collections import Counter

import pytest

from rules.crystallix import GAME
from rules.validation import Malformed
from tests.rules.crystallix.sheets import guide_of

CATALOG = GAME.ruleset().catalog


def test_the_catalog_has_every_row_of_the_book():
    counts = {name: len(getattr(CATALOG, name)) for name in ("requirements", "items", "berries", "chronomentia")}
    assert counts == {"requirements": 16, "items": 19, "berries": 9, "chronomentia": 8}
    assert Counter(module.family for module in CATALOG.modules.values()) == {"normal": 20, "magic": 8, "tech": 9}
    statuses = Counter(module.family for key, module in CATALOG.modules.items() if key.startswith("status-"))
    assert statuses == {"normal": 3, "magic": 3, "tech": 3}


@pytest.mark.parametrize(
    ("school", "costs"),
    [
        ("rune", [5, 1, 4, 3, 4, 4]),
        ("alsan", [3, 4, 4, 3, 4, 4, 4, 5]),
        ("nintendus", [10, 10, 10, 12, 12, 8, 4, 6, 8, 4]),
        ("solarian", [15, 10, 10, 12, 10, 12, 10]),
        ("time-cop", [12, 30, 12, 12, 12, 20]),
        ("world-destroying", [15, 15, 6, 5, 10, 7, 10, 8, 6, 5, 20, 20, 10]),
    ],
)
def test_each_school_has_the_books_spells_at_the_books_costs(school, costs):
    assert [spell.allocation for spell in CATALOG.spells.values() if spell.school == school] == costs


@pytest.mark.parametrize(
    ("item", "numbers"),
    [
        ("eggman-sandwich", {"healing": 225}),
        ("elemental-cube", {"damage": 160, "accuracy": 40}),
        ("fire-extinguisher", {"damage": 192, "accuracy": 55}),
        ("poison-mushroom", {"damage": 165, "accuracy": 55, "ongoing_damage": 55}),
        ("sitrus-berry", {"healing": 45, "held_healing": 112}),
    ],
)
def test_an_items_effect_is_worked_out_for_its_owner(item, numbers):
    guide = guide_of(stats={"health": 45, "magic": 40, "tech": 55})
    assert {key: stat.value for key, stat in guide.item_numbers(guide.ruleset.items[item])} == numbers


def test_formulas_read_as_in_the_book():
    assert ("Damage", "(Magic + Tech + Magitek skill) × 2") in CATALOG.spells["solarball"].facts()
    assert ("Damage", "Magic × 100 + Spellcraft") in CATALOG.spells["antimatter-beam"].facts()
    assert ("Rounds", "Magic ÷ 10; with 2 copies, Magic ÷ 5") in CATALOG.modules["summon"].facts()
    assert {("Cures", "1 stack of stun"), ("Cures, held", "stun")} <= set(CATALOG.berries["cheri-berry"].facts())


@pytest.mark.parametrize("fault", [{"school": "hedge"}, {"numbers": {"damage": {"of": ["main"]}}}])
def test_a_homebrew_spell_that_could_not_be_worked_out_is_refused(fault):
    spell = {"name": "Spark", "school": "rune", "allocation": 1, "agi": 1}
    assert "spark" in GAME.ruleset().catalog.with_homebrew({"spells": {"spark": spell}}).spells
    with pytest.raises(Malformed):
        GAME.ruleset().catalog.with_homebrew({"spells": {"spark": spell | fault}})
