"""Sheets in the layouts that players keep. All of them are model-written."""

import re

import pytest

from tests.rules.text.reading import SAMPLES, sample, sheet_of


def test_a_plain_systopia_sheet():
    reading = sample("systopia-plain")
    build, sheet = reading.character.build, sheet_of("systopia", reading)
    assert (reading.character.name, sheet["level"], reading.money) == ("Kestrel Vane", 30, None)
    assert [value for _, value in build.stats] == [24, 20, 18, 14]
    assert build.abilities == {"lucky": 2, "regeneration": 1, "improved-initiative": 3}
    assert build.skills == {"bluff": 5, "move-silently": 12, "tumble": 20}
    [(key, attack)] = build.attacks.items()
    assert (attack.name, attack.type, attack.grade) == ("Rising Talon", "melee", "beta")
    assert (attack.benefits, attack.drawbacks) == ({"extra-damage": 2, "high-knockback": 1}, {"stationary": 1})
    assert sheet.attacks[key].stats["damage"].value == 49
    assert "Strength 24" in reading.understood
    assert (reading.warnings, build.story.notes) == ([], "")


def test_a_loose_systopia_sheet():
    reading = sample("systopia-loose")
    character, build = reading.character, reading.character.build
    assert (character.name, build.exp, reading.money, character.play.hp) == ("Zoë O’Marrow", 49_600, 4770, 410)
    assert [value for _, value in build.stats] == [12, 15, 22, 25]
    assert (build.abilities, build.skills) == ({"sharp-eyes": 1, "hyper": 2}, {"computer-use": 10, "spot": 8})
    assert reading.warnings == [
        "Line 7: by the rules, maximum HP is 472, not 500.",
        "Line 9: “Age: 20?” wasn't understood. The line is kept in the notes.",
        "Line 11: “Time Whistle” wasn't understood. The line is kept in the notes.",
    ]
    assert build.story.notes == "Age: 20?\n\nabilities: sharp eyes, Hyper (2), Time Whistle"


def test_a_crystallix_sheet_with_arrows():
    reading = sample("crystallix-arrows")
    character, sheet = reading.character, sheet_of("crystallix", reading)
    assert (character.name, sheet.budgets["exp"].total, sheet.budgets["exp"].left) == ("Orrin Pike", 300, 0)
    assert character.build.skills == {"sneak": 5}
    [(weapon_id, weapon)], [(key, attack)] = character.gear.items(), character.build.attacks.items()
    assert (weapon.name, weapon.kind, weapon.bonuses) == ("Pipe Wrench", "weapon", {"accuracy": 5, "damage": 15})
    assert (attack.type, attack.range, attack.weapons) == ("normal", "close", [weapon_id])
    assert [sheet.attacks[key].stats[stat].value for stat in ("accuracy", "damage")] == [41, 69]
    assert reading.warnings == []


def test_a_saluna_sheet_of_totals():
    reading = sample("saluna-notebook")
    character, build = reading.character, reading.character.build
    assert (character.name, build.race, build.job, build.exp) == ("Tamsin Reed", "human", "militant", 400)
    assert (reading.money, character.play.health) == (1250, 31)
    assert {key: each.exp for key, each in build.abilities.items()} == {
        "potency": 100,
        "counter-attack": 72,
        "white-arts-1": 0,
        "parry": 18,
    }
    assert {(each.item or each.name, each.quantity, each.equipped) for each in character.gear.values()} == {
        ("short-sword", 1, True),
        ("mail", 1, True),
        ("potion", 3, False),
        ("soldiers-drink", 1, False),
        ("Rope", 2, False),
    }
    sheet = sheet_of("saluna", reading)
    assert [sheet[key] for key in ("health", "casting_range", "power", "toughness")] == [39, 2, 4, 5]
    assert build.story.notes == "Owes the ferryman.\nLevel 5 was a bad year for her.\n\nPlayer Name - Dana"
    assert len(reading.warnings) == 1


def test_a_soluna_sheet_of_dice():
    reading = sample("soluna-forum")
    character, build = reading.character, reading.character.build
    assert (character.name, build.race, build.alignment, build.exp) == ("Brindle Ash", "Merfaer", "agile", 350)
    assert build.skills == {"stealth": 2, "deft": 1}
    sheet = sheet_of("soluna", reading)
    assert [sheet[key] for key in ("health", "toughness_dice", "dexterity_dice")] == [25, 2, 3]
    [ability] = build.abilities.values()
    assert (ability.name, ability.exp, ability.description) == ("Slip Away", 40, "ducks out of sight in a crowd")
    assert {(each.item or each.name, each.quantity) for each in character.gear.values()} == {
        ("healing-item", 2),
        ("Lucky coin", 1),
    }
    assert reading.warnings == ["Line 12: “Basket weaving 2” wasn't understood. The line is kept in the notes."]


def sections_backwards(text):
    top, *sections = text.strip().split("\n\n")
    return "\n\n".join([top, *reversed(sections)])


RETYPINGS = {
    "capitals": str.upper,
    "small letters": str.lower,
    "Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "a title": lambda text: "My character sheet\n==========\n\n" + text,
    "no blank lines": lambda text: re.sub(r"\n+", "\n", text),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "wide spaces": lambda text: text.replace(" ", "  ").replace("\n", "  \n"),
    "hard spaces": lambda text: text.replace(" ", "\u00a0"),
    "quoted": lambda text: "> " + text.replace("\n", "\n> "),
    "coloured": lambda text: re.sub(r"(?m)^.+$", "\x1b[32m\\g<0>\x1b[0m", text),
    "no arrows": lambda text: re.sub(r"(?m)^-+>", "", text),
    "equals signs": lambda text: text.replace(": ", " = "),
    "spaced thousands": lambda text: re.sub(r"(\d),(\d{3})", r"\1 \2", text),
    "sections backwards": sections_backwards,
}


def gist(reading):
    """Names keep their case, and notes their spacing."""
    character = reading.character.model_dump_json(exclude={"build": {"story"}})
    return re.sub(r'"order":\d+', "", character.lower()), reading.money, len(reading.warnings)


@pytest.mark.parametrize("retype", RETYPINGS.values(), ids=RETYPINGS)
@pytest.mark.parametrize("name", SAMPLES)
def test_how_it_is_typed_makes_no_difference(name, retype):
    assert gist(sample(name, retype)) == gist(sample(name))
