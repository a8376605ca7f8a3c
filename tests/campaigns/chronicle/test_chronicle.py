import re
from datetime import UTC, datetime
from functools import partial

import time_machine

from tests.campaigns.calls import call, done
from tests.helpers import queries


def on(month, day):
    return time_machine.travel(datetime(2026, month, day, 18, tzinfo=UTC))


def titles(hall, by=None, query=""):
    return [each["title"] for each in done(by or hall.gm, "get", f"{hall.route}chronicle/{query}")["results"]]


def test_it_lays_out_what_was_played_and_what_is_planned(hall, hero, player, fellow):
    absent = hall.hero(fellow, "Wren")
    road = hall.mission(hero, absent, reward={"exp": 5}, briefing="To the **[[Mine|pit]]**.")
    hall.mission(name="Undated")
    hall.mission(hero, name="Planned", starts_at="2090-03-01T19:00:00Z")
    hall.mission(name="Drafted", status="draft", starts_at="2090-04-01T19:00:00Z")
    with on(1, 30):
        session = hall.add("sessions", mission=road.split("/")[1], attending=[hero.id])
    with on(2, 1):
        done(hall.gm, "post", f"sessions/{session['id']}/end/")
        hall.add("journal", title="It rained")
    with on(2, 2):
        done(hall.gm, "post", f"{road}complete/", attended=[hero.id])
        hall.add("journal", title="My plans", shared=False)
    assert titles(hall) == ["Drafted", "Planned", "My plans", "It rained", "Salt Road", "Game session 1"]
    assert titles(hall, player) == ["Planned", "It rained", "Salt Road", "Game session 1"]
    assert titles(hall, query=f"?see_as={player.user.pk}&type=mission") == ["Planned", "Salt Road"]
    *_, played, held = hall.list("chronicle", player)
    assert (played["status"], played["at"][:10], played["excerpt"]) == ("completed", "2026-01-30", "To the pit.")
    assert played["party"] == held["party"] == [{"character": hero.id, "name": "Kestrel"}]
    assert held["mission"]["title"] == "Salt Road"
    months = re.findall(r'<h2 class="month">(.*?)</h2>', player.get(f"{hall.page}chronicle/").text)
    assert months == ["March 2090", "February 2026", "January 2026"]


def test_a_mission_is_dated_by_its_time_or_its_end_whichever_came_first(hall, hero):
    late, early = (hall.mission(hero, starts_at=f"{year}-05-05T19:00:00Z") for year in (2020, 2090))
    with on(3, 3):
        for route in (late, early, hall.mission(name="Forgotten")):
            done(hall.gm, "post", f"{route}fail/")
    hall.mission(name="Away", status="under_way")
    assert [(each["status"], each["at"] and each["at"][:10]) for each in hall.list("chronicle")] == [
        ("under_way", None),
        ("failed", "2026-03-03"),
        ("failed", "2020-05-05"),
        ("failed", None),
    ]
    months = re.findall(r'<h2 class="month">(.*?)</h2>', hall.gm.get(f"{hall.page}chronicle/").text)
    assert months == ["Now", "March 2026", "May 2020", "Undated"]


def test_it_follows_deleting_hiding_and_voiding(hall, hero, player):
    entry, road = hall.add("journal", title="Day one")["id"], hall.mission(hero)
    done(hall.gm, "post", f"sessions/{hall.add('sessions', mission=road.split('/')[1])['id']}/end/")
    done(hall.gm, "post", f"{road}complete/")
    done(hall.gm, "delete", f"journal/{entry}/")
    done(hall.gm, "post", f"{road}void/")
    done(hall.gm, "patch", road, status="draft")
    assert [(each["title"], each["mission"]) for each in hall.list("chronicle", player)] == [("Game session 1", None)]


def test_a_long_chronicle_is_paged_in_as_many_queries_as_a_short_one(hall, hero, player):
    def add(numbers):
        for number in numbers:
            road = hall.mission(hero, name=f"Road {number}")
            session = hall.add("sessions", mission=road.split("/")[1])
            done(hall.gm, "post", f"sessions/{session['id']}/end/", journal="It rained.")
            done(hall.gm, "post", f"{road}complete/")
        return queries(partial(player.get, f"{hall.page}chronicle/"))

    assert add(range(1)) == add(range(1, 17))
    first = done(player, "get", f"{hall.route}chronicle/")
    second = player.get(first["next"]).json()
    assert (len(first["results"]), len(second["results"]), second["next"]) == (50, 1, None)
    assert len({each["id"] for each in first["results"] + second["results"]}) == 51
    assert call(player, "get", f"{hall.route}chronicle/?type=post").status_code == 400


def test_an_old_journal_entrys_link_opens_the_journal_at_its_page(hall, player):
    for number in range(21):
        hall.add("journal", title=f"Day {number}.")
    page = player.get(hall.list("chronicle", player)[-1]["link"].partition("#")[0]).text
    assert ("Day 0." in page, "Day 1." in page) == (True, False)
