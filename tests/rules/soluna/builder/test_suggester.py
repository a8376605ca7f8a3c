from itertools import product
from statistics import fmean

import pytest

from rules.documents import merge, split, value_at
from rules.registry import games
from rules.roles import all_rounder
from rules.suggesting.suggestions import best_uses, finished, strengths, suggester_for
from tests.rules.suggesting import suggest

GAME = games()["soluna"]
BOOK = GAME.ruleset()
MAIL = {"name": "Mail", "kind": "armor", "price": 200, "bonuses": {"toughness": 3}}
LORE = {"name": "Lore", "perimeter": "mind"}


def measured(build, ruleset=BOOK, **more):
    suggester = suggester_for(GAME, ruleset, GAME.parse({"build": build, **more}), GAME.roles["medic"])
    return {each.key: each.value for each in strengths(suggester)}


def chance(dice, test):
    return fmean(test(sum(faces)) for faces in product(range(1, 7), repeat=dice))


def items(character):
    return {each.item: each.quantity for each in character.gear.values()}


@pytest.mark.parametrize("tie", [0, 1])
def test_a_skill_is_measured_against_the_books_challenges(tie):
    # Book: Aid has challenges of 5, 7, 10 and 13.
    expected = fmean(chance(3, lambda total, each=each: total + tie > each) for each in (5, 7, 10, 13))
    ruleset = GAME.ruleset({"ties_succeed": bool(tie)})
    assert measured({"skills": {"aid": 2}}, ruleset)["aid"] == pytest.approx(100 * expected)


def test_challenges_are_also_tried_harder_at_a_higher_level():
    challenges = [each + adjustment for each in (5, 7, 10, 13) for adjustment in (0, 1, 2)]
    expected = fmean(chance(3, lambda total, each=each: total > each) for each in challenges)
    assert measured({"exp": 500, "skills": {"aid": 2}})["aid"] == pytest.approx(100 * expected)


def test_stealth_is_opposed_by_the_foes_and_a_theft_adds_deft():
    # Both foes of level 1 have one die of Perception. Book: a theft is against 10, 15 or 25.
    watch = range(1, 7)
    sneak = fmean(chance(2, lambda total, theirs=theirs: total > theirs) for theirs in watch)
    steal = fmean(chance(2, lambda total, both=both: total + 2 > max(both)) for both in product(watch, (10, 15, 25)))
    assert measured({"skills": {"stealth": 1, "deft": 1}})["stealth"] == pytest.approx(50 * (sneak + steal))


def test_damage_is_the_average_of_a_hit_on_the_foes():
    # The Toll Thief has one die of Toughness, and the Ditch Boar two. A 6 counts twice.
    def dealt(dice):
        rolls = product(range(1, 7), repeat=1 + dice)
        return fmean(ours - sum(theirs) + 6 * (ours == 6) if ours > sum(theirs) else 0 for ours, *theirs in rolls)

    assert measured({})["damage"] == pytest.approx((dealt(1) + dealt(2)) / 2)


@pytest.mark.parametrize("exp", [0, 1900])
def test_every_trade_leads_the_others_at_its_job(exp):
    builds = {key: suggest("soluna", key, {"build": {"exp": exp}})[0].build.document() for key in GAME.roles}
    figures = {key: measured(build) for key, build in builds.items()}
    for key, role in GAME.roles.items():
        assert figures[key][role.job] > max(figures[other][role.job] for other in figures if other != key)


@pytest.mark.parametrize("retired", [False, True])
def test_homebrew_is_taken_unless_it_is_retired(retired):
    homebrew = {"item": {"hb-mail": MAIL | {"retired": retired}}, "skill": {"hb-lore": LORE | {"retired": retired}}}
    done, _ = suggest("soluna", "smith", {}, GAME.ruleset({"extra_skill_points": 60}, homebrew), money=1000)
    assert ("hb-mail" in items(done), "hb-lore" in done.build.skills) == (not retired, not retired)


def test_a_smith_looks_past_dice_that_can_craft_nothing():
    ruleset = GAME.ruleset({"inherent_dice": 0, "extra_skill_points": 4})
    skills = suggest("soluna", "smith", ruleset=ruleset)[0].build.skills
    assert (sum(skills.values()), skills["craft"] >= 3) == (6, True)


