import pytest

from rules.soluna import GAME
from rules.validation import Malformed
from tests.rules.soluna.questions import CATALOG

# The number printed in each row of each table, from the top. A row that is per something has its rate.
BOOK = {
    "narrow-surfaces": [2, 4, 5, 10, 15, 20],
    "horizontal-jumps": [4, 8, 12, 16, 4],
    "vertical-jumps": [4, 8, 12, 16, 4],
    "falling": [1, 20],
    "footwork": [4, 7, 3, 8, 2, 6, 10, 2, 4, 6, 8, 20, 10, 5, 15],
    "aid": [5, 7, 10, 13],
    "climbing": [0, 2, 7, 5, 10, 12, 15, 8, 4, 4],
    "swimming": [5, 10, 15, 1, 4, 2],
    "combat": [5, 2, 5, 10, 5, 2, -1, 1, 5, 15, 5, 10],
    "bluffing": [3, 0, -3, -3, -6, 10, 4, 6, 10, 20, 8],
    "attitudes": [20, 15, 10, 5, 0],
    "requests": [0, 3, 5, 5, 7, 1],
    "disguises": [1, 3, 10, 10, 5],
    "familiarity": [0, 2, 3, 4, 6, 10],
    "quick-hands": [20, 20],
    "ledges": [10, 6, 3, 5, 0, -1],
    "throwing": [5, -1, 1, -1, 8, 8, 2],
    "senses": [0, 1, 3, 5, 10, 15, 5, 10, 4, 8, 3, 0, 2, 4, 1, 0, 0, 0, 0, 0, -20],
    "locks": [8, 16, 24],
    "devices": [5, 10, 9, 15, 7, 13],
    "disabling": [6, 12, 18],
    "vehicles": [5, 4, 8, 12, 0, 2, 4, 8],
    "stealing": [10, 15, 25, 1, 10, -10],
    "sneaking": [0, -2, -2, 1, 3, 5, 20, 10, -15, 0, 4, 2, -4, -8, 10, 20],
}


def test_every_table_has_the_books_rows():
    tables = {key: table for key, table in CATALOG.tables.items() if key != "help"}
    assert {key: [row.each or row.value for row in table.rows] for key, table in tables.items()} == BOOK


def test_every_row_belongs_to_a_task():
    used = [row for task in CATALOG.tasks.values() for row in CATALOG.rows_of(task).values()]
    assert [row.name for table in CATALOG.tables.values() for row in table.rows if row not in used] == []


def test_twelve_skills_follow_their_perimeters_and_all_but_craft_have_tasks():
    governed = {}
    for key, skill in CATALOG.skills.items():
        governed.setdefault(skill.perimeter, set()).add(key)
    assert governed == {
        "strength": {"combat", "sunder"},
        "mind": {"aid", "perception", "repair", "technical"},
        "dexterity": {"acrobatics", "athletics", "deft", "stealth"},
        None: {"craft", "deception"},
    }
    assert CATALOG.skills.keys() - {task.skill for task in CATALOG.tasks.values()} == {"craft"}


def test_sizes_have_the_books_challenge_and_hardness():
    sizes = [(size.challenge, size.hardness) for size in CATALOG.sizes.values()]
    assert sizes == [(6, 3), (10, 5), (14, 7), (20, 10), (30, 15)]


def test_the_eight_base_items_are_wares_with_armor_in_six_pieces():
    assert [item.challenge for item in CATALOG.base_items.values()] == [15, 10, 15, *[10] * 6, 8, 15, 20, 12]
    assert GAME.ruleset().items.keys() == CATALOG.base_items.keys()


def test_augments_have_the_books_challenges():
    basic = [4, 8, 4, 8, 1, 1, 1, 3, 1, 4, 6, 3, 3, 3, 5, 4, 3, 5, 4, 6, 2, 2, 4, 1, 2]
    nanobot = [4, 4, 4, 4, 4, 10, 2, 3, 3, 3, 3, 3, 8, 4]
    for craft, challenges in {"basic": basic, "magic": [3, 6, 9, 12, 15], "nanobot": nanobot}.items():
        assert [augment.challenge for augment in CATALOG.augments.values() if augment.craft == craft] == challenges


def test_a_homebrew_task_must_use_rows_that_exist():
    with pytest.raises(Malformed, match=r"climbing\.ladder"):
        GAME.ruleset().catalog.with_homebrew(
            {"tasks": {"up": {"name": "Up", "skill": "athletics", "uses": ["climbing.ladder"]}}}
        )
