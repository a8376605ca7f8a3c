import pytest

from tests.helpers import Remote

BUILD = {"stats": {"strength": 24}, "attacks": {"a": {"name": "Slash", "type": "melee"}}}


@pytest.fixture
def fighter(owner):
    return Remote.create(owner, build=BUILD, status="ready")


def hp(character):
    return character.read()["sheet"]["pools"]["hp"]["current"]


def test_actions_are_listed_with_their_cost_and_odds(fighter):
    [slash] = fighter.get("actions/?group=Attacks").json()["results"]
    assert (slash["key"], slash["costs"], slash["odds"]["chance"]) == ("attack.a", {"tp": 3, "sp": 2}, 0.65)
    assert fighter.post("odds/", action="attack.a", numbers={"evasion": 25}).json()["odds"]["chance"] == 0.1


def test_the_server_rolls_spends_the_cost_and_logs_each_die(fighter, load_dice):
    load_dice(12)
    reply = fighter.post("actions/", action="attack.a").json()
    assert (reply["report"]["result"], reply["play"]["tp"]) == ("Hit for 39", 1)
    [logged] = fighter.get("rolls/").json()["results"]
    assert logged["report"]["rolls"] == [{"label": "To hit", "sides": 20, "faces": [12], "typed": False}]
    refusal = fighter.post("actions/", action="attack.a")
    assert (refusal.status_code, refusal.json()["problems"][0]["code"]) == (422, "not_allowed")


def test_an_undone_roll_gives_back_its_cost_but_stays_in_the_log(fighter):
    fighter.post("actions/", action="attack.a", dice=[1])
    assert fighter.post("undo/").json()["sheet"]["pools"]["tp"]["current"] == 4
    [logged] = fighter.get("rolls/").json()["results"]
    assert (logged["undone"], logged["report"]["rolls"][0]["typed"]) == (True, True)


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"action": "attack.b"}, "action"),
        ({"action": "attack.a", "dice": [21]}, "dice"),
        ({"action": "attack.a", "dice": [3, 4]}, "dice"),
        ({"action": "attack.a", "numbers": {"luck": 1}}, "numbers.luck"),
        ({"action": "attack.a", "choices": {"evasion": "low"}}, "choices.evasion"),
    ],
)
def test_a_malformed_action_names_its_field_and_spends_nothing(fighter, body, field):
    reply = fighter.post("actions/", **body)
    assert (reply.status_code, reply.json()["field"], fighter.read()["version"]) == (400, field, 1)


def test_a_roll_that_changes_nothing_is_no_revision(fighter):
    assert fighter.post("actions/", action="skill.bluff").json()["version"] == 1
    assert fighter.post("rolls/", roll="3d6+2", dice=[1, 2, 3]).json()["report"]["total"] == 8
    assert len(fighter.get("rolls/").json()["results"]) == 2


def test_a_pool_is_changed_or_set(fighter):
    assert [fighter.post("pools/", pool="hp", **how).status_code for how in ({"change": -12}, {})] == [200, 400]
    assert hp(fighter) == 378
    fighter.post("pools/", pool="hp", value=0)
    assert hp(fighter) == 0


@pytest.mark.parametrize(
    ("amount", "sign", "expected"),
    [
        ("-12", "", 88),
        (" − 12", "", 88),
        ("+12", "", 112),
        ("12", "", 12),
        ("12", "-", 88),
        ("-12", "-", 88),
        ("", "+", 101),
    ],
)
def test_a_typed_amount_with_a_sign_is_a_change(fighter, amount, sign, expected):
    fighter.patch(play={"hp": 100})
    assert fighter.submit("pools/", {"pool": "hp", "amount": amount, "sign": sign}).status_code == 200
    assert hp(fighter) == expected


@pytest.mark.parametrize(("amount", "message"), [("lots", "Enter a whole number"), ("", "to lose 12, +12 to gain 12")])
def test_a_bad_amount_is_explained_in_its_form(fighter, amount, message):
    reply = fighter.submit("pools/?tab=play", {"pool": "hp", "amount": amount})
    assert reply.status_code == 400
    assert message in reply.text


def test_an_approved_character_uses_up_items_and_can_undo_that(approved, gm, fellow):
    approved.by(gm).patch(gear={"g": {"item": "energy-drink"}})
    assert approved.by(fellow).post("actions/", action="item.g").status_code == 403
    assert approved.post("actions/", action="item.g").json()["gear"] == {}
    approved.post("undo/")
    assert approved.items() == {"energy-drink": 1}


def test_anyone_can_roll_dice(visitor, load_dice):
    load_dice(3)
    assert visitor.post("/api/v1/dice/", {"roll": "d3-1"}, format="json").json()["total"] == 2
    assert visitor.post("/api/v1/dice/", {"roll": "999d6"}, format="json").json()["field"] == "roll"
