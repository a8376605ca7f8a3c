"""Finding a time, waitlist priority, proposals, and copying a mission."""

import pytest

from tests.campaigns.calls import call, done, results

TIMES = {"fri": {"at": "2099-01-09T19:00:00Z"}, "sat": {"at": "2099-01-10T20:00:00+01:00"}}


@pytest.fixture
def party(hall, player, fellow, outsider):
    done(outsider, "post", f"invites/{hall.code}/accept/")
    return [hall.hero(by, name) for by, name in ((player, "Ash"), (fellow, "Birch"), (outsider, "Cedar"))]


def roster(hall, mission):
    return [(each["name"], each["status"]) for each in results(hall.gm, f"{mission}signups/")]


def vote(mission, hero, *times):
    return done(hero.client, "post", f"{mission}votes/", character=hero.id, times=list(times))


def test_the_roster_follows_the_time_that_is_picked(hall, party):
    ash, birch, cedar = party
    mission = hall.mission(birch, capacity=2, times=TIMES)
    vote(mission, ash, "fri")
    shown = vote(mission, cedar, "fri", "sat")["times"]
    assert [[voter["name"] for voter in each["voters"]] for each in shown] == [["Ash", "Cedar"], ["Cedar"]]
    assert [each["kind"] for each in results(birch.client, "inbox/")] == ["vote"]
    assert done(hall.gm, "post", f"{mission}time/", time="sat")["starts_at"] == "2099-01-10T19:00:00Z"
    assert dict(roster(hall, mission)) == {"Cedar": "confirmed", "Birch": "confirmed", "Ash": "waitlisted"}
    done(birch.client, "delete", f"{mission}signups/{birch.id}/")
    assert roster(hall, mission) == [("Cedar", "confirmed"), ("Ash", "waitlisted")]
    vote(mission, ash, "sat")
    assert dict(roster(hall, mission))["Ash"] == "confirmed"


def test_a_vote_does_not_follow_a_time_that_is_changed(hall, party):
    mission = hall.mission(times=TIMES)
    vote(mission, party[0], "fri")
    done(hall.gm, "patch", mission, times={"fri": {"at": "2099-01-08T19:00:00Z"}})
    assert done(hall.gm, "get", f"{mission}times/")["times"][0]["voters"] == []
    for times in (["sun"], []):
        assert call(party[1].client, "post", f"{mission}votes/", character=party[1].id, times=times).status_code == 400


def test_a_clash_is_a_player_wanted_within_three_hours_by_any_of_their_characters(hall, party, player):
    hall.mission(hall.hero(player, "Spare"), name="Near", starts_at="2099-01-09T21:59:00Z")
    hall.mission(party[0], name="Far", starts_at="2099-01-10T22:00:00Z")
    shown = vote(hall.mission(times=TIMES), party[0], "fri", "sat")["times"]
    assert [[(clash["name"], clash["mission_name"]) for clash in each["clashes"]] for each in shown] == [
        [("player", "001 Near")],
        [],
    ]


@pytest.mark.parametrize(("waitlist", "next_up"), [("in_order", "Birch"), ("least_recent", "Cedar")])
def test_a_free_place_can_go_to_whoever_has_played_least_lately(hall, party, waitlist, next_up):
    ash, birch, cedar = party
    for hero in (cedar, birch, ash):
        done(hall.gm, "post", f"{hall.mission(hero)}complete/")
    mission = hall.mission(ash, birch, cedar, capacity=1, waitlist=waitlist)
    assert roster(hall, mission)[0] == ("Ash", "confirmed")
    done(ash.client, "delete", f"{mission}signups/{ash.id}/")
    done(hall.gm, "post", f"{mission}signups/", character=hall.hero(hall.gm, "Newcomer").id)
    assert roster(hall, mission)[0] == (next_up, "confirmed")


def test_a_proposal_becomes_a_draft_or_is_turned_down(hall, player, fellow):
    first, second = (hall.add("proposals", player, name=name, briefing="Please")["id"] for name in ("Dig", "Sail"))
    assert [each["name"] for each in hall.list("proposals", fellow)] == ["Dig", "Sail"]
    mission = done(hall.gm, "post", f"proposals/{first}/accept/")
    assert [mission[name] for name in ("name", "briefing", "status", "gm_name")] == ["Dig", "Please", "draft", "gm"]
    done(hall.gm, "delete", f"proposals/{second}/")
    assert (hall.list("proposals"), hall.list("news", player)[0]["text"]) == (
        [],
        "The proposal “Sail” was turned down.",
    )


def test_a_copy_is_a_fresh_draft(hall, hero):
    scenes = {"gate": {"revealed": True, "loot": {"key": {"name": "Key"}}}}
    mission = hall.mission(hero, scenes=scenes, reward={"exp": 5}, starts_at="2099-01-09T19:00:00Z", times=TIMES)
    done(hall.gm, "post", f"{mission}loot/", scene="gate", loot="key")
    done(hall.gm, "post", f"{mission}complete/")
    copy = done(hall.gm, "post", f"{mission}copy/")
    assert [copy[name] for name in ("number", "status", "starts_at", "times", "signups")] == [2, "draft", None, {}, []]
    assert (copy["reward"]["exp"], copy["scenes"]["gate"]["revealed"]) == (5, False)
    done(hall.gm, "post", f"missions/{copy['id']}/loot/", scene="gate", loot="key", character=hero.id)
    assert hero.items() == {"Key": 2}
