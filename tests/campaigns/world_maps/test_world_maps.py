from datetime import timedelta
from functools import partial

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from campaigns.access import enter
from campaigns.models import Picture, Pin, WorldMap
from campaigns.world_maps import pages, pins
from campaigns.world_maps.demo import add_demo_map
from questhall.upkeep.pruning import prune
from tests.campaigns.calls import Hall, call, done, results
from tests.campaigns.world import picture
from tests.campaigns.world_maps.calls import Chart
from tests.campaigns.world_pages.calls import Wiki
from tests.helpers import PASSWORD, queries


def id_of(route):
    return route.split("/")[1]


def prune_after(days):
    with time_machine.travel(timezone.now() + timedelta(days=days)):
        prune()


def test_a_map_and_its_picture_are_for_gms_until_they_are_revealed(hall, player, fellow):
    chart = Chart(hall, shown_to=None)
    link = chart.upload().json()["picture"]["link"]

    def seen(client):
        statuses = [client.get(each).status_code for each in (f"/api/v1/{chart.route}", f"/{chart.route}", link)]
        return len(hall.list("maps", client)), set(statuses)

    assert (seen(hall.gm), seen(player)) == ((1, {200}), (0, {404}))
    done(hall.gm, "patch", chart.route, shown_to=[str(player.user.pk)])
    assert (seen(player), seen(fellow)) == ((1, {200}), (0, {404}))
    done(hall.gm, "delete", chart.route)
    assert seen(player) == (0, {404})


def test_a_pin_needs_its_own_audience_and_its_targets(hall, player, fellow):
    chart, lair, page = Chart(hall), Chart(hall, "Lair", "gms"), Wiki.create(hall, "Inn")
    mission = hall.mission(status="draft")
    chart.pin(label="Ford")
    secret = [chart.pin(target=each) for each in (page.id, lair.id, id_of(mission))]
    chart.pin(label="Cache", shown_to=[str(fellow.user.pk)])
    assert (chart.titles(player), chart.titles(fellow)) == (["Ford"], ["Cache", "Ford"])
    assert [pin["title"] for pin in chart.read()["pins"] if pin["hidden"]] == ["Inn", "Lair", "Salt Road"]
    assert {call(player, method, each).status_code for each in secret for method in ("get", "patch", "delete")} == {404}
    assert done(hall.gm, "get", f"{chart.route}?see_as={player.user.pk}") == chart.read(player)
    page.set(shown_to="all", title="Tavern")
    done(hall.gm, "patch", lair.route, shown_to="all")
    done(hall.gm, "patch", mission, status="open")
    assert chart.titles(player) == ["Ford", "Lair", "Salt Road", "Tavern"]


def test_a_pin_is_out_of_sight_while_its_target_is_in_the_bin_and_goes_with_it(hall, player):
    chart, page = Chart(hall), Wiki.create(hall, "Inn")
    chart.pin(label="The traitor's home", target=page.id)
    done(hall.gm, "delete", page.route)
    assert (chart.titles(), chart.titles(player)) == ([], [])
    done(hall.gm, "post", f"{page.route}unbin/")
    assert chart.titles() == ["The traitor's home"]
    done(hall.gm, "delete", page.route)
    prune_after(31)
    assert not Pin.with_binned.exists()


def test_bad_pins_are_refused_by_field(hall, outsider):
    chart, folder = Chart(hall), Wiki.create(hall, "Places", kind="folder")
    elsewhere = Wiki.create(Hall(outsider), "Inn")
    wrong = [("label", " "), ("x", 1.01), ("y", -1), ("shown_to", [str(outsider.user.pk)])]
    for field, value in (*wrong, *(("target", each) for each in (chart.id, folder.id, elsewhere.id, hall.id))):
        reply = chart.tries(**{"label": "Ford", field: value})
        assert (reply.status_code, reply.json()["field"]) == (400, field)
    assert chart.titles() == []


def test_a_map_holds_only_so_many_pins(hall, monkeypatch):
    monkeypatch.setattr(pins, "MOST_PINS", 1)
    chart = Chart(hall)
    done(hall.gm, "delete", first := chart.pin(label="Ford"))
    chart.pin(label="Mill")
    assert (chart.tries(label="Well").status_code, call(hall.gm, "post", f"{first}unbin/").status_code) == (409, 409)


