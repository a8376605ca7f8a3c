import json

import pytest
from rest_framework.test import APIClient

from rules.registry import games
from tests.campaigns.calls import Hall, call, done
from tests.helpers import Remote

pytestmark = pytest.mark.django_db

# Level 34 in Systopia: 50 × 34 × 33.
LEVEL_34 = 56_100


def first_role(system):
    return next(iter(games()[system].roles))


def suggest(system, **body):
    return call(APIClient(), "post", f"systems/{system}/suggest/", **{"role": first_role(system), **body})


def take(hero, patch, **body):
    return hero.post("suggest/apply/", **{"patch": patch, "version": hero.read()["version"], **body})


@pytest.mark.parametrize("system", games())
def test_a_visitor_gets_roles_and_a_legal_build_that_evaluates_as_it_says(system):
    roles = done(APIClient(), "get", f"systems/{system}/roles/")["results"]
    assert len(roles) >= 5
    assert set(roles[0]) == {"key", "name", "description"}
    reply = suggest(system, seed=4).json()
    evaluated = done(APIClient(), "post", f"systems/{system}/evaluate/", build=reply["build"], gear=reply["gear"])
    assert reply["sheet"] == evaluated
    assert evaluated["legal"]
    assert reply["reasons"]
    assert suggest(system, seed=4).json() == reply


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"role": "juggler"}, "role"),
        ({"role": None}, "role"),
        ({"seed": "one"}, "seed"),
        ({"build": {"stats": {"strength": "high"}}}, "build.stats.strength"),
        ({"house_rules": {"no_such": 1}}, "house_rules.no_such"),
    ],
)
def test_a_faulty_request_names_its_field(body, field):
    reply = suggest("systopia", **body)
    assert (reply.status_code, reply.json()["field"]) == (400, field)


def test_house_rules_and_the_story_carry_through():
    story = {"concept": "A lighthouse keeper"}
    reply = suggest("systopia", build={"story": story}, house_rules={"extra_power_points": 30}).json()
    # 20, the level of 30, and the house rule's 30.
    assert reply["sheet"]["budgets"]["power_points"]["total"] == 80
    assert reply["sheet"]["budgets"]["power_points"]["spent"] > 50
    assert reply["build"]["story"]["concept"] == story["concept"]


def test_gear_that_is_given_counts_against_the_starting_money():
    prices = games()["saluna"].ruleset().items
    potions = 200 // prices["potion"].price
    reply = suggest("saluna", gear={"p": {"item": "potion", "quantity": potions}}).json()
    assert reply["price"] <= 200 - potions * prices["potion"].price


def test_a_stored_character_is_left_alone_and_its_patch_gives_the_suggested_sheet(owner):
    hero = Remote.create(owner, build={"stats": {"mental": 16}})
    reply = hero.post("suggest/", role=first_role("systopia")).json()
    assert hero.read()["version"] == 1
    assert reply["build"]["stats"]["mental"] >= 16
    patched = hero.patch(**reply["patch"]).json()
    assert (patched["build"], patched["sheet"]) == (reply["build"], reply["sheet"])


def test_taking_a_suggestion_pays_for_its_gear_and_one_undo_takes_it_all_back(owner):
    hero = Remote.create(owner, system="saluna")
    before, reply = hero.read(), hero.post("suggest/", role=first_role("saluna")).json()
    assert 0 < reply["price"] <= before["money"] == 200
    after = take(hero, reply["patch"]).json()
    assert after["money"] == 200 - sum(each["paid"] * each["quantity"] for each in after["gear"].values()) < 200
    undone = hero.post("undo/").json()
    assert [undone[part] for part in ("build", "gear", "money")] == [before["build"], {}, 200]


def test_gear_that_was_patched_in_unpaid_isnt_bought_with_the_same_money_again(owner):
    hero = Remote.create(owner, system="saluna")
    first = hero.post("suggest/", role=first_role("saluna")).json()
    hero.patch(**first["patch"])
    assert first["price"] + hero.post("suggest/", role=first_role("saluna")).json()["price"] <= 200


def test_a_suggestion_for_an_earlier_version_is_refused(owner):
    hero = Remote.create(owner)
    hero.set_stats(strength=30)
    assert take(hero, {"build": {"stats": {"agility": 30}}}, version=1).status_code == 409
    assert hero.read()["build"]["stats"]["agility"] == 10


def test_applying_is_no_way_round_approval_or_the_purse(gm, player):
    hero = Hall(gm, player, system="saluna").hero(player)
    assert take(hero, {"build": {"exp": 900}}).status_code == 403
    assert take(hero, {"gear": {"p": {"item": "potion"}}}).status_code == 403
    assert take(hero, {"status": {}}).status_code == 400
    draft = Remote.create(player, system="saluna")
    assert take(draft, {"gear": {"p": {"item": "potion", "quantity": 1000}}}).status_code >= 400
    assert (draft.read()["gear"], draft.read()["money"]) == ({}, 200)


