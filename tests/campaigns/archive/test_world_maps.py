from io import BytesIO

import pytest
from PIL import Image

from tests.campaigns.archive.test_world import archive_of, imported
from tests.campaigns.calls import call, done, results
from tests.campaigns.world_maps.calls import Chart
from tests.campaigns.world_pages.calls import Wiki


def only_map(route, client):
    [listed] = results(client, f"{route}maps/")
    return done(client, "get", f"maps/{listed['id']}/")


def test_maps_keep_their_pictures_pins_and_secrets(hall, player, outsider):
    chart, lair, wide = Chart(hall), Chart(hall, "Lair"), BytesIO()
    Image.new("RGB", (4000, 20)).save(wide, "PNG")
    chart.upload(wide.getvalue())
    chart.pin(target=Wiki.create(hall, "Mine", "[[The coast]]", shown_to="all").id, x=0.125)
    chart.pin(target=hall.mission(briefing="[[Mine]]").split("/")[1])
    chart.pin(target=lair.id)
    chart.pin(label="Cache", shown_to=[str(player.user.pk)])
    lair.pin(label="Hoard")
    for route in (lair.route, chart.pin(label="Removed")):
        done(hall.gm, "delete", route)
    route = imported(archive_of(hall), outsider, player)
    mine, road = (seen := only_map(route, player))["pins"]
    assert (mine["title"], mine["x"], mine["y"], mine["missions"]) == ("Mine", 0.125, 0.75, road["missions"])
    assert (seen["picture"]["width"], player.get(seen["picture"]["link"]).status_code) == (4000, 200)
    assert [each["id"] for each in done(player, "get", f"pages/{mine['target']['id']}/")["links"]] == [seen["id"]]
    [binned] = results(outsider, f"{route}bin/")
    assert [pin["title"] for pin in done(outsider, "post", f"maps/{binned['id']}/unbin/")["pins"]] == ["Hoard"]
    pins = done(outsider, "get", f"maps/{seen['id']}/")["pins"]
    assert {pin["title"]: pin["shown_to"] for pin in pins} == {
        "Cache": "gms",
        "Lair": "all",
        "Mine": "all",
        "Salt Road": "all",
    }


def test_a_map_whose_picture_was_left_out_keeps_its_pins(hall, outsider):
    chart = Chart(hall)
    chart.upload()
    chart.pin(label="Ford")
    shown = only_map(imported(archive_of(hall) | {"pictures": []}, outsider), outsider)
    assert (shown["picture"], shown["pins"][0]["title"]) == (None, "Ford")


@pytest.mark.parametrize("field", ["world_map_id", "page_id", "mission_id", "other_map_id", "x", "label"])
def test_a_pin_that_does_not_fit_its_archive_is_refused(hall, outsider, field):
    Chart(hall).pin(label="Ford")
    archive = archive_of(hall)
    archive["pins"][0][field] = {"x": 2, "label": ""}.get(field, Chart(hall, "Not in it").id)
    reply = call(outsider, "post", "campaigns/import/", **archive)
    assert (reply.status_code, reply.json()["field"][:6]) == (400, "pins.0")
