"""Several parties at once, each with its own game session, clock and fights."""

import pytest

from tests.campaigns.arena import OGRE, Arena
from tests.campaigns.calls import call, done, results


@pytest.fixture
def moth(hall, fellow):
    return hall.hero(fellow, "Moth")


@pytest.fixture
def missions(hall, hero, moth):
    routes = [hall.mission(each) for each in (hero, moth)]
    return [done(hall.gm, "patch", route, status="under_way")["id"] for route in routes]


def hp(hero):
    return hero.read()["sheet"]["pools"]["hp"]["current"]


def test_a_character_is_in_one_running_fight_and_only_its_own_locks_its_build(hall, hero, moth):
    ogre = hall.add("npcs", name="Ogre", block=OGRE)["id"]
    first, both = Arena(hall, ogre, name="Ford", characters=[hero.id]).start(), Arena(hall, ogre)
    refused = call(hall.gm, "post", f"{both.route}start/")
    assert (refused.status_code, refused.json()["message"]) == (
        409,
        "Kestrel is in the encounter “Ford”, which is still running.",
    )
    assert [each.set_stats(strength=12).status_code for each in (hero, moth)] == [409, 200]
    second = Arena(hall, ogre, characters=[moth.id]).start()
    assert call(hall.gm, "post", f"{second.route}combatants/", character=hero.id).status_code == 409
    first.post("end/")
    assert (hero.set_stats(strength=12).status_code, done(hall.gm, "get", hall.route)["in_encounter"]) == (200, True)
    second.post("combatants/", character=hero.id)
    assert (call(hall.gm, "post", f"{first.route}undo/").status_code, first.read()["status"]) == (409, "ended")


def test_a_character_is_at_one_running_session(hall, hero, moth, missions):
    first, second = (hall.add("sessions", mission=each) for each in missions)
    assert [list(each["attendance"].values()) for each in (first, second)] == [["Kestrel"], ["Moth"]]
    for refused in (
        hall.tries("sessions"),
        call(hall.gm, "post", f"sessions/{second['id']}/attendance/", attending=[hero.id]),
    ):
        assert (refused.status_code, refused.json()["message"]) == (
            409,
            "Kestrel is in game session 1, which is still running.",
        )
    Arena(hall, characters=[moth.id]).start()
    assert [call(hall.gm, "post", f"sessions/{each['id']}/end/").status_code for each in (first, second)] == [200, 409]
    assert done(hall.gm, "get", hall.route)["in_session"]


@pytest.mark.parametrize("in_sessions", [False, True])
def test_a_rest_on_one_expedition_touches_nobody_else(hall, hero, moth, player, missions, in_sessions):
    homebody = hall.hero(player, "Wren")
    for mission in missions if in_sessions else ():
        hall.add("sessions", mission=mission)
    for each in (hero, moth, homebody):
        each.post("pools/", pool="hp", value=1)
    Arena(hall, characters=[moth.id]).start()
    hall.add("clock", period="rest", mission=missions[0])
    assert [hp(each) > 1 for each in (hero, moth, homebody)] == [True, False, False]
    assert [hall.tries("clock", period="rest", **whose).status_code for whose in ({}, {"mission": missions[1]})] == [
        409,
        409,
    ]
    hall.add("clock", period="rest", at_home=True)
    assert [hp(each) > 1 for each in (moth, homebody)] == [False, True]


def test_a_mission_is_run_by_the_gm_who_sets_out_or_the_one_named(hall, co_gm, player):
    mission = hall.mission()
    assert done(co_gm, "patch", mission, status="under_way")["gm_name"] == "co-gm"
    assert call(hall.gm, "patch", mission, gm=str(player.user.pk)).status_code == 400
    done(hall.gm, "patch", f"{hall.route}members/{co_gm.user.pk}/", role="player")
    assert done(hall.gm, "patch", mission, name="Renamed")["gm"] is None


def test_an_archive_keeps_expeditions_that_run_side_by_side(hall, missions, outsider):
    for mission in missions:
        hall.add("sessions", mission=mission)
        Arena(hall, mission=mission).start()
    archive = done(hall.gm, "get", f"{hall.route}archive/")
    route = f"campaigns/{done(outsider, 'post', 'campaigns/import/', **archive)['id']}/"
    assert [each["status"] for each in results(outsider, f"{route}encounters/")] == ["running", "running"]
    assert {each["mission"] for each in results(outsider, f"{route}sessions/")} == {
        each["id"] for each in results(outsider, f"{route}missions/")
    }
    archive["sessions"][1]["attendance"] = archive["sessions"][0]["attendance"]
    assert call(outsider, "post", "campaigns/import/", **archive).status_code == 400