def test_two_gms_changes_to_a_pin_are_merged(hall):
    chart, page = Chart(hall), Wiki.create(hall, "Inn")
    pin = chart.pin(label="Ford")
    done(hall.gm, "patch", pin, x=0.5, target=page.id)
    merged = done(hall.gm, "patch", pin, label="Mill", base_version=1)
    assert (merged["x"], merged["y"], merged["label"], merged["target"]["id"]) == (0.5, 0.75, "Mill", page.id)
    assert call(hall.gm, "patch", pin, x=0.1, base_version=1).status_code == 409
    assert done(hall.gm, "patch", pin, target=None)["target"] is None


def test_maps_and_pins_come_back_from_the_bin(hall, player):
    chart = Chart(hall)
    ford, _ = chart.pin(label="Ford"), chart.pin(label="Mill")
    for route in (ford, chart.route):
        done(hall.gm, "delete", route)
    assert [(each["type"], each["name"]) for each in hall.list("bin")] == [
        ("world_map", "The coast"),
        ("pin", "Ford, on The coast"),
    ]
    assert b"Ford, on The coast" in hall.gm.get(f"{hall.page}bin/").content
    assert call(hall.gm, "post", f"bin/{id_of(ford)}/unbin/").json()["message"] == "Bring back “The coast” first."
    done(hall.gm, "post", f"bin/{chart.id}/unbin/")
    assert chart.titles(player) == ["Mill"]
    done(hall.gm, "post", f"{ford}unbin/")
    assert (chart.titles(player), hall.list("bin")) == (["Ford", "Mill"], [])


def test_a_removed_pin_leaves_the_bin_when_its_page_goes_with_an_account(hall, player):
    diary = Wiki.create(hall, "Diary", by=player, shown_to="gms")
    done(hall.gm, "delete", Chart(hall).pin(target=diary.id))
    done(player, "post", "account/delete/", password=PASSWORD)
    assert (hall.list("bin"), Pin.with_binned.count()) == ([], 0)


def test_a_picture_is_kept_as_long_as_a_map_has_it(hall):
    chart = Chart(hall)
    chart.pin(label="Ford")
    first, second = (chart.upload().json() for _ in range(2))
    assert first["pins"] == second["pins"]
    done(hall.gm, "delete", chart.route)
    prune_after(8)
    assert [hall.gm.get(each["picture"]["link"]).status_code for each in (first, second)] == [404, 200]
    prune_after(31)
    assert (WorldMap.with_binned.count(), Picture.objects.count()) == (0, 0)


def test_a_campaign_with_maps_can_be_deleted(hall):
    chart = Chart(hall)
    chart.upload()
    chart.pin(target=Chart(hall, "Hills").id)
    enter(hall.gm.user, hall.id).campaign.delete()
    assert (Pin.with_binned.count(), Picture.objects.count()) == (0, 0)


@pytest.mark.parametrize("body", [b"", b"<svg/>", picture()[:40]])
def test_what_is_not_a_picture_is_refused_by_the_api_and_the_page(hall, body):
    chart = Chart(hall)
    assert chart.upload(body).status_code == 400
    page = hall.gm.post(f"/{chart.route}picture/", {"picture": SimpleUploadedFile("map.png", body)}, follow=True)
    assert (b"The picture wasn&#39;t changed." in page.content, chart.read()["picture"]) == (True, None)


def test_a_pin_to_a_page_shows_the_open_missions_whose_public_text_links_to_it(hall, hero, player):
    chart, mine = Chart(hall), Wiki.create(hall, "Mine", shown_to="all")
    namesake = Wiki.create(hall, "Mine", shown_to="all")
    chart.pin(target=mine.id, label="North")
    chart.pin(target=namesake.id, label="South")
    dig = hall.mission(hero, name="Dig", briefing="To the [[Mine]].", capacity=3, starts_at="2027-01-09T19:00:00Z")
    hall.mission(name="Noted", gm_notes="[[Mine]]")
    hall.mission(name="Drafted", briefing="[[Mine]]", status="draft")
    hall.mission(name="Gone", briefing="[[Mine]]", status="under_way")
    mine.set(title="Pit")
    for client in (hall.gm, player):
        [notice], none = (pin["missions"] for pin in chart.read(client)["pins"])
        shown = [notice[name] for name in ("name", "level", "starts_at", "places_left")]
        assert (shown, none) == (["Dig", 2, "2027-01-09T19:00:00Z", 2], [])
    done(hall.gm, "post", f"{dig}complete/")
    assert chart.read(player)["pins"][0]["missions"] == []


