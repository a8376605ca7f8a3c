"""Signs, separators, markup and layouts as players type them. A number is never guessed without a warning."""

import re

import pytest

from rules.registry import games
from rules.text.sheets import game_of, write_text
from rules.validation import Malformed
from tests.rules.text.reading import SAMPLES, read, sample

DASHES = "-–—−‐‑‒－"


def gear_of(reading):
    return {each.item or each.name: each for each in reading.character.gear.values()}


@pytest.mark.parametrize("dash", DASHES)
def test_any_dash_that_touches_a_number_is_a_minus_sign(dash):
    text = f"Money: {dash}50\nGear\nBat: +5 acc, {dash}2 Damage\nAxe ({dash}3 dmg)\nPike {dash}4 acc\n  {dash}1 dmg"
    reading = read("systopia", text)
    assert (reading.money, reading.warnings) == (-50, [])
    assert {name: each.bonuses for name, each in gear_of(reading).items()} == {
        "Bat": {"accuracy": 5, "damage": -2},
        "Axe": {"damage": -3},
        "Pike": {"accuracy": -4, "damage": -1},
    }


@pytest.mark.parametrize(
    ("line", "money"),
    [("Money – 50", 50), ("Money: -$1 250", -1250), ("Money: 12'500€", 12_500), ("Money：５０", 50), ("Money...7", 7)],
)
def test_money_as_it_is_written(line, money):
    reading = read("crystallix", line)
    assert (reading.money, reading.warnings) == (money, [])


@pytest.mark.parametrize("value", ["-50", ": .5", ": -.5", ": 0,500", ": 2d6", ": d6", ": 50%", ": 5/9", ": (50)"])
def test_money_that_is_no_plain_number_is_kept_in_the_notes(value):
    reading = read("soluna", f"Name: Al\nMoney{value}")
    assert (reading.money, reading.character.build.story.notes, len(reading.warnings)) == (None, f"Money{value}", 1)


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("Money: – 50", "the dash before 50 wasn't read as a minus sign"),
        ("Gear\nBat: +1 acc, - 2 dmg", "the dash before 2 wasn't read as a minus sign"),
        ("Money: 50 -> 70", "“-> 70” wasn't understood"),
        ("Money: 50 +20", "“+20” wasn't understood"),
        ("EXP: 300/500", "no total to check 500 against"),
    ],
)
def test_a_number_that_may_mean_something_else_is_pointed_out(line, warning):
    [given] = read("crystallix", line).warnings
    assert warning in given


@pytest.mark.parametrize("system", games())
@pytest.mark.parametrize(
    "detail", [": +1,5 {}", ": +1.5 {}", " (.5 {})", ": {} .5", ": {}-2", "\n+1,5 {}", " +2", " x1,5"]
)
def test_a_bonus_or_a_quantity_is_never_guessed(system, detail):
    bonus = next(iter(games()[system].gear_bonuses.values()), "Damage")
    reading = read(system, "Gear\nCudgel" + detail.format(bonus))
    [gear] = reading.character.gear.values()
    assert (gear.name, gear.bonuses, gear.quantity, len(reading.warnings)) == ("Cudgel", {}, 1, 1)


MARKUP = [
    *("__{}__", "_{}_", "*{}*", "***{}***", "**_{}_**", "||{}||", "'''{}'''", "-# {}", "🗡️ {}", "+ {}", "[[{}]]"),
    *("[h2]{}[/h2]", "[font=Arial][b]{}[/b][/font]", "[tr][td]{}[/td][/tr]", '<p class="x">{}</p>'),
]


@pytest.mark.parametrize("markup", MARKUP)
def test_markup_around_labels_and_lines_makes_no_difference(markup):
    lines = ["Name: Wick", "STR 12", "Skills", "Spot 8", "Attacks", "Jab (Melee)"]
    marked = [markup.format(line) for line in lines]
    labels = [re.sub(r"^\w+:?", lambda label: markup.format(label[0]), line) for line in lines]
    clean = read("systopia", "\n".join(lines)).character
    for text in (marked, labels):
        reading = read("systopia", "\n".join(text))
        assert (reading.character, reading.warnings) == (clean, [])


@pytest.mark.parametrize("markup", ["__{}__", "*{}*", "[h2]{}[/h2]", "[spoiler={}]"])
@pytest.mark.parametrize("name", SAMPLES)
def test_headings_in_markup_in_every_game(name, markup):
    def marked(text):
        return re.sub(r"(?m)^(?:Abilities|Skills|Attacks|Weapons|Inventory)\b(?=:?$)", markup.format(r"\g<0>"), text)

    assert sample(name, marked).character == sample(name).character


def test_a_list_on_one_line_an_entity_an_escape_and_a_link():
    reading = read("soluna", "Gear\n[list][*]Rope &amp; hook[*]my\\_snake_rod[/list]<br>[Lamp](https://example.org/a)")
    assert set(gear_of(reading)) == {"Rope & hook", "my_snake_rod", "Lamp"}
    assert reading.understood[-1].endswith("left out: https://example.org/a")


@pytest.mark.parametrize("struck", ["~~{}~~", "[s]{}[/s]", "<del>{}</del>"])
def test_what_is_struck_out_is_left_out_with_its_details(struck):
    text = (
        f"Coins: {struck.format(40)} 50\nWeapons\n->Wrench\n-->+5 acc\n->{struck.format('Bat')}\n-->+15 damage\n->Axe"
    )
    reading = read("crystallix", text)
    assert {name: each.bonuses for name, each in gear_of(reading).items()} == {"Wrench": {"accuracy": 5}, "Axe": {}}
    assert [each.split("left out: ")[1] for each in reading.understood[-3:]] == ["40", "Bat", "+15 damage"]
    assert (reading.money, reading.warnings) == (50, [])