def test_someone_on_two_rosters_belongs_to_the_mission_whose_session_they_are_at(hall, hero, missions):
    other = hall.mission(hero)
    hall.add("sessions", mission=missions[0])
    hero.post("pools/", pool="hp", value=1)
    hall.add("clock", period="rest", mission=other.split("/")[1])
    assert hp(hero) == 1


@pytest.mark.parametrize("busy_in", ["game session", "fight"])
def test_a_missions_end_pays_someone_who_is_away_on_another_but_refreshes_nothing_of_theirs(hall, player, busy_in):
    limited = {"attacks": {"a": {"type": "melee", "drawbacks": {"limited-uses": 3}}}}
    heroes = [hall.hero(player, name, build=limited) for name in ("Away", "Home")]
    for hero in heroes:
        hero.post("pools/", pool="attack_uses.a", value=0)
    earlier, later = hall.mission(*heroes, reward={"money": 70}), hall.mission(heroes[0]).split("/")[1]
    if busy_in == "fight":
        Arena(hall, characters=[heroes[0].id], mission=later).start()
    else:
        hall.add("sessions", mission=later)
    before = [hero.read()["money"] for hero in heroes]
    done(hall.gm, "post", f"{earlier}complete/")
    assert [hero.read()["money"] for hero in heroes] == [money + 70 for money in before]
    assert [hero.read()["sheet"]["pools"]["attack_uses.a"]["current"] for hero in heroes] == [0, 1]


def test_a_gift_stays_within_its_fight(hall, hero, moth, player):
    homebody = hall.hero(player, "Wren")
    hall.award(hero, money=100)
    for each in (hero, moth):
        Arena(hall, characters=[each.id]).start()
    assert [hero.post("gifts/", to=each.id, money=5).status_code for each in (moth, homebody)] == [409, 409]


def test_a_prepared_encounter_leaves_alone_someone_who_is_in_a_running_one(hall, hero):
    prepared, running = Arena(hall, characters=[hero.id]), Arena(hall, characters=[hero.id])
    prepared.does("Kestrel", "damage/", amount=1)
    running.start().does("Kestrel", "damage/", amount=5)
    replies = [prepared.tries("Kestrel", "damage/", amount=1), call(hall.gm, "post", f"{prepared.route}undo/")]
    assert ([each.status_code for each in replies], hp(hero)) == ([409, 409], 390 - 6)


def test_an_ended_mission_points_its_gm_to_the_game_session_that_still_runs(hall, gm, player):
    mission = hall.mission(hall.hero(player))
    session = hall.add("sessions", mission=mission.split("/")[1])["id"]
    done(gm, "post", f"{mission}complete/")
    assert ["session is still running" in each.get(f"/{mission}").text for each in (gm, player)] == [True, False]
    done(gm, "post", f"sessions/{session}/end/")
    assert "session is still running" not in gm.get(f"/{mission}").text


@pytest.mark.parametrize("is_its_own", [True, False])
def test_a_gm_is_warned_before_ending_a_mission_in_the_middle_of_a_fight(hall, hero, player, missions, is_its_own):
    arena = Arena(hall, name="Ford", characters=[hero.id], mission=missions[0] if is_its_own else None)
    own, other = (f"/missions/{each}/" for each in missions)
    warning, question = "The fighting isn't over", 'data-confirm="A fight is still running'
    assert warning not in hall.gm.get(own).text
    arena.start()
    pages = [hall.gm.get(own).text, hall.gm.get(other).text, player.get(own).text]
    assert [(warning in each, question in each) for each in pages] == [(True, True), (False, False), (False, False)]
    # The first release allowed it, so the API still does.
    done(hall.gm, "post", f"missions/{missions[0]}/complete/")
    assert ("Its encounter is still running" in hall.gm.get(own).text) == is_its_own
    arena.post("end/")
    assert "Its encounter is still running" not in hall.gm.get(own).text
