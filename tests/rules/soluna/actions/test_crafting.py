"""Crafting at the table."""

import pytest

from rules.play.playbook import NotNow
from rules.validation import Malformed
from tests.helpers import Remote
from tests.rules.soluna.players import player, share

WORK = "craft.work.melee-weapon"


def smith(price=301, **answers):
    """At work on a melee weapon, whose challenge is 8, with 3d6."""
    crafter = player(skills={"craft": 2})
    crafter.do("craft.start-priced", price=price, **answers)
    return crafter


def progress(crafter):
    [work] = crafter.game.guide(crafter.character, crafter.ruleset, crafter.sheet).projects
    return work.progress


def test_materials_cost_half_and_each_100_takes_a_day_both_rounded_up():
    crafter = smith()
    assert (crafter.money, progress(crafter)) == (-151, "0 of 4 days")


@pytest.mark.parametrize(
    ("faces", "done"),
    [
        ((3, 3, 2), "0 of 4 days"),
        ((3, 3, 3), "1 of 4 days"),
        ((5, 5, 5), "1 of 4 days"),
        ((6, 5, 5), "2 of 4 days"),
        ((1, 1, 1), "0 of 5 days"),
    ],
)
def test_a_day_brings_none_one_or_two_days_of_work_or_adds_one(faces, done):
    crafter = smith()
    crafter.do(WORK, *faces)
    assert progress(crafter) == done


def test_a_day_uses_the_tools_it_was_started_with_unless_others_are_chosen():
    crafter = smith(tools="fine")
    assert crafter.offer(WORK).odds.chance == share(3, lambda faces: sum(faces) + 2 > 8)
    assert crafter.offer(WORK, tools="improvised").odds.chance == share(3, lambda faces: sum(faces) - 2 > 8)


def test_the_finished_item_joins_your_gear_with_its_augments():
    crafter = smith(200, **{"with-strength": "true"})
    crafter.do(WORK, 4, 4, 4)
    for _ in range(2):
        assert crafter.character.gear == {}
        crafter.do(WORK, 5, 4, 4)
    [weapon] = crafter.character.gear.values()
    assert (weapon.item, weapon.bonuses, weapon.paid) == ("melee-weapon", {"strength": 1}, 100)
    assert (crafter.character.play.projects, crafter.money) == ({}, -100)


@pytest.mark.parametrize(
    "answers", [{"item": "bow", "with-parrying": "true"}, {"with-strength": "true", "with-acolyte-magic": "true"}]
)
def test_nothing_starts_with_an_augment_that_does_not_fit(answers):
    with pytest.raises(NotNow, match="Take off"):
        smith(**answers)


def test_abandoning_refunds_nothing():
    crafter = smith()
    crafter.do("craft.abandon.melee-weapon")
    assert (crafter.character.play.projects, crafter.money) == ({}, -151)


def test_only_the_gms_action_takes_a_price():
    assert player().offer("craft.start-priced").action.needs_gm
    with pytest.raises(Malformed):
        player().do("craft.start", price=1)


def test_a_project_whose_item_the_catalog_lost_is_flagged_and_can_be_abandoned():
    crafter = player(play={"projects": {"p1": {"item": "airship"}}})
    assert [problem.path for problem in crafter.sheet.problems] == ["play.projects.p1.item"]
    crafter.do("craft.abandon.p1")
    assert crafter.sheet.problems == []


def test_materials_are_paid_from_the_ledger_and_never_on_credit(owner):
    crafter = Remote.create(owner, system="soluna").fund(100)
    first, second = (crafter.post("actions/", action="craft.start") for _ in range(2))
    assert (first.status_code < 300, second.status_code) == (True, 422)
    stored = crafter.read()
    assert (stored["money"], len(stored["play"]["projects"])) == (25, 1)
