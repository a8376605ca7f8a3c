from datetime import UTC, datetime

import pytest
from icalendar import Calendar

from tests.campaigns.calls import call, done, earned, problem_paths, results
from tests.helpers import at_once

REWARD = {"exp": 3_000, "money": 10_000}


def roster(client, mission):
    return [(place["name"], place["status"]) for place in results(client, f"{mission}signups/")]


@pytest.fixture
def trio(hall, player):
    return [hall.hero(player, name) for name in "ABC"]


def test_missions_are_numbered_and_open_unless_drafts(hall, player):
    hall.mission(), hall.mission(number=7, status="draft"), hall.mission()
    assert [(each["number"], each["status"]) for each in hall.list("missions")] == [
        (1, "open"),
        (7, "draft"),
        (8, "open"),
    ]
    assert [each["number"] for each in hall.list("missions", player)] == [1, 8]
    assert hall.tries("missions", name="Twin", number=7).status_code == 409


@pytest.mark.parametrize(
    ("plan", "field"),
    [
        ({"level": 6}, "level"),
        ({"capacity": 0}, "capacity"),
        ({"starts_at": "2027-01-09T19:00"}, "starts_at"),
        ({"reward": {"items": {"a": {"item": "excalibur"}}}}, "reward.items.a.item"),
        ({"scenes": {"s": {"foes": {"f": {"count": "2d"}}}}}, "scenes.s.foes.f.count"),
        ({"scenes": {"s": {"foes": {"f": {"npc": "6b1f0c1e-5d0a-4c56-9a53-0d3e7a9b7c10"}}}}}, "scenes.s.foes.f.npc"),
    ],
)
def test_a_bad_mission_names_its_field(hall, plan, field):
    reply = hall.tries("missions", name="M", **plan)
    assert (reply.status_code, reply.json()["field"]) == (400, field)


@pytest.mark.parametrize("how", ["withdraws", "leaves", "is binned", "more places"])
def test_the_waitlist_moves_up_by_itself(hall, trio, how):
    first = trio[0]
    mission = hall.mission(*trio, capacity=1)
    assert roster(hall.gm, mission) == [("A", "confirmed"), ("B", "waitlisted"), ("C", "waitlisted")]
    if how == "withdraws":
        done(first.client, "delete", f"{mission}signups/{first.id}/")
    elif how == "leaves":
        first.patch(campaign=None), first.patch(campaign=hall.id)
    elif how == "is binned":
        first.client.delete(first.url), first.post("unbin/")
    else:
        done(hall.gm, "patch", mission, capacity=2)
    assert roster(hall.gm, mission)[-2:] == [("B", "confirmed"), ("C", "waitlisted")]


def test_a_player_signs_up_only_their_own_and_only_while_it_is_open(hall, hero, fellow):
    mission = hall.mission()
    assert call(fellow, "post", f"{mission}signups/", character=hero.id).status_code == 403
    done(hall.gm, "patch", mission, status="under_way")
    assert [
        call(by, "post", f"{mission}signups/", character=hero.id).status_code for by in (hero.client, hall.gm, hall.gm)
    ] == [409, 201, 409]


@pytest.mark.django_db(transaction=True)
def test_racing_sign_ups_never_overfill(hall, player):
    heroes, mission = [hall.hero(player, f"H{number}") for number in range(6)], hall.mission(capacity=2)
    replies = at_once(
        player.user, 6, lambda client, index: done(client, "post", f"{mission}signups/", character=heroes[index].id)
    )
    assert sorted(reply["status"] for reply in replies) == ["confirmed"] * 2 + ["waitlisted"] * 4


@pytest.mark.django_db(transaction=True)
def test_racing_completions_pay_the_confirmed_once(hall, trio):
    mission = hall.mission(*trio, capacity=2, reward=REWARD)
    statuses = at_once(hall.gm.user, 4, lambda client, _: call(client, "post", f"{mission}complete/").status_code)
    assert (sorted(statuses), [earned(hero) for hero in trio]) == (
        [200, 409, 409, 409],
        [(46_500, 10_000)] * 2 + [(43_500, 0)],
    )


def test_only_those_who_came_are_paid_and_their_uses_for_the_mission_come_back(hall, player):
    limited = {"attacks": {"a": {"type": "melee", "drawbacks": {"limited-uses": 3}}}}
    came, stayed, walked_in = (hall.hero(player, name, build=limited) for name in ("Came", "Stayed", "Walked"))
    for hero in (came, stayed):
        hero.post("pools/", pool="attack_uses.a", value=0)
    mission = hall.mission(came, stayed, reward=REWARD)
    done(hall.gm, "post", f"{mission}complete/", attended=[came.id, walked_in.id])
    assert [earned(hero)[1] for hero in (came, stayed, walked_in)] == [10_000, 0, 10_000]
    assert [hero.read()["sheet"]["pools"]["attack_uses.a"]["current"] for hero in (came, stayed)] == [1, 0]
    assert roster(player, mission) == [("Came", "attended"), ("Stayed", "absent"), ("Walked", "attended")]