def test_a_given_alignment_gets_its_point_whatever_the_trade():
    skills = suggest("soluna", "envoy", {"build": {"alignment": "militant"}})[0].build.skills
    assert skills in ({"deception": 1, "combat": 1}, {"deception": 1, "sunder": 1})


@pytest.mark.parametrize(
    ("given", "race", "die"),
    [
        ({"race": "Vaara elf"}, "Vaara elf", 10),
        ({"race": "Human"}, "Human", None),
        ({"health_die": 10}, "Vaara", 10),
        ({"health_die": 8}, "", 8),
        ({"exp": 100, "advances": {"2": {"health": 15}}}, "Ryth", 20),
    ],
)
def test_a_race_and_its_health_die_agree_with_what_is_given(given, race, die):
    build = suggest("soluna", "thief", {"build": given})[0].build
    assert (build.race, build.health_die) == (race, die)


def test_only_an_npc_gets_average_health_rolls_and_a_free_weapon():
    given = {"build": {"exp": 300, "race": "Vaara", "advances": {"2": {"health": 1}}}}
    draft, npc = (suggest("soluna", "enforcer", given, leave=leave)[0] for leave in ("draft", "npc"))
    assert (GAME.evaluate(draft, BOOK)["health"], items(draft)) == (10 + 1, {})
    assert (GAME.evaluate(npc, BOOK)["health"], items(npc)) == (10 + 1 + 6 + 6, {"melee-weapon": 1})


def test_a_bow_comes_with_ammunition_and_nothing_is_bought_twice():
    done, _ = suggest("soluna", "scout", money=400)
    assert {"bow", "ammunition"} <= items(done).keys()
    rich, _ = suggest("soluna", "scout", done.document(), money=10_000)
    assert len(items(rich)) == len(rich.gear)
    assert "ballistics" not in items(rich)


def test_no_skill_grows_too_large_to_try_a_task():
    done, _ = suggest("soluna", "thief", ruleset=GAME.ruleset({"extra_skill_points": 10**9}))
    assert list(done.build.skills.values()) == [29] * 12


def test_every_reason_names_a_path_that_changed():
    given = {"build": {"exp": 2400, "advances": {"24": {"perimeter": "dexterity"}}}}
    _, suggestion = suggest("soluna", "scout", given, money=600, leave="npc")
    paths = [each.path for each in suggestion.reasons]
    assert len(set(paths)) == len(paths)
    assert all(value_at(suggestion.patch, split(path)) for path in paths)


def test_a_fourth_level_offers_three_perimeters():
    character = GAME.parse({"build": {"exp": 300, "skills": {"combat": 3}}})
    uses = best_uses(suggester_for(GAME, BOOK, character, GAME.roles["enforcer"], leave="points"))
    assert uses[0].reasons[0].pick == "Strength 1 → 2 dice"
    assert [each.reasons[0].path for each in uses] == ["build.advances.4.perimeter"] * 3


@pytest.mark.parametrize(
    "document",
    [
        {"build": {"exp": -5, "alignment": "chaotic", "health_die": 0, "size": "vast"}},
        {"build": {"exp": 10**9, "origin": dict.fromkeys(("health", "strength", "toughness", "mind"), 10**9)}},
        {"build": {"exp": 900, "origin": {"health": -3, "strength": -9, "dexterity": 10**9}}},
        {"build": {"exp": 900, "skills": {"aid": -4, "juggling": 1}, "advances": {"4": {"perimeter": "luck"}}}},
        {"build": {"skills": {"deft": 10**9}}},
        {"build": {"exp": 900, "modifiers": {"m": {"target": "stealth", "base": -(10**9), "bonus": 10**9}}}},
        {"build": {"exp": 900, "advances": {str(level): {} for level in range(500, 1000)}}},
        {"gear": {f"g{place}": {"item": "no-such", "equipped": True} for place in range(500)}},
    ],
)
def test_an_odd_character_gains_no_new_problem(document):
    given, role = GAME.parse(document), all_rounder(list(GAME.roles.values()))
    suggestions = [finished(suggester_for(GAME, BOOK, given, role, money=1000, leave="npc"))]
    suggestions += best_uses(suggester_for(GAME, BOOK, given, role, leave="points"))
    assert suggestions[0].patch
    for each in suggestions:
        done = GAME.parse(merge(given.document(), each.patch))
        assert GAME.evaluate(done, BOOK).worse_than(GAME.evaluate(given, BOOK)) == []
