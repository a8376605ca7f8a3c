import pytest

from tests.helpers import notes, problems
from tests.rules.soluna.players import actions, player
from tests.rules.soluna.skirmishes import piece


def test_a_crafted_items_flat_bonus_counts_once_and_its_other_augments_work():
    project = {"item": "hand-armor", "augments": {"strength": 1, "brawler": 1}, "price": 100}
    smith = player(play={"projects": {"p": project}}, skills={"craft": 2})
    smith.do("craft.work.p", 6, 6, 6)
    smith.apply({"gear": {"hand-armor": {"equipped": True}}})
    assert (smith.sheet["strength_bonus"], smith.do("brawl", 3, opposing_base=0).total) == (1, 3 + 1 + 1)


def test_an_item_crafted_by_the_first_release_has_the_augments_that_it_describes():
    words = "Crafted with Inventory or weapon slot ×2 · +1 Brawler damage."
    stowed = {key: piece("bow", equipped=False) for key in ("b1", "b2", "b3")}
    owner = player({"g": piece("hand-armor", description=words)} | stowed)
    assert owner.do("brawl", 3, opposing_base=0).total == 4
    assert [owner.offer(f"draw.{key}").action.takes for key in stowed] == ["move", "move", "main"]


@pytest.mark.parametrize(
    ("augments", "problem"),
    [(["laser"], "not_allowed"), (["wings"], "unknown_entry"), (["health", "acolyte-magic"], "not_allowed")],
)
def test_an_augment_that_does_not_fit_is_a_problem_and_does_nothing(augments, problem):
    sheet = player({"g": piece("helmet", *augments)}).sheet
    assert (problems(sheet), sheet["health"]) == ([(problem, f"gear.g.augments.{augments[0]}")], 10)


@pytest.mark.parametrize(
    ("nanobots", "works", "note"), [(True, True, None), (None, True, "ask_gm"), (False, False, "no_effect")]
)
def test_a_nanobot_item_needs_nanobots(nanobots, works, note):
    owner = player({"g": piece("melee-weapon", "strength")}, nanobots=nanobots, alignment="agile", skills={"deft": 2})
    assert (bool(owner.sheet["strength_bonus"]), "attack.g" in actions(owner)) == (works, works)
    assert [code for code, _ in notes(owner.sheet)] == ([note] if note else [])


@pytest.mark.parametrize(("augments", "noted"), [([], True), (["acolyte-magic"], False)])
def test_a_status_on_armor_is_noted_unless_a_spell_delivers_it(augments, noted):
    sheet = player({"g": piece("helmet", *augments, inflicts="burned")}).sheet
    assert (("no_effect", "gear.g.inflicts") in notes(sheet)) == noted
