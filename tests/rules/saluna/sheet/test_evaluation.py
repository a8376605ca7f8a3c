import pytest

from rules.documents import dotted
from rules.saluna import GAME
from tests.helpers import notes, problems
from tests.rules.saluna.outfits import evaluate

PERIMETERS = ("health", "casting_range", "equipment_slots", "power", "toughness", "mind", "speed")


def perimeters(build):
    sheet = evaluate(build)
    return tuple(sheet[key] for key in PERIMETERS)


@pytest.mark.parametrize(
    ("build", "expected"),
    [
        ({}, (10, 1, 1, 1, 1, 1, 1)),
        ({"race": "human", "human_bonus": "health"}, (21, 1, 2, 1, 1, 1, 1)),
        ({"race": "vaara", "human_bonus": "power"}, (20, 1, 1, 1, 1, 2, 1)),
        ({"race": "eidran"}, (20, 1, 1, 1, 1, 1, 2)),
        ({"race": "ryth"}, (22, 1, 1, 2, 0, 1, 1)),
        ({"race": "merfaer"}, (18, 1, 1, 1, 2, 1, 1)),
        ({"race": "umbrian"}, (20, 1, 1, 1, 1, 3, 1)),
        ({"job": "militant"}, (20, 1, 1, 1, 2, 1, 1)),
        ({"job": "adept"}, (15, 3, 1, 1, 1, 1, 1)),
        ({"job": "tech"}, (20, 1, 1, 1, 1, 1, 2)),
    ],
)
def test_race_and_job_add_to_the_perimeters(build, expected):
    assert perimeters(build) == expected


@pytest.mark.parametrize(
    ("job", "checks"), [("militant", [1, 0, -1, 0]), ("adept", [0, 0, 1, -1]), ("tech", [-1, 0, 0, 1])]
)
def test_a_job_changes_checks_outside_battle(job, checks):
    sheet = evaluate({"job": job})
    assert [sheet[f"{key}_check"] for key in ("power", "toughness", "mind", "speed")] == checks


def test_a_choice_not_made_is_a_note_and_an_unknown_one_a_problem():
    assert notes(evaluate()) == [("missing_choice", "job"), ("missing_choice", "race")]
    assert notes(evaluate({"race": "ryth", "job": "tech"})) == [("missing_choice", "breath")]
    assert notes(evaluate({"race": "human", "job": "tech"})) == [("missing_choice", "human_bonus")]
    assert problems(evaluate({"race": "orc", "job": "bard"})) == [("unknown_entry", "job"), ("unknown_entry", "race")]


@pytest.mark.parametrize(("exp", "level"), [(-1, 1), (0, 1), (99, 1), (100, 2), (420, 5), (10**9, 400)])
def test_a_level_takes_100_exp(exp, level):
    sheet = evaluate({"exp": exp})
    assert (sheet["level"], sheet.legal) == (level, exp >= 0)


def test_advances_count_up_to_the_current_level():
    advances = {"2": {"health": 4}, "3": {"perimeter": "casting_range"}, "4": {"health": 6}, "5": {"perimeter": "mind"}}
    advances |= {"6": {"perimeter": "power", "health": 99}}
    assert perimeters({"exp": 420, "advances": advances}) == (20, 2, 1, 1, 1, 2, 1)
    assert perimeters({"exp": 250, "advances": advances}) == (14, 2, 1, 1, 1, 1, 1)
    assert problems(evaluate({"exp": 420, "advances": advances})) == []


@pytest.mark.parametrize(
    ("level", "advance"),
    [
        ("1", {"health": 3}),
        ("2", {"perimeter": "power"}),
        ("2", {"perimeter": "health"}),
        ("3", {"perimeter": "power"}),
        ("3", {"health": 3}),
        ("10", {"health": 3}),
        ("15", {"perimeter": "casting_range"}),
    ],
)
def test_the_wrong_kind_of_advance_is_not_allowed_and_adds_nothing(level, advance):
    build = {"exp": 2000, "advances": {level: advance}}
    assert problems(evaluate(build)) == [("not_allowed", f"advances.{level}")]
    assert perimeters(build) == (10, 1, 1, 1, 1, 1, 1)


@pytest.mark.parametrize("roll", [0, 7])
def test_a_health_roll_is_a_d6(roll):
    sheet = evaluate({"exp": 100, "advances": {"2": {"health": roll}}})
    assert problems(sheet) == [("out_of_range", "advances.2.health")]


def test_what_is_earned():
    build = {
        "exp": 200,
        "race": "ryth",
        "advances": {"2": {"health": 4}, "3": {"perimeter": "casting_range"}},
        "abilities": {"potency": {"exp": 30, "equipped": False}, "steal": {}, "steel-arts": {}},
    }
    character = GAME.parse({"build": build, "gear": {"g": {"concealed": True, "critical": 3}}})
    assert sorted(map(dotted, GAME.earned(character, GAME.ruleset()))) == [
        "build.abilities.potency.exp",
        "build.abilities.steel-arts",
        "build.advances.2.health",
        "build.exp",
        "gear.g.critical",
    ]
