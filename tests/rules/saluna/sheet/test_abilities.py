import pytest

from rules.saluna import GAME
from rules.saluna.sheet.abilities import exp_gained
from tests.helpers import notes, problems
from tests.rules.saluna.outfits import equipped, evaluate, guide, mastered, roomy, slots_spent

CATALOG = GAME.ruleset().catalog


@pytest.mark.parametrize(
    ("training", "slots", "bonus"),
    [({"exp": 99}, ["Potency"], 1), ({"exp": 100}, [], 1), ({"exp": 99, "equipped": False}, [], 0)],
)
def test_an_ability_needs_a_slot_to_work_until_it_is_mastered(training, slots, bonus):
    sheet = evaluate({"abilities": {"potency": training}})
    assert (slots_spent(sheet), sheet["attack_bonus"]) == (slots, bonus)


@pytest.mark.parametrize(
    ("key", "needs"),
    [
        ("jump-strike", ["potency", "counter-attack"]),
        ("shield-bash", ["counter-attack"]),
        ("blue-arts-2", ["blue-arts-1"]),
        ("dual-grasp", ["steal", "counter-attack"]),
    ],
)
def test_each_prerequisite_must_be_mastered(key, needs):
    assert problems(roomy(abilities=mastered(*needs) | {key: {}})) == []
    nearly = mastered(*needs) | {needs[-1]: {"exp": 99}, key: {}}
    assert problems(roomy(abilities=nearly)) == [("prerequisite", f"abilities.{key}")]


def test_an_unknown_ability_costs_nothing_and_exp_cant_be_negative():
    sheet = evaluate({"abilities": {"whittling": {}, "steal": {"exp": -1}}})
    assert problems(sheet) == [("out_of_range", "abilities.steal.exp"), ("unknown_entry", "abilities.whittling")]
    assert slots_spent(sheet) == ["Steal"]


def test_a_taught_ability_takes_no_slot_and_works_only_with_its_gear_until_mastered():
    learning = {"steelskin": {"exp": 40}}
    assert slots_spent(roomy(equipped("claw"), learning)) == ["Claw"]
    assert roomy(equipped("claw"))["defense_bonus"] == 1
    assert (roomy(None, learning)["defense_bonus"], roomy(None, learning).legal) == (0, True)
    assert roomy(None, mastered("steelskin"))["defense_bonus"] == 1


@pytest.mark.parametrize("item", ["jerkin", "buckler-shield"])
def test_steelskin_is_for_the_unarmoured(item):
    assert roomy(equipped(item), mastered("steelskin"))["defense_bonus"] == 0


def test_a_shield_teaches_shield_bash_only_after_counter_attack():
    shield = equipped("buckler-shield")
    assert guide({}, shield).tree["shield-bash"].state == "locked"
    assert guide({"abilities": mastered("counter-attack")}, shield).tree["shield-bash"].state == "training"


def test_a_concealed_weapon_teaches_nothing():
    assert guide({}, equipped("dagger")).abilities.gains_exp("conceal")
    assert not guide({}, equipped("dagger", concealed=True)).abilities.gains_exp("conceal")


def test_steel_arts_is_the_gms_to_award_and_takes_one_of_six_elements():
    sheet = evaluate(
        {"race": "vaara", "job": "tech", "abilities": {"steel-arts": {"exp": 100, "element": "fire"}}},
        equipped("dagger"),
    )
    assert (notes(sheet), sheet.legal) == ([("ask_gm", "abilities.steel-arts")], True)
    starry = evaluate({"abilities": {"steel-arts": {"element": "star"}}})
    assert problems(starry) == [("not_allowed", "abilities.steel-arts.element")]


@pytest.mark.parametrize(
    ("key", "job", "exp"),
    [
        ("potency", "militant", 14),
        ("potency", "adept", 7),
        ("potency", "tech", 4),
        ("steal", "tech", 4),
        ("craft", "adept", 1),
        ("monster-skill", "militant", 4),
    ],
)
def test_the_job_doubles_or_halves_ability_exp(key, job, exp):
    assert exp_gained(CATALOG.abilities[key], CATALOG.jobs[job], battle_exp=7) == exp


def test_the_tree_holds_every_ability_once_with_its_state():
    def walk(lessons):
        return [each for lesson in lessons for each in (lesson, *walk(lesson.branches))]

    abilities = mastered("potency", "counter-attack") | {"steal": {}, "craft": {"equipped": False}}
    tree = walk(guide({"abilities": abilities}).roots)
    assert sorted(lesson.key for lesson in tree) == sorted(CATALOG.abilities)
    states = {lesson.key: lesson.state for lesson in tree}
    shown = ("potency", "steal", "craft", "jump-strike", "sure-shot", "parry")
    assert [states[key] for key in shown] == ["mastered", "training", "paused", "open", "locked", "locked"]


def test_an_option_says_why_it_is_locked_or_that_no_slot_is_free():
    options = {option.key: option for option in guide({"abilities": {"steal": {}}}).options("abilities")}
    assert options["dual-grasp"].unavailable == "Master Steal and Counter Attack first."
    assert "Swords" in options["parry"].unavailable
    assert (options["potency"].unavailable, "slot is full" in options["potency"].caution) == ("", True)