def test_an_approved_character_can_take_what_is_suggested_under_its_tables_rules(gm, player):
    hall = Hall(gm, player)
    hall.rule(extra_power_points=-10)
    hero = hall.hero(player)
    reply = hero.post("suggest/", role=first_role("systopia")).json()
    assert reply["sheet"]["budgets"]["power_points"]["total"] == 40
    assert take(hero, reply["patch"]).json()["sheet"]["legal"]


def test_a_level_up_says_what_is_new_and_offers_three_uses(gm, player):
    hall = Hall(gm, player)
    hero = hall.hero(player)
    take(hero, hero.post("suggest/", role=first_role("systopia")).json()["patch"])
    hall.award(hero, exp=LEVEL_34 - hero.read()["build"]["exp"])
    page = player.get(f"{hero.page}?tab=suggest").text
    assert "Level 30 → Level 34" in page
    assert "Power points: 4 more" in page
    uses = hero.post("suggest/uses/").json()["results"]
    assert len(uses) == page.count(">Take it<") == 3
    assert take(hero, uses[0]["patch"]).json()["sheet"]["legal"]


def test_a_problem_offers_its_fix_and_the_page_applies_it(owner):
    hero = Remote.create(owner, system="soluna", build={"skills": {"stealth": 3}})
    (problem,) = hero.read()["sheet"]["problems"]
    assert ">Fix it</a>" in owner.get(hero.page).text
    fix = hero.post("suggest/fix/", problem=problem["id"]).json()
    assert fix["patch"] == {"build": {"skills": {"stealth": 2}}}
    assert fix["changes"][0] in owner.get(f"{hero.page}?tab=suggest&fix={problem['id']}").text
    assert hero.submit("suggest/apply/", {"patch": json.dumps(fix["patch"]), "version": "1"}).status_code == 200
    assert hero.read()["sheet"]["legal"]
    assert hero.post("suggest/fix/", problem=problem["id"]).status_code == 409


def test_unspent_points_are_mentioned_in_the_verdict_and_on_marking_ready(owner):
    hero = Remote.create(owner)
    assert "Not spent yet: 50 power points" in owner.get(hero.page).text
    assert "Ready, but not everything is spent:</b> 50 power points" in hero.type({"status": "ready"}).text
    assert "Ready, but not everything is spent" not in hero.type({"name": "Wren"}).text


def test_a_gm_builds_a_full_npc_of_any_level(gm, player):
    hall = Hall(gm, player, system="saluna")
    npc = hall.add("npcs/suggested", role=first_role("saluna"), level=7)
    sheet = Remote(gm, npc["character"]).read()["sheet"]
    assert (sheet["stats"]["level"]["value"], sheet["legal"], npc["revealed"]) == (7, True, False)
    assert [note for note in sheet["notes"] if note["code"] == "missing_choice"] == []
    assert hall.tries("npcs/suggested", role=first_role("saluna"), level=0).json()["field"] == "level"
    crystallix = Hall(gm, system="crystallix")
    assert "no levels" in crystallix.tries("npcs/suggested", role=first_role("crystallix"), level=2).json()["message"]


def test_a_ready_sheet_is_shown_as_it_will_be_stored(owner):
    # Mental rises for a blaster, and a ready sheet gets no skill points from that for the levels behind it.
    hero = Remote.create(owner, status="ready")
    reply = hero.post("suggest/", role="blaster").json()
    patched = hero.patch(**reply["patch"]).json()
    assert patched["build"]["past_mental"]
    assert (patched["build"], patched["sheet"]) == (reply["build"], reply["sheet"])


def test_a_build_without_exp_starts_where_the_house_rules_say():
    rules = {"starting_exp": 300}
    replies = (suggest("soluna", build=build, house_rules=rules).json() for build in ({}, {"exp": 100}))
    assert [each["build"]["exp"] for each in replies] == [300, 100]


def test_an_approved_saluna_character_gets_the_race_and_job_that_it_lacks(gm, player):
    hero = Hall(gm, player, system="saluna").hero(player)
    patched = hero.patch(**hero.post("suggest/", role="sellsword").json()["patch"]).json()
    assert patched["build"]["race"]
    assert patched["build"]["job"]
    assert (patched["sheet"]["legal"], patched["sheet"]["notes"], patched["gear"]) == (True, [], {})


def test_an_approved_sheet_that_went_back_to_draft_has_its_skill_points_spent(gm, player):
    hall = Hall(gm, player)
    hero = hall.hero(player)
    hero.patch(status="draft")
    hall.award(hero, exp=20_000)
    assert hero.post("suggest/", role="bruiser").json()["sheet"]["budgets"]["skill_points"]["left"] == 0
