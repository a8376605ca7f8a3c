"""Our own text reads back as it was."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.documents import with_value
from rules.registry import games
from rules.text.sheets import read_text, write_text
from tests.rules.strategies import documents

every_game = pytest.mark.parametrize("game", games().values(), ids=games())
documents = cache(documents)

AWKWARD = [
    *("Level 5", "Skills:", "none", "Potion", "Shield", "Melee", "Damage", "Notes", "3x Bat", "Bat x2", "Bat, Level 2"),
    *('"Ace"', 'say "hi', "back\\", "a: b (c), d; e", "[#a1]", "#key", "=1+1", "- dash -", "**bold** [b]", "| bar"),
    *(" padded ", "two  spaces", "tab\tbed", "Zoë O’Marrow", "龍", "🐉", "\ufeff\u2028\u00a0x", "snake_", "`x`"),
    *("a _b_ __c__ d", "a ~~b~~ <b>c<br> &amp; ||d|| :smile: \\- e", "a（b）: - 5"),
    "First.\n\n  Strength: 50\nSkills:\n| ruled |\n---\r\ntrailing  \n",
    "\nx",
]


def assert_reads_back(game, character, ruleset=None, money=1234):
    ruleset = ruleset or game.ruleset()
    reading = read_text(game, write_text(game, character, ruleset, money), ruleset)
    public = game.parse(with_value(character.document(), ("build", "story", "private_notes"), None))
    assert (reading.character.document(), reading.money, reading.warnings) == (public.document(), money, [])


def worded(value, words):
    """With every name and description replaced."""
    free = {"name", "description", "notes", "concept", "appearance", "source", "foe", "pro", "holding"}
    return {
        key: worded(each, words) if isinstance(each, dict) else words if key in free and each != "magic" else each
        for key, each in value.items()
    }


@every_game
def test_the_samples_and_a_blank(game):
    for character in (*game.samples.values(), game.parse({})):
        assert_reads_back(game, character)


@every_game
@pytest.mark.parametrize("words", AWKWARD)
def test_awkward_names_and_notes(game, words):
    assert_reads_back(game, game.parse(worded(next(iter(game.samples.values())).document(), words)))


@every_game
@settings(derandomize=True, deadline=None, max_examples=40)
@given(data=st.data(), money=st.integers(-5, 10**9))
def test_any_character(game, data, money):
    assert_reads_back(game, game.parse(data.draw(documents(game))), money=money)


@every_game
@settings(derandomize=True, deadline=None, max_examples=25)
@given(words=st.text(st.characters(exclude_characters="\0", exclude_categories=["Cs"]), max_size=12))
def test_any_words(game, words):
    document = worded(next(iter(game.samples.values())).document(), words)
    assert_reads_back(game, game.parse(document | {"name": "x" + words}))


@pytest.mark.parametrize("name", ["Cook", "Lucky", "Evasion", "HP", "Lucky 2", *AWKWARD[:-2]])
def test_homebrew_of_any_name(name):
    game = games()["systopia"]
    ruleset = game.ruleset(homebrew={kind: {f"hb-{kind}": {"name": name}} for kind in ("skill", "ability", "item")})
    build = {"skills": {"hb-skill": 4}, "abilities": {"hb-ability": 1, "lucky": 2}}
    assert_reads_back(game, game.parse({"build": build, "gear": {"g": {"item": "hb-item"}}}), ruleset)


def test_it_reads_like_a_sheet_and_keeps_secrets():
    game = games()["systopia"]
    attack = {"name": "Rising Talon", "type": "melee", "grade": "beta", "benefits": {"extra-damage": 2}}
    build = {"stats": {"strength": 24}, "attacks": {"a1": attack}, "story": {"private_notes": "A spy."}}
    character = game.parse({"name": "Kestrel", "build": build, "play": {"hp": 300}})
    text = write_text(game, character, game.ruleset(), 4770)
    expected = {"Name: Kestrel", "Level: 30", "Coins: 4,770", "Strength: 24 (+7)", "HP: 300/390"}
    assert expected | {"- Rising Talon (Melee, Beta): Extra Damage ×2 [#a1]"} <= set(text.splitlines())
    assert "spy" not in text


def test_homebrew_gear_from_an_earlier_campaign_is_written_with_its_effects():
    game = games()["systopia"]
    kept = {"gear": {"hb-1": {"name": "Flame Sword", "kind": "weapon", "bonuses": {"damage": 4}}}}
    character = game.parse({"gear": {"g": {"item": "hb-1", "bonuses": {"damage": 1}}}})
    reading = read_text(game, write_text(game, character, game.ruleset(kept=kept), 0), game.ruleset())
    gear = reading.character.gear["g"]
    assert (gear.name, gear.kind, gear.bonuses) == ("Flame Sword (homebrew)", "weapon", {"damage": 5})


@pytest.mark.parametrize(
    "build",
    [
        {"attacks": {"a": {"type": "magical", "name": "Zap"}}},
        {"attacks": {"a": {"type": "ranged", "name": "Zap"}}},
        {"ability_choices": {"item-finder": {}}},
    ],
)
def test_a_word_that_two_fields_share(build):
    game = games()["systopia"]
    assert_reads_back(game, game.parse({"build": build}))


def test_a_weapon_is_told_from_another_of_its_name_and_a_key_may_hold_a_number():
    game = games()["systopia"]
    gear = {
        "a": {"name": "Bat", "order": 2, "bonuses": {"x": 0, "negates-1-damage": 0}},
        "b": {"name": "Bat", "order": 1},
    }
    attacks = {key: {"weapon": key} for key in gear}
    assert_reads_back(game, game.parse({"build": {"attacks": attacks}, "gear": gear}))
