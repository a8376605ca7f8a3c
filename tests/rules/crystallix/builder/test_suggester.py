import pytest

from rules.crystallix.builder.spelling_out import spelt_out
from rules.registry import games
from rules.roles import all_rounder
from rules.suggesting.suggestions import finished, strengths, suggester_for
from tests.rules.suggesting import suggest

GAME = games()["crystallix"]
NOVA = {"name": "Nova", "allocation": 5, "agi": 2, "power": 900}


def measured(build):
    suggester = suggester_for(GAME, GAME.ruleset(), GAME.parse({"build": build}), GAME.roles["brawler"])
    return {each.key: each.value for each in strengths(suggester)}


def suggested(role, document=None, house=None, homebrew=None, **options):
    return suggest("crystallix", role, document, GAME.ruleset(house, homebrew), **options)[0]


def test_a_spell_amplified_to_exactly_a_whole_turn_is_measured_as_the_book_has_it():
    # Flamestorm × 2 takes all 8 AGI, so it deals 3 × 500. Accuracy 100 misses Dodge 15 on 1 to 13, for chip damage.
    expected = 0.87 * 1500 + sum(15 * roll for roll in range(1, 14)) / 100
    build = {"stats": {"agility": 60, "magic": 100}, "spells": {"flamestorm": {}}}
    assert measured(build)["damage"] == pytest.approx(expected, abs=1)


@pytest.mark.parametrize(("requirement", "uses"), [("super-bar", 1), ("revenge", 0), ("coin-cost", 0)])
def test_a_super_counts_once_in_four_rounds_if_any_fight_allows_it(requirement, uses):
    # With 3 AGI it can't be amplified, and with Home it can't miss.
    attack = {"type": "super", "requirement": requirement, "modules": {"home": 1}}
    build = {"stats": {"agility": 10, "magic": 100}, "attacks": {"a": attack}}
    assert measured(build)["damage"] == uses * 100 / 4


def test_block_points_keep_a_character_standing_longer():
    assert (
        measured({"stats": {"health": 50, "react": 50}})["endurance"] > measured({"stats": {"health": 50}})["endurance"]
    )


@pytest.mark.parametrize("role", GAME.roles)
def test_a_new_character_has_named_attacks_that_differ_and_no_notes(role):
    done = suggested(role)
    attacks = done.build.attacks.values()
    assert GAME.evaluate(done, GAME.ruleset()).notes == []
    assert len({each.name for each in attacks} - {""}) == len(attacks) >= 3
    assert len({(each.type, each.range, *sorted(each.modules)) for each in attacks}) == len(attacks)


@pytest.mark.parametrize("retired", [False, True])
def test_a_strong_homebrew_spell_is_learnt_unless_it_is_retired(retired):
    done = suggested("battle-mage", homebrew={"spell": {"nova": NOVA | {"retired": retired}}})
    assert ("nova" in done.build.spells) is not retired


def test_homebrew_gear_is_bought_worn_and_wielded():
    gear = {
        "maul": {"name": "Maul", "price": 100, "bonuses": {"damage": 80}},
        "mail": {"name": "Mail", "kind": "armor", "price": 100, "bonuses": {"hp": 400}},
        "relic": {"name": "Relic", "kind": "crystal", "price": 1, "bonuses": {"hp": 900}, "retired": True},
    }
    done = suggested("brawler", homebrew={"gear": gear}, money=210)
    assert {each.item: each.equipped for each in done.gear.values()} == {"maul": True, "mail": True}
    assert any(each.weapons == ["maul"] for each in done.build.attacks.values())


def test_a_stat_that_a_house_rule_makes_worthless_gets_nothing():
    assert suggested("skirmisher").build.stats.dodge > 0
    assert suggested("skirmisher", house={"dodge": {"cap": 0}}).build.stats.dodge == 0


def test_attacks_that_were_begun_are_completed_under_their_own_names():
    attacks = {"a": {"name": "Mine", "type": "special", "modules": {"range": 1}}, "b": {"name": "Big", "type": "super"}}
    done = suggested("battle-mage", {"build": {"attacks": attacks}})
    assert GAME.evaluate(done, GAME.ruleset()).problems == []
    assert [done.build.attacks[key].name for key in "ab"] == ["Mine", "Big"]
    assert done.build.attacks["a"].modules["range"] == 1


def test_room_in_a_spellbook_is_filled():
    book = {"kind": "spellbook", "bonuses": {"spells": 2}}
    done = suggested("medic", {"gear": {"book": book}})
    assert sum(each.stored for each in done.build.spells.values()) == 2


def test_the_all_rounder_builds_on_the_stat_that_was_begun():
    role, given = all_rounder(list(GAME.roles.values())), GAME.parse({"build": {"stats": {"tech": 80}}})
    build = finished(suggester_for(GAME, GAME.ruleset(), given, role)).patch["build"]
    assert {each["source"] for each in build["attacks"].values() if each["type"] != "normal"} == {"tech"}


@pytest.mark.parametrize(
    ("build", "house"),
    [
        ({"exp": -5}, {}),
        ({"exp": 0}, {}),
        ({"exp": 10**9}, {"extra_allocation": 10**9}),
        ({"stats": {"health": -40, "magic": 10**9}, "skills": {"sneak": -3, "nothing": 2}}, {}),
        ({"spells": {"nothing": {}, "ele": {"stored": True}}}, {"extra_allocation": -(10**9)}),
        ({"attacks": {"a": {"type": "super", "requirement": "x", "modules": {"x": 9}, "weapons": ["x"]}}}, {}),
        ({"attacks": {f"a{number}": {"type": "special", "allocated": number < 50} for number in range(500)}}, {}),
        ({}, {"agi": {"base": 0, "rate": "0"}, "hp": {"rate": "0"}, "actions": {"cap": 0}}),
        ({}, {"agi": {"base": 10**9}, "actions": {"base": 10**9, "cap": 10**9}}),
    ],
)
def test_an_odd_character_gains_no_problem(build, house):
    ruleset, given = GAME.ruleset(house), GAME.parse({"build": build})
    done = suggested("guardian", given.document(), house, money=1000)
    assert GAME.evaluate(done, ruleset).worse_than(GAME.evaluate(given, ruleset)) == []


def test_an_abbreviation_is_spelt_out_where_it_first_appears():
    assert spelt_out("Lose HP, then more HP. MAGIC") == "Lose HP (hit points), then more HP. MAGIC"


@pytest.mark.parametrize(
    ("role", "modules"), [("brawler", {"flex", "techno"}), ("guardian", {"defend", "regen", "speed"})]
)
def test_a_self_buff_has_only_what_serves_it_even_when_every_stat_is_full(role, modules):
    (buff,) = (
        each for each in suggested(role, {"build": {"exp": 5000}}, seed=1).build.attacks.values() if each.self_buff
    )
    assert buff.modules.keys() <= modules