@pytest.mark.parametrize(
    ("top", "concept"),
    [
        ("Kestrel Vane\nThe sky thief", "The sky thief"),
        ("# Kestrel Vane\n\n*Sky Thief*", "Sky Thief"),
        ("Character sheet\nKestrel Vane\n“Never Look Down”", "“Never Look Down”"),
        ("Name: Kestrel Vane\nthief of the skies", "thief of the skies"),
    ],
)
def test_a_tagline_under_the_name_is_the_concept(top, concept):
    reading = read("systopia", f"{top}\nSTR 12")
    assert (reading.character.name, reading.character.build.story.concept) == ("Kestrel Vane", concept)
    assert reading.warnings == []


def test_a_race_and_a_job_under_the_name_are_no_tagline():
    character = read("saluna", "Tamsin\nHuman Militant\nLevel 2").character
    assert (character.name, character.build.race, character.build.job) == ("Tamsin", "human", "militant")


@pytest.mark.parametrize("system", ["saluna", "soluna"])
@pytest.mark.parametrize("line", ["Level 4 (320 EXP)", "EXP: 320 [Lv. 4]", "Level 4 – 320 XP", "Level 4 320 EXP"])
def test_a_level_with_its_exp(system, line):
    reading = read(system, f"Name: Al\n{line}")
    assert (reading.character.build.exp, reading.warnings) == (320, [])


def test_an_equipped_list_has_gear_and_abilities():
    reading = read("saluna", "Equipped:\n- Mail\n- Lucky hat\n- Potency\nBag:\nPotion\nDagger\nEquipped: yes")
    equipped = {name: each.equipped for name, each in gear_of(reading).items()}
    assert equipped == {"mail": True, "Lucky hat": True, "potion": False, "dagger": True}
    assert (list(reading.character.build.abilities), reading.warnings) == (["potency"], [])


def test_an_item_that_is_both_equipped_and_carried_is_pointed_out():
    [warning] = read("saluna", "Equipped: Mail\nItems: Mail, Potion").warnings
    assert warning.startswith("Line 1: “Mail” is also on line 2.")


@pytest.mark.parametrize("label", ["Backstory: ", "Backstory\n", "**Backstory:** "])
def test_a_story_runs_to_the_next_fact_and_keeps_its_markdown(label):
    story = "Born *poor*, in [Vol](https://example.org).\nShe left at 12.\n\nGold was all she wanted.\n~~She died.~~"
    reading = read("systopia", f"Name: Al\n{label}{story}\nSpot 8\nMoney: 5")
    build = reading.character.build
    assert (build.story.background, build.skills, reading.money, reading.warnings) == (story, {"spot": 8}, 5, [])


def test_a_doubtful_number_after_a_story_is_not_lost_in_it():
    assert "“or 6” wasn't understood" in read("systopia", "Bio: Tall.\nMoney: 5 or 6").warnings[0]


@pytest.mark.parametrize(
    ("progress", "exp"), [(" (36/100)", 36), (" 36 / 100", 36), (": 36%", 36), (" [36 XP]", 36), ("*", 100)]
)
def test_progress_in_a_soluna_ability(progress, exp):
    reading = read("soluna", f"Abilities\nJury-rig{progress}")
    [ability] = reading.character.build.abilities.values()
    assert (ability.name, ability.exp, reading.warnings) == ("Jury-rig", exp, [])


@pytest.mark.parametrize(
    "lines",
    [
        "Abilities: Black Arts 1*, Potency*, Parry 18",
        "Abilities\n* Black Arts 1*\n* **Potency***\n* Parry 18",
        "Mastered: Black Arts I, Potency\nAbilities: Parry (18/100)",
    ],
)
def test_mastered_saluna_abilities(lines):
    abilities = read("saluna", lines).character.build.abilities
    assert {key: each.exp for key, each in abilities.items()} == {"black-arts-1": 100, "potency": 100, "parry": 18}


@pytest.mark.parametrize("game", games().values(), ids=games())
def test_an_export_names_its_game(game):
    text = write_text(game, game.parse({"name": "Soluna of Systopia"}), game.ruleset(), 0)
    assert (game_of(text), game_of(f"Here she is:\n```\n{text}```".replace("\n", "\r\n"))) == (game, game)


def test_a_title_can_name_the_game_but_a_name_cannot():
    assert game_of(SAMPLES["saluna-notebook"]).key == "saluna"
    assert (game_of("Character name: Soluna\nSTR 12"), game_of(SAMPLES["systopia-plain"])) == (None, None)


def test_a_number_in_a_description_contradicts_nothing():
    reading = read("soluna", "Abilities:\nSlip Away (40 EXP): ducks out of sight, 3 times a day")
    [ability] = reading.character.build.abilities.values()
    assert (ability.name, ability.exp, ability.description) == ("Slip Away", 40, "ducks out of sight, 3 times a day")
    assert reading.warnings == []


def test_figures_that_run_together_can_still_contradict():
    with pytest.raises(Malformed, match="“50 EXP” contradicts"):
        read("soluna", "Abilities:\nSlip Away: 40 EXP 50 EXP")
