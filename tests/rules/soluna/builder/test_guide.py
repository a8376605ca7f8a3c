"""The Checks and Craft tabs, whose controls are in the page's address."""

import re
from collections import Counter

import pytest

from tests.helpers import Remote
from tests.rules.soluna.questions import CATALOG


@pytest.fixture
def show(owner):
    character = Remote.create(owner, system="soluna", build={"skills": {"deft": 2}, "origin": {"strength": 3}})

    def show(**view):
        reply = owner.get(character.page, view)
        assert reply.status_code == 200, view
        assert max(Counter(re.findall(r' id="([^"]+)"', reply.text)).values()) == 1, view
        return reply.text

    return show


def chance(page):
    return re.search(r'id="chance"[^>]*>([^<]+)', page)[1]


def test_every_task_and_base_item_opens_with_a_chance_and_no_complaint(show):
    views = [{"tab": "checks", "task": key} for key in CATALOG.tasks]
    for view in views + [{"tab": "workshop", "item": key} for key in CATALOG.base_items]:
        page = show(**view)
        assert chance(page).endswith("%"), view
        assert 'class="problem"' not in page, view


def test_a_check_uses_the_characters_own_dice_and_synergies(show):
    assert chance(show(tab="checks", task="steal")) == "0%"
    assert chance(show(tab="checks", task="steal", adjustment=-4)) == "50%"  # 1d6 + 3 Deft, against 6.
    assert chance(show(tab="checks", task="wrench-free", **{"with-grapplers-roll": 10})) == "50%"


@pytest.mark.parametrize(
    "view",
    [
        {"tab": "checks", "task": "steal"},
        {"tab": "checks", "task": "sneak", "or-half-pace": "faster"},
        {"tab": "workshop", "item": "helmet"},
    ],
)
def test_nonsense_in_any_control_gets_a_message(show, view):
    names = {*re.findall(r'name="view\.([^"]+)"', show(**view)), *view} - {"tab"}
    assert len(names) > 5
    for name in names:
        for junk in ("<i>\x00", "99999999999"):
            page = show(**view | {name: junk})
            assert 'class="problem"' in page, (name, junk)
            assert "<i>" not in page


@pytest.mark.parametrize("view", [{"with-slot": -1}, {"price": -5}, {"toughness": 101}])
def test_a_number_out_of_range_is_explained(show, view):
    assert "Enter a number from 0 to" in show(tab="workshop", item="helmet", **view)


@pytest.mark.parametrize(("tab", "skill"), [("checks", "acrobatics"), ("workshop", "craft")])
def test_too_many_dice_for_exact_odds_is_explained(owner, tab, skill):
    character = Remote.create(owner, system="soluna", build={"skills": {skill: 30}})
    assert "Exact odds stop at 30 dice" in owner.get(character.page, {"tab": tab}).text


def test_the_workshop_says_what_the_gm_decides(show):
    assert "The GM decides what Terravoce does" in show(tab="workshop", item="helmet")


def test_a_piece_of_gear_lists_the_augments_that_fit_it(owner):
    gear = {"g": {"item": "helmet", "description": "Crafted with Filtered."}}
    page = owner.get(Remote.create(owner, system="soluna", gear=gear).page, {"tab": "gear", "open": "g"}).text
    assert [words in page for words in ("Take off Filtered", "Fit Terravoce", "Fit Laser")] == [True, True, False]


def test_the_form_can_say_that_a_character_has_no_nanobots(owner):
    character = Remote.create(owner, system="soluna")
    form = {"data": "build.nanobots=false", "content_type": "application/x-www-form-urlencoded"}
    assert owner.patch(character.url, **form).status_code == 200
    assert character.read()["build"]["nanobots"] is False
    assert '<option value="false" selected>' in owner.get(character.page).text