def test_a_gm_is_offered_the_open_missions_that_have_no_pin(hall, player):
    chart = Chart(hall)
    chart.pin(target=Wiki.create(hall, "Mine").id)
    hall.mission(name="Linked", briefing="[[Mine]]")
    hall.mission(name="Loose")
    hall.mission(name="Drafted", status="draft")
    elsewhere = Chart(hall, "Hills").pin(target=id_of(hall.mission(name="Pinned")))
    assert [each["title"] for each in chart.read()["unpinned"]] == ["Loose"]
    done(hall.gm, "delete", elsewhere)
    assert [each["title"] for each in chart.read()["unpinned"]] == ["Loose", "Pinned"]
    assert "unpinned" not in chart.read(player)


def test_a_mission_says_which_maps_it_is_pinned_on(hall, player):
    mission = hall.mission()
    for chart in (coast := Chart(hall), coast, Chart(hall, "Lair", "gms")):
        chart.pin(target=id_of(mission))
    address = f"{hall.route}pins/?target={id_of(mission)}"
    assert [each["title"] for each in results(hall.gm, address)] == ["Lair", "The coast"]
    [found] = results(player, address)
    page = player.get(f"/{mission}").text
    assert (found["link"] in page, "Lair" in page) == (True, False)
    assert "Room for everyone" in player.get(found["link"]).text


def test_links_reach_a_map_through_a_renaming(hall, player):
    chart = Chart(hall, shown_to="gms")
    page = Wiki.create(hall, "Inn", "![[Maps/The coast]]", shown_to="all").by(player)
    link = chart.upload().json()["picture"]["link"]
    assert (page.titles("links"), link in player.get(f"/{page.route}").text) == ([], False)
    done(hall.gm, "patch", chart.route, title="The shore", shown_to="all")
    assert (page.titles("links"), link in player.get(f"/{page.route}").text) == (["The shore"], True)


def test_search_finds_a_map_by_its_title_and_by_the_labels_that_the_reader_sees(hall, player):
    chart = Chart(hall)
    Chart(hall, "The secret coast", "gms")
    chart.pin(label="Gull Haven")
    chart.pin(label="Dragon", target=Wiki.create(hall, "Hoard").id)
    done(hall.gm, "delete", chart.pin(label="Windmill"))

    def found(client, route):
        return [
            each.get("title") or each["text"]
            for each in results(client, hall.route + route)
            if each["type"] == "world_map"
        ]

    hits = [found(player, f"search/?q={word}") for word in ("coast", "gulls", "dragon", "windmill")]
    assert hits == [["The coast"], ["The coast"], [], []]
    assert found(hall.gm, "search/?q=dragon") == ["The coast"]
    assert found(player, "link-names/?q=coast") == ["[[The coast]]"]
    assert chart.id in player.get(f"{hall.page}search/?q=gull").text


def test_a_long_list_of_targets_is_searched_by_name(hall, monkeypatch):
    monkeypatch.setattr(pages, "MOST_CHOICES", 1)
    address = f"/{Chart(hall).route}?x=0.5&y=0.5"
    for title in ("Abbey", "Château"):
        Wiki.create(hall, title)
    first, found = (hall.gm.get(address + query).text for query in ("", "&find=chat"))
    assert [words in first for words in ("Abbey", "Château", "Find it by name")] == [True, False, True]
    assert [words in found for words in ("Abbey", "Château")] == [False, True]


def test_a_maps_queries_do_not_grow_with_its_pins(hall, hero, player):
    chart = Chart(hall)

    def counts(more):
        for number in more:
            page = Wiki.create(hall, f"Place {number}", shown_to="all")
            mission = hall.mission(hero, briefing=f"[[Place {number}]]")
            for target in (page.id, id_of(mission), Chart(hall).id):
                chart.pin(target=target)
        return [queries(partial(client.get, f"/{chart.route}")) for client in (hall.gm, player)]

    assert counts(range(1)) == counts(range(1, 8))


def test_the_demos_map_has_its_picture_and_pins(hall, player):
    town = Wiki.create(hall, "Saltmere", shown_to="all")
    added = add_demo_map(enter(hall.gm.user, hall.id), {"town": town.id, "farms": id_of(hall.mission())})
    shown = done(player, "get", f"maps/{added.pk}/")
    assert [pin["title"] for pin in shown["pins"] if pin["target"]] == ["Salt Road", "Saltmere"]
    assert (shown["picture"]["width"], player.get(shown["picture"]["link"]).status_code) == (1500, 200)
