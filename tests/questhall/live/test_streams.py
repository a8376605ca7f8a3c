"""On two real workers, and on PostgreSQL when the tests run there."""

from itertools import count
from types import SimpleNamespace

import pytest

from tests.server import serving
from tests.wire import Wire

numbers = count()


@pytest.fixture(scope="module")
def people(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("site"), "--workers", "2") as server:
        yield [Wire.signed_up(server.url, name) for name in ("gm", "player", "fellow")]
        # Shutting down has to work with a stream open.
        gm = Wire.signed_up(server.url, "last")
        left_open = gm.stream(f"campaigns/{gm.do('POST', 'campaigns/', name='C', system='saluna')['id']}/")
    left_open.close()
    assert "Traceback" not in server.log.read_text()


@pytest.fixture
def table(people):
    gm, player, fellow = people
    campaign = gm.do("POST", "campaigns/", name="The Long Road", system="systopia")["id"]
    route = f"campaigns/{campaign}/"
    code = gm.do("POST", f"{route}invites/")["code"]
    for each in (player, fellow):
        each.do("POST", f"invites/{code}/accept/")
    hero = player.do("POST", "characters/", system="systopia", name="Kestrel", campaign=campaign)["id"]
    return SimpleNamespace(gm=gm, player=player, fellow=fellow, route=route, hero=hero, sheet=f"characters/{hero}/")


def rename(table):
    return table.player.do("PATCH", table.sheet, name=f"Name {next(numbers)}")["version"]


def test_a_change_reaches_every_stream_that_may_see_it_in_order(table):
    streams = [
        wire.stream(route) for wire in (table.gm, table.player, table.fellow) for route in (table.route, table.sheet)
    ]
    assert streams[0].reply.headers.get_content_type() == "text/event-stream"
    versions = [rename(table) for _ in range(10)]
    for stream in streams:
        assert stream.until(version=versions[-1]) == [
            {"type": "character", "id": table.hero, "version": each} for each in versions
        ]
        stream.close()


def test_a_player_hears_of_nothing_secret(table):
    gms, players = table.gm.stream(table.route), table.player.stream(table.route)
    table.gm.do("POST", f"{table.route}missions/", name="Plot", status="draft")
    table.gm.do("POST", f"{table.route}npcs/", name="Spy", kind="build")
    table.gm.do("POST", f"{table.route}rolls/", roll="d6", gm_only=True)
    table.gm.do("POST", f"{table.route}encounters/")
    rename(table)
    assert {each["type"] for each in gms.until(id=table.hero)} == {"mission", "character", "npc", "roll", "encounter"}
    assert len(players.until(id=table.hero)) == 1


@pytest.mark.parametrize("route", ["route", "sheet"])
def test_a_stream_that_reconnects_catches_up(table, route):
    stream = table.fellow.stream(getattr(table, route))
    stream.until(version=rename(table))
    stream.close()
    missed = [rename(table) for _ in range(3)]
    table.gm.do("POST", f"{table.route}missions/", name="Plot", status="draft")
    resumed = table.fellow.stream(getattr(table, route), stream.last_id)
    last = rename(table)
    assert [each["version"] for each in resumed.until(version=last)] == [*missed, last]


def test_a_removed_members_streams_end(table):
    streams = [table.fellow.stream(route) for route in (table.route, table.sheet)]
    member = next(
        each["id"] for each in table.gm.do("GET", f"{table.route}members/")["results"] if each["name"] == "fellow"
    )
    table.gm.do("DELETE", f"{table.route}members/{member}/")
    rename(table)
    assert [event for stream in streams for event in stream if event["type"] == "character"] == []
    assert [table.fellow.stream(route).reply.status for route in (table.route, table.sheet)] == [404, 404]


def test_the_gms_stream_of_a_character_ends_when_it_leaves(table):
    stream = table.gm.stream(table.sheet)
    left = table.player.do("PATCH", table.sheet, campaign=None)["version"]
    rename(table)
    assert [event for event in stream if event["version"] > left] == []


def test_a_bad_event_id_or_no_sign_in_is_refused_as_json(table):
    assert table.gm.call("GET", f"{table.route}events/", {"Last-Event-ID": "soon"})[1]["field"] == "since"
    assert Wire(table.gm.url).call("GET", f"{table.route}events/", {"Accept": "text/event-stream"})[0] == 401
