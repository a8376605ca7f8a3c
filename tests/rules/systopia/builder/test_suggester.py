import re

import pytest

from rules.documents import merge
from rules.registry import games
from rules.roles import all_rounder
from rules.suggesting.suggestions import best_uses, finished, suggester_for
from tests.rules.suggesting import suggest
from tests.rules.systopia.duels import inflicting, move

GAME = games()["systopia"]
HOMEBREW = {
    "ability": {"hb-giant": {"name": "Giant", "adds_to": "hp", "tier_1": {"bonus": 400}}},
    "gear": {"hb-maul": {"name": "Maul", "price": 900, "bonuses": {"damage": 20}}},
}


def sheet_of(character, ruleset=None):
    return GAME.evaluate(character, ruleset or GAME.ruleset())


@pytest.mark.parametrize("role", GAME.roles)
def test_a_new_character_has_eleven_named_attacks_and_every_point_spent(role):
    done, suggestion = suggest("systopia", role)
    sheet, attacks = sheet_of(done), done.build.attacks
    assert len({each.name for each in attacks.values() if each.name and each.description}) == 11
    assert {each.budget.left for each in sheet.attacks.values()} == {0}
    assert [sheet.budgets[key].left for key in ("ability_points", "skill_points", "move_points")] == [0, 0, 0]
    assert [note.path for note in sheet.notes] == ["super_bonuses"]
    assert sum(bool(each.drawbacks) for each in attacks.values()) <= 3
    # A name, such as TP Haste, keeps its letters.
    assert not any(re.search(r"\b(HP|SP|TP|DC)\b(?! [A-Z])", each.reason) for each in suggestion.reasons)


def test_only_an_npc_gets_a_super_bonus_for_every_ten_levels():
    level_60 = {"build": {"exp": 177_000}}
    made = [suggest("systopia", "bruiser", level_60, leave=leave)[0] for leave in ("draft", "npc")]
    assert [len(each.build.super_bonuses) for each in made] == [0, 6]


def test_homebrew_is_taken_and_a_weapon_is_put_to_use():
    done, suggestion = suggest("systopia", "bruiser", ruleset=GAME.ruleset(None, HOMEBREW), money=900)
    assert "hb-giant" in done.build.abilities
    assert (done.gear["hb-maul"].equipped, suggestion.price) == (True, 900)
    assert {each.weapon for each in done.build.attacks.values()} == {"hb-maul"}


def test_retired_homebrew_is_not_taken():
    retired = {kind: {key: row | {"retired": True} for key, row in rows.items()} for kind, rows in HOMEBREW.items()}
    done, _ = suggest("systopia", "bruiser", ruleset=GAME.ruleset(None, retired), money=900)
    assert not {"hb-giant", "hb-maul"} & {*done.build.abilities, *done.gear}


def test_house_rules_on_drawbacks_and_items_are_obeyed():
    ruleset = GAME.ruleset({"drawback_cap": 0, "items_carried": 2})
    done, _ = suggest("systopia", "marksman", ruleset=ruleset, money=9000)
    assert not any(each.drawbacks for each in done.build.attacks.values())
    assert sum(each.quantity for each in done.gear.values()) == 2


def test_a_rise_in_mental_on_an_approved_sheet_spends_no_skill_points_in_hindsight():
    given = GAME.parse({"build": {"stats": {"mental": 14}}})
    done, _ = suggest("systopia", "blaster", given.document(), leave="points")
    assert done.build.stats.mental > 14
    assert sheet_of(GAME.parse(merge(done.document(), GAME.records(given, done)))).legal
    # A mod of +2, four times at level 1 and once at each of 29 more.
    assert sum(done.build.skills.values()) == 66


def test_a_given_attack_keeps_its_name_and_its_kind():
    attacks = {
        "cure": move("magical", "healing", name="Tea"),
        "hex": inflicting("slow", save="mental") | {"name": "Mud"},
    }
    done, _ = suggest("systopia", "bruiser", {"build": {"attacks": attacks}})
    cure, hex = done.build.attacks["cure"], done.build.attacks["hex"]
    assert (cure.name, cure.benefits["healing"], cure.drawbacks) == ("Tea", 1, {})
    assert (hex.name, hex.status.save, hex.status.effects["slow"].effect) == ("Mud", "mental", "slow")
    assert len(done.build.attacks) == 11
    assert [note.path for note in sheet_of(done).notes] == ["super_bonuses"]


def test_a_follow_up_rises_in_grade_with_its_opener():
    given = merge(GAME.samples["kestrel"].document(), {"build": {"exp": 177_000}})
    attacks = suggest("systopia", "skirmisher", given, leave="points")[0].build.attacks
    assert (attacks["a1"].grade, attacks["a12"].grade, attacks["a12"].slot) == ("omega", "omega", None)


def test_the_all_rounder_builds_on_the_best_stat():
    given = GAME.parse({"build": {"stats": {"agility": 30}}})
    suggester = suggester_for(GAME, GAME.ruleset(), given, all_rounder(list(GAME.roles.values())))
    finished(suggester)
    assert suggester.now.character.build.attacks["neutral-special"].type == "ranged"


def test_a_use_of_power_points_says_where_the_stat_goes():
    """Level 30 has 50 points, and these stats leave 8: four more points of Strength, at 2 each."""
    given = GAME.parse({"build": {"stats": {"strength": 24, "endurance": 22, "agility": 20}, "attacks": {"a": move()}}})
    uses = best_uses(suggester_for(GAME, GAME.ruleset(), given, GAME.roles["bruiser"], leave="points"), 99)
    assert "Strength 24 → 28" in [each.reasons[0].pick for each in uses]


@pytest.mark.parametrize(
    ("build", "house_rules"),
    [
        ({"exp": -5}, {}),
        ({"stats": {"strength": 10**9, "endurance": -(10**9), "mental": 3}}, {}),
        ({"abilities": {"nothing": 2, "lucky": -4, "hyper": 90}, "skills": {"nothing": 1, "jump": -9}}, {}),
        ({"attacks": {"a": move("melee", "nothing", "combo", combo={"1": "a"}, weapon="gone", slot="nowhere")}}, {}),
        ({"attacks": {"a": move("ranged", "status-effect"), "b": inflicting("nothing", target="ally")}}, {}),
        ({"attacks": {f"a{place}": move("normal") for place in range(500)}}, {}),
        ({"exp": 10**9}, {f"extra_{key}_points": 10**9 for key in ("power", "ability", "skill", "move")}),
    ],
)
def test_an_odd_character_gains_no_problem(build, house_rules):
    ruleset = GAME.ruleset(house_rules)
    done, suggestion = suggest("systopia", "trickster", {"build": build}, ruleset, leave="npc", money=10**9)
    assert suggestion.patch
    assert sheet_of(done, ruleset).worse_than(sheet_of(GAME.parse({"build": build}), ruleset)) == []


def test_a_designed_special_is_left_as_it_is_while_new_ones_can_take_the_move_points():
    fireball = {"name": "Fireball", "type": "magical", "grade": "beta", "benefits": {"ranged": 1, "extra-damage": 1}}
    done, _ = suggest("systopia", "guardian", {"build": {"attacks": {"a1": fireball}}})
    kept = done.build.attacks["a1"]
    assert (kept.grade, kept.benefits) == ("beta", fireball["benefits"])
    assert sheet_of(done).budgets["move_points"].left == 0
