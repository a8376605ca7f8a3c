"""What is read, what is refused, and that nothing else ever happens."""

import time
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.registry import games
from rules.text.sheets import read_text, write_text
from rules.validation import Malformed
from tests.rules.text.reading import SAMPLES, read


def refusal(text, system="systopia"):
    with pytest.raises(Malformed) as refused:
        read(system, text)
    return refused.value.errors["text"]


@pytest.mark.parametrize("text", ["", " \n---\n", "Dear diary,\nit rained.", '{"name": "Wick"}', "Skills:"])
def test_no_sheet_at_all(text):
    assert "doesn't look like a Systopia sheet" in refusal(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("STR 12\nStrength: 14", "Line 2, “Strength: 14”: line 1 says “STR 12”. Keep the right one."),
        ("Level 30\nLevel 31", "Line 2, “Level 31”: line 1 says “Level 30”. Keep the right one."),
        ("Money: 4.7k", "Line 1, “Money: 4.7k”: “4.7k” isn't a whole number."),
        ("Moves\nJab (Beta, Gamma)", "Line 2, “Jab (Beta, Gamma)”: “Gamma” contradicts the grade"),
        ("Game: Saluna\nEXP: 5", "this sheet is for Saluna, not Systopia"),
        ("Name: Al\nLucky x101", "Line 2, “Lucky x101”: lucky: must be at most 100."),
        ("Name: " + "a" * 201, "at most 200 characters"),
        ("Money: 2,000,000,000", "within ±1,000,000,000"),
        ("Level 99999", "Line 1, “Level 99999”: exp: must be at most 1,000,000,000."),
        ("Gear\n" + "Rope\n" * 501, "500 entries at most"),
        ("STR 12\n" + "what\n" * 1001, "More than 1,000 things"),
        ("STR 12\n" + ("w" * 19_000 + "\n") * 3, "won't fit in the notes"),
        ("a" * 300_001, "300,000 characters"),
        ("a" * 20_001, "20,000 characters"),
        ("STR 12 STR 12\n" * 12_501, "50,000 words"),
        ("-\n" * 20_001, "20,000 lines"),
        (("STR 1 " * 100 + "\n") * 151, "too many details"),
        ("|" + "STR 1|" * 4000, "20,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_an_ambiguity_or_a_limit_is_named(text, message):
    assert message in refusal(text)


def test_every_stated_total_is_checked():
    text = "Level 31\nEXP 43,500\nSTR 24 (+6)\nMoves\nJab (Normal)\n  Damage: 99"
    assert read("systopia", text).warnings == [
        "Line 1: by the rules, Level is 30, not 31.",
        "Line 3: by the rules, Strength mod is +7, not +6.",
        "Line 6: by the rules, Damage for Jab is 24, not 99.",
    ]


def test_evasion_is_an_ability_and_a_total():
    reading = read("systopia", "Abilities\nEvasion 2\nEvasion = 99")
    assert reading.character.build.abilities == {"evasion": 2}
    assert "not 99" in reading.warnings[0]


def test_a_skill_is_known_away_from_its_heading():
    character = read("systopia", "Lucky\nSTR 12\nSpot 8\nHyper II").character
    assert (character.name, character.build.skills, character.build.abilities) == ("Lucky", {"spot": 8}, {"hyper": 2})


def test_a_name_that_could_be_either_of_two_lines_is_pointed_out():
    reading = read("systopia", "Kestrel Vane\nSky Thief\nSTR 12")
    assert reading.warnings[0].startswith("Line 1: “Kestrel Vane” was taken as the name, not “Sky Thief”.")


def test_a_sentence_among_the_benefits_is_not_taken_for_a_description():
    assert "“Stationary when it misses”" in read("systopia", "Moves\nJab: Grab, Stationary when it misses").warnings[0]


def test_a_move_listed_by_its_buttons():
    [attack] = read(
        "systopia", "Specials\nUp+B: Flare (Ranged, Fire) - Element, Ranged"
    ).character.build.attacks.values()
    assert (attack.name, attack.slot, attack.type, attack.element) == ("Flare", "up-special", "ranged", "fire")
    assert attack.benefits == {"element": 1, "ranged": 1}


def test_a_special_with_modules():
    text = "Attacks\n->Bolt\n-->Type B, Tech\n-->Damage 2, Range\n-->70% dmg\n-->Glitter\n->Kick"
    reading = read("crystallix", text)
    bolt, kick = reading.character.build.attacks.values()
    assert (bolt.type, bolt.source, bolt.damage_share, kick.name) == ("special", "tech", 70, "Kick")
    assert bolt.modules == {"damage": 2, "range": 1}
    assert reading.character.build.story.notes == "-->Glitter"


def test_homebrew_and_house_rules_are_read_like_the_book():
    game = games()["systopia"]
    ruleset = game.ruleset({"starting_exp": 1000}, {"skill": {"hb-1": {"name": "Sea Cook"}}})
    build = read_text(game, "skills: sea-cook 4", ruleset).character.build
    assert (build.skills, build.exp) == ({"hb-1": 4}, 1000)


@pytest.mark.parametrize("heading", ["", "Skills\n", "Attacks\nJab\n ", "Gear: ", "Name: ", "Notes\n"])
@pytest.mark.parametrize("unit", [" ", "(", '"', '\\"', "-", "->", "1,", "1 ", "a, ", "[b", "(a)", "str 1 ", "Charge,"])
def test_a_long_run_of_anything_is_quick(heading, unit):
    started = time.process_time()
    with suppress(Malformed):
        read("systopia", f"STR 1\n{heading}x{unit * (19_000 // len(unit))}x")
    assert time.process_time() - started < 2


PIECES = [*':,;()[]"\\|#-=/%×\n\n\n\t \0', "\ud800", "->", "0", "7", "-3", "1,000", "9" * 40, "d6", "[#a]", "none", "²"]


@pytest.mark.parametrize("game", games().values(), ids=games())
@settings(derandomize=True, deadline=None, max_examples=60)
@given(random=st.randoms(use_true_random=True))
def test_a_mangled_sheet_is_read_or_refused(game, random):
    own = [write_text(game, each, game.ruleset(), 5) for each in game.samples.values()]
    text = random.choice(own + list(SAMPLES.values()))
    for _ in range(random.randint(1, 12)):
        at, other = random.randrange(len(text) + 1), random.randrange(len(text) + 1)
        piece = random.choice([random.choice(PIECES), text[other : other + 20]])
        text = text[:at] + piece + text[at + random.choice([0, 0, 1, 30]) :]
    try:
        reading = read_text(game, text, game.ruleset())
    except Malformed as refused:
        assert list(refused.errors) == ["text"]  # noqa: PT017
    else:
        assert game.parse(reading.character.document()) == reading.character
