import pytest

from tests.helpers import notes, problems
from tests.rules.crystallix.characters import values
from tests.rules.crystallix.sheets import guide_of, sheet_of

# 8 AGI, Spellcraft 15 and Magitek skill 12.
CASTER = {
    "stats": {"magic": 75, "tech": 20, "agility": 60, "versatility": 10},
    "skills": {"spellcraft": 5, "magitek": 2},
}
BOOK = {"book": {"kind": "spellbook", "bonuses": {"spells": 1}}}


def cast(spell, stored=False):
    return sheet_of(BOOK, spells={spell: {"stored": stored}}, **CASTER).attacks[f"spell:{spell}"].stats


@pytest.mark.parametrize(
    ("spell", "expected"),
    [
        ("berkano", {"agi_lost": 7, "agi": 5}),
        ("laguz", {"damage": 225, "accuracy": 90, "agi": 8}),
        ("uruz", {"healing": 225, "agi": 6}),
        ("ele", {"damage": 240, "accuracy": 90, "sure_damage": 112}),
        ("ward", {"block_points_bonus": 3, "people": 7}),
        ("thordain", {"damage": 75, "splash_damage": 37}),
        ("another-gate", {"damage_per_pip": 7, "damage_added": -5}),
        ("battle-amalgamation", {"damage": 95, "accuracy": 107, "rounds": 9, "agi": 4}),
        ("solarball", {"damage": 214}),
        ("armageddon", {"damage": 75_000, "accuracy": 165}),
    ],
)
def test_a_spells_formulas_are_worked_out(spell, expected):
    assert values(cast(spell), *expected) == tuple(expected.values())


def test_amplifying_to_exactly_a_whole_turn_counts_the_damage_once_more():
    assert values(cast("flamestorm"), "agi_x2", "damage_x2", "agi_x4", "damage_x4") == (8, 3 * 375, 16, 4 * 375)
    assert values(cast("flamestorm", stored=True), "agi", "agi_x2", "damage_x2") == (5, 9, 2 * 375)
    assert "accuracy_x2" not in cast("flamestorm")
    assert "damage_x2" not in cast("laguz")


def test_a_stored_spell_takes_room_in_a_spellbook_and_no_points():
    spells = {"holy": {"stored": True}, "kenaz": {}}
    sheet = sheet_of(BOOK, stats={"magic": 1}, spells=spells)
    assert (sheet.legal, sheet.budgets["allocation"].spent) == (True, 1)
    assert problems(sheet_of(stats={"magic": 1}, spells=spells)) == [("prerequisite", "spells")]
    two_copies = {"book": BOOK["book"] | {"quantity": 2}}
    crowded = sheet_of(two_copies, stats={"magic": 1}, spells=spells | {"kenaz": {"stored": True}})
    assert problems(crowded) == [("prerequisite", "spells")]


def test_a_spell_needs_raw_magic_whatever_gear_gives():
    crystal = {"c": {"kind": "crystal", "bonuses": {"magic": 30}, "equipped": True}}
    assert problems(sheet_of(crystal, spells={"kenaz": {}})) == [("prerequisite", "spells.kenaz")]
    assert all("Magic" in option.unavailable for option in guide_of(crystal).options("spells"))


def test_a_world_destroying_spell_is_legal_with_a_note():
    sheet = sheet_of(spells={"nullus": {}}, **CASTER)
    assert sheet.legal
    assert ("ask_gm", "spells.nullus") in notes(sheet)


def test_the_list_shows_cost_and_effect_and_leaves_out_what_is_known():
    options = {option.key: option for option in guide_of(spells={"kenaz": {}}, **CASTER).options("spells")}
    assert "kenaz" not in options
    assert (options["uruz"].cost, options["uruz"].effects) == ("4 points", ["6 AGI", "Healing 225"])