def test_voiding_takes_the_reward_back_and_flags_whoever_spent_it(hall, trio):
    spender, saver, _ = trio
    mission = hall.mission(spender, saver, reward=REWARD)
    done(hall.gm, "post", f"{mission}complete/")
    spender.post("purchases/", item="human-shield")
    voided = done(hall.gm, "post", f"{mission}void/")
    assert (voided["status"], [bool(share["flags"]) for share in voided["award"]["shares"]]) == ("open", [True, False])
    assert (earned(spender), problem_paths(spender), earned(saver)) == ((43_500, -10_000), ["money"], (43_500, 0))
    assert call(hall.gm, "post", f"{mission}void/").status_code == 409
    done(hall.gm, "patch", mission, reward={"money": 1})
    done(hall.gm, "post", f"{mission}complete/")
    assert earned(saver) == (46_500, 1)


def test_what_has_been_paid_cannot_be_edited(hall, hero):
    rival = hall.add("clans", name="Crows", rival=True)["id"]
    scenes = {"a": {"loot": {"key": {"name": "Key"}, "map": {"name": "Map"}}}}
    won, lost = hall.mission(hero, reward=REWARD, scenes=scenes), hall.mission(reward=REWARD, rival=rival)
    done(hall.gm, "post", f"{won}loot/", scene="a", loot="key", character=hero.id)
    done(hall.gm, "post", f"{won}complete/")
    done(hall.gm, "post", f"{lost}fail/", rival_won=True)
    for route, patch, field in (
        (won, {"reward": {"exp": 1}}, "reward"),
        (won, {"scenes": {"a": {"loot": {"key": {"count": "5"}}}}}, "scenes.a.loot.key"),
        (lost, {"reward": {"money": 1}}, "reward"),
        (lost, {"rival": None}, "rival"),
    ):
        reply = call(hall.gm, "patch", route, **patch)
        assert (reply.status_code, reply.json()["field"]) == (409, field)
    done(hall.gm, "patch", won, reward=REWARD, briefing="Over.", scenes={"a": {"loot": {"map": {"count": "5"}}}})
    assert b'name="reward.exp"' not in hall.gm.get(f"/{won}edit/").content


@pytest.mark.parametrize("start", ["2027-01-09", "2027-01-09T19:00", "Saturday"])
def test_a_date_needs_a_time_and_a_zone(hall, start):
    reply = hall.tries("missions", name="Raid", starts_at=start)
    assert (reply.status_code, reply.json()["errors"]["starts_at"][:29]) == (400, "Give a time as well as a date")


def test_a_patch_neither_ends_nor_reopens_a_mission(hall, hero):
    mission = hall.mission(hero, reward=REWARD)
    assert call(hall.gm, "patch", mission, status="completed").status_code == 409
    done(hall.gm, "post", f"{mission}complete/")
    assert [
        call(hall.gm, "patch", mission, status="open").status_code,
        call(hall.gm, "delete", mission).status_code,
    ] == [409, 409]


def test_a_past_roster_reads_the_same_after_its_player_has_gone(hall, hero, player):
    mission = hall.mission(hero)
    done(hall.gm, "post", f"{mission}complete/")
    done(player, "delete", f"{hall.route}members/{player.user.pk}/")
    hero.patch(name="Renamed")
    (place,) = results(hall.gm, f"{mission}signups/")
    assert (place["name"], place["player"], place["character"]) == ("Kestrel", "player", None)
    player.user.delete()
    assert "Kestrel" in hall.gm.get(f"/{mission}").text


def test_the_calendar_has_each_dated_mission_and_keeps_text_as_text(hall, player, visitor):
    hall.mission(name="Raid;\rEND:VEVENT, part 1", starts_at="2027-01-09T20:00:00+01:00", briefing="One\r\nTwo")
    hall.mission(name="Secret", status="draft", starts_at="2027-02-01T20:00:00Z")
    address = done(player, "get", hall.route)["calendar"]
    (event,) = Calendar.from_ical(visitor.get(address).content).walk("VEVENT")
    assert (event["summary"], event["description"]) == ("001 Raid;\nEND:VEVENT, part 1", "One\nTwo")
    assert event["dtstart"].dt == datetime(2027, 1, 9, 19, tzinfo=UTC)
    renewed = hall.add("calendar", player)["calendar"]
    assert [visitor.get(each).status_code for each in (address, renewed)] == [404, 200]
    done(hall.gm, "delete", f"{hall.route}members/{player.user.pk}/")
    assert visitor.get(renewed).status_code == 404
