from datetime import timedelta

import pytest
from django.db.models import F

from sheets.models import Revision
from tests.campaigns.calls import Hall, earned, problem_paths
from tests.helpers import Remote


def standing(hall):
    return [each["standing"] for each in hall.list("characters")]


def test_a_character_is_sent_back_fixed_and_approved(hall, player):
    hero = Remote.create(player, campaign=hall.id, build={"exp": 50_000})
    gms = hero.by(hall.gm)
    assert (gms.post("approve/").status_code, standing(hall)) == (409, ["draft"])
    hero.patch(status="ready")
    assert (gms.get("review/").json()["earned"], standing(hall)) == (["EXP 43,500 → 50,000"], ["waiting"])
    gms.post("send-back/", comment="Start at level 30.")
    assert (hero.get("review/").json()["comment"], standing(hall)) == ("Start at level 30.", ["sent_back"])
    hero.patch(status="ready", build={"exp": 43_500})
    assert (gms.post("approve/").json()["approved"], hero.get("review/").json()["comment"]) == (True, "")


def test_a_gm_approves_only_the_version_that_they_saw(hall, player):
    hero = hall.hero(player, approved=False)
    seen = hero.read()["version"]
    hero.patch(build={"exp": 999_999})
    assert hero.by(hall.gm).post("approve/", version=seen).status_code == 409


def test_the_gm_sees_just_what_changed_since_with_who_and_when(hall, player):
    hero = hall.hero(player, build={"stats": {"agility": 15}})
    hero.post("pools/", pool="hp", change=-10)
    hero.set_stats(strength=12)
    review = hero.by(hall.gm).get("review/").json()
    assert (review["since"]["changes"], standing(hall)) == (["Strength 10 → 12"], ["edited"])
    ((author, changes, when),) = [(each["author"], each["changes"], each["created_at"]) for each in review["history"]]
    assert (author, changes, bool(when)) == ("player", ["Strength 10 → 12"], True)
    hero.by(hall.gm).post("approve/")
    assert (hero.get("review/").json()["since"]["changes"], standing(hall)) == ([], ["approved"])


def test_a_character_built_here_starts_under_the_house_rules(hall, player):
    hall.rule(starting_exp=4_500, starting_money=900, extra_power_points=3)
    page = player.post(f"/characters/new/?campaign={hall.id}", {"start": "systopia"}).url
    hero = Remote(player, page.split("/")[2])
    # Level 10 takes 50 × 10 × 9 EXP, and has 20 + 10 power points.
    assert (earned(hero), hero.read()["sheet"]["budgets"]["power_points"]["total"]) == ((4_500, 900), 33)


def test_no_way_round_mints_anything(hall, hero, player):
    rich = Remote.create(player, name="Rich").fund(1000)
    unapproved = hall.hero(player, "New", approved=False).fund(1000)
    hero.patch(status="draft")
    hero.by(hall.gm).post("send-back/", comment="Again")
    attempts = [
        hero.patch(build={"exp": 99_999}),
        hero.post("ledger/", amount=5, reason="Found"),
        rich.post("gifts/", to=hero.id, money=5),
        unapproved.post("gifts/", to=hero.id, money=5),
        hero.post("approve/"),
        hero.post("actions/", action="clock.rest"),
    ]
    assert ({reply.status_code for reply in attempts}, earned(hero)) == ({403}, (43_500, 0))


def test_leaving_and_rejoining_needs_a_new_approval(hall, hero):
    hero.patch(campaign=None)
    hero.patch(build={"exp": 99_999})
    assert (hero.patch(campaign=hall.id).json()["approved"], standing(hall)) == (False, ["waiting"])


def test_a_player_cannot_undo_an_award_or_a_health_roll(gm, player, load_dice):
    hall = Hall(gm, player, system="saluna")
    hero = hall.hero(player)
    hall.award(hero, exp=100)
    assert hero.post("undo/").status_code == 409
    key = next(each["key"] for each in hero.get("actions/").json()["results"] if "evel" in each["key"])
    load_dice(1)
    assert hero.post("actions/", action=key).json()["build"]["advances"]["2"]["health"] == 1
    assert hero.post("undo/").status_code == 403


@pytest.mark.parametrize(
    "taking_back",
    [
        {"stats": {"strength": 19}},
        {"abilities": {"lucky": None}},
        {"attacks": {"a": None}},
        {"attacks": {"a": {"grade": "alpha"}}},
    ],
)
def test_taking_points_back_needs_the_gms_leave(hall, player, taking_back):
    build = {"stats": {"strength": 20}, "abilities": {"lucky": 1}, "attacks": {"a": {"type": "melee", "grade": "beta"}}}
    hero = hall.hero(player, build=build)
    assert hero.patch(build={"stats": {"agility": 12}, "attacks": {"a": {"name": "Hook"}}}).status_code == 200
    assert [hero.patch(build=taking_back).status_code, hero.post("restore/", version=1).status_code] == [403, 403]
    assert hero.patch(status="draft", build=taking_back).status_code == 403
    hall.set(respec=True)
    assert hero.patch(build=taking_back).status_code == 200


@pytest.mark.parametrize(("since", "status"), [("nothing", 200), ("an hour", 403), ("a roll", 403)])
def test_a_slip_can_be_undone_while_it_is_fresh_and_unused(hero, since, status):
    version = hero.set_stats(mental=14).json()["version"]
    if since == "an hour":
        Revision.objects.update(created_at=F("created_at") - timedelta(hours=1))
    elif since == "a roll":
        hero.post("rolls/", roll="d20")
    assert hero.post("undo/", version=version).status_code == status


def test_crystallix_allocation_moves_freely_only_between_game_sessions(gm, player):
    hall = Hall(gm, player, system="crystallix")
    hero = hall.hero(player, build={"stats": {"health": 50}, "skills": {"sneak": 5}})
    assert [hero.patch(build={"skills": {"sneak": 4}}).status_code, hero.set_stats(health=49).status_code] == [200, 403]
    hall.add("sessions")
    assert [hero.patch(build={"skills": {"sneak": ranks}}).status_code for ranks in (3, 6)] == [403, 200]


def test_a_waiver_covers_one_problem_at_the_size_the_gm_saw(hall, player):
    # Reaching 40 costs 10 + 20 + 30, and level 30 has 50.
    hero = Remote.create(player, campaign=hall.id, build={"stats": {"strength": 40}})
    (problem,) = hero.read()["sheet"]["problems"]
    sheet = hero.by(hall.gm).post("waive/", problem=problem["id"], reason="Giant's blood").json()["sheet"]
    assert (sheet["legal"], [(each["reason"], each["by"]) for each in sheet["waived"]]) == (
        True,
        [("Giant's blood", "gm")],
    )
    assert "Giant&#39;s blood" in player.get(hero.page).text
    assert [hero.patch(status="ready").status_code, hero.set_stats(agility=11).status_code] == [200, 422]
    hero.patch(campaign=None)
    assert problem_paths(hero) == ["stats"]
