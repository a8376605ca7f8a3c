import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import accessibility_faults, scans
from tests.browser.people import Person
from tests.campaigns.world import picture


@pytest.fixture
def campaign(gm, player):
    return gm.host(player, "saluna")


@pytest.fixture
def chart(gm, campaign):
    return f"maps/{gm.api('POST', f'{campaign}maps/', title='The coast', shown_to='all')['id']}/"


def spot(person, x, y):
    person["board:viewport"].scroll_into_view_if_needed()
    box = person["board:surface"].bounding_box()
    return box["x"] + x * box["width"], box["y"] + y * box["height"]


def tap(person, x, y):
    person.page.mouse.click(*spot(person, x, y))
    person.settle()


def places(gm, chart):
    return [(pin["title"], round(pin["x"], 2), round(pin["y"], 2)) for pin in gm.api("GET", chart)["pins"]]


@scans("world-maps", "world-map")
def test_a_gm_pins_a_mission_and_a_player_signs_up_from_the_map(gm, player, campaign):
    player.bring(campaign, gm, "saluna")
    gm.api("POST", f"{campaign}missions/", name="Salt Road", capacity=2, level=3)
    gm.page.goto(f"/{campaign}maps/")
    gm.fill("A new map", "The coast")
    gm.press("Add it")
    gm["map:file"].set_input_files({"name": "map.png", "mimeType": "image/png", "buffer": picture()})
    gm.sees("Replace the picture")
    gm.press("Reveal to all: the map")
    player.page.goto(f"/{campaign}maps/")
    assert accessibility_faults(player.page) == []
    player.press("The coast", "link")
    gm.press("Place Salt Road", "link")
    gm.page.mouse.dblclick(*spot(gm, 0.3, 0.6))
    gm.settle()
    assert places(gm, gm.page.url.split("/", 3)[3].partition("?")[0]) == [("Salt Road", 0.3, 0.6)]
    player.press("Salt Road, 1 open mission", "link")
    player.sees("2 places left")
    player.press("Sign up Wren")
    gm.sees("1 place left")
    for person in (gm, player):
        assert accessibility_faults(person.page) == []
    player.page.goto(f"/{campaign}chronicle/")
    player.sees("1 open mission with no time yet")


def test_a_pin_is_dropped_dragged_removed_and_brought_back(gm, chart):
    gm.page.goto(f"/{chart}")
    tap(gm, 0.2, 0.2)
    gm.press("Pin it")
    gm.sees("Give the pin a label")
    gm.fill("Label", "Ford")
    assert accessibility_faults(gm.page) == []
    tap(gm, 0.4, 0.4)
    gm.press("Pin it")
    assert places(gm, chart) == [("Ford", 0.4, 0.4)]
    gm.page.context.set_offline(True)
    gm.page.mouse.move(*spot(gm, 0.4, 0.4))
    gm.page.mouse.down()
    gm.page.mouse.move(*spot(gm, 0.7, 0.5), steps=3)
    gm.page.mouse.up()
    gm.sees("Offline")
    gm.page.context.set_offline(False)
    gm.settle()
    assert places(gm, chart) == [("Ford", 0.7, 0.5)]
    gm.press("Move it", "link")
    tap(gm, 0.1, 0.9)
    gm.press("Remove the pin")
    assert places(gm, chart) == []
    gm.press("Undo")
    assert places(gm, chart) == [("Ford", 0.1, 0.9)]
    gm.press("Delete the map")
    gm.press("Undo")
    expect(gm["pins"]).to_contain_text("Ford")


def test_a_pin_is_placed_moved_and_removed_by_keyboard_and_keeps_its_size(gm, chart):
    def keys(*pressed):
        for key in pressed:
            gm.page.keyboard.press(key)
        gm.settle()

    gm.page.goto(f"/{chart}")
    gm["board:viewport"].focus()
    keys("ArrowLeft", "ArrowLeft", "Enter")
    gm.fill("Label", "Ford")
    gm.press("Pin it")
    [(_, x, y)] = places(gm, chart)
    assert (x < 0.47, y) == (True, 0.5)
    keys("Escape")
    reach, width = gm.page.locator(".pin .reach"), gm["board:surface"].bounding_box()["width"]
    size = reach.bounding_box()["width"]
    keys("+", "+", "ArrowDown", "ArrowDown", "Shift+Tab")
    assert gm["board:surface"].bounding_box()["width"] > 1.7 * width
    assert places(gm, chart)[0][2] > 0.53
    keys("Tab")
    assert reach.bounding_box()["width"] == pytest.approx(size, abs=1)
    keys("Delete")
    assert places(gm, chart) == []
    expect(gm["undo:submit"]).to_be_focused()


def test_a_thumb_pans_over_a_pin_and_drags_it_once_it_is_open(new_page, player):
    gm = Person(new_page(390, has_touch=True), "gm").sign_up()
    campaign = gm.host(player, "saluna")
    chart = f"maps/{gm.api('POST', f'{campaign}maps/', title='The coast', shown_to='all')['id']}/"
    gm.api("POST", f"{chart}pins/", x=0.5, y=0.5, label="Ford")
    inn = gm.api("POST", f"{campaign}pages/", title="Inn")["id"]
    gm.page.goto(f"/{chart}")
    screen = gm.page.context.new_cdp_session(gm.page)

    def swipe():
        for kind, across in (("touchStart", 0.5), ("touchMove", 0.4), ("touchMove", 0.25)):
            x, y = spot(gm, across, 0.5)
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        gm.settle()

    swipe()
    assert places(gm, chart) == [("Ford", 0.5, 0.5)]
    gm.press("Ford", "link")
    swipe()
    assert places(gm, chart) == [("Ford", 0.25, 0.5)]
    gm.page.get_by_text("Change the pin").click()
    gm.page.get_by_label("It leads to").select_option(inn)
    gm.sees("Players don't see this pin")
    gm.press("See")
    gm.sees("Nothing is marked on this map yet")


@scans("chronicle")
def test_the_chronicle_is_in_the_readers_own_months(gm, player, campaign):
    gm.api("POST", f"{campaign}missions/", name="Salt Road", starts_at="2091-03-01T01:00:00Z")
    gm.api("POST", f"{campaign}journal/", title="Day one", text="It rained.")
    gm.api("POST", f"{campaign}sessions/")
    player.page.goto(f"/{campaign}chronicle/")
    expect(player.page.locator(".month").first).to_have_text("February 2091")
    assert accessibility_faults(player.page) == []
    player.press("Journal", "link")
    expect(player["lines"].get_by_role("link")).to_have_text(["Day one"])
