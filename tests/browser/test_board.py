import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import accessibility_faults
from tests.browser.people import Person
from tests.campaigns.arena import JAB, OGRE
from tests.rules.systopia.duels import move

# A wall down column M, with a door on the left of M6.
WALLED = {
    "width": 18,
    "height": 12,
    "cells": {f"12,{y}": "wall" for y in range(12) if y != 5},
    "doors": {"d": {"ends": [[12, 5], [12, 6]]}},
}


def point(person, x, y):
    box = person["board:surface"].bounding_box()
    size = box["width"] / int(person["board"].get_attribute("data-width"))
    return box["x"] + (x + 0.5) * size, box["y"] + (y + 0.5) * size


def tap(person, x, y, times=1):
    person.page.mouse.click(*point(person, x, y), click_count=times)
    person.settle()


def drag(person, start, *squares):
    mouse = person.page.mouse
    mouse.move(*point(person, *start))
    mouse.down()
    for square in squares:
        mouse.move(*point(person, *square))
    mouse.up()
    person.settle()


def keys(person, *names):
    for name in names:
        person.page.keyboard.press(name)
    person.settle()


class Fight:
    """It is Wren's turn, at I6, with 4 TP. She moves 3 squares for each, and her Jab takes 2. The Ogre is at L8."""

    def __init__(self, gm, player, build=JAB):
        self.gm, campaign = gm, gm.host(player, "systopia")
        wren = player.bring(campaign, gm, "systopia", build=build)
        ogre = gm.api("POST", f"{campaign}npcs/", name="Ogre", block=OGRE, revealed=True)["id"]
        self.route = f"encounters/{gm.api('POST', f'{campaign}encounters/', board=WALLED)['id']}/"
        gm.api("PATCH", f"{self.route}combatants/{wren}/", at=[8, 5])
        gm.api("POST", f"{self.route}combatants/", npc=ogre, at=[11, 7])
        if (turn := gm.api("POST", f"{self.route}start/")["turn"]) != wren:
            gm.api("POST", f"{self.route}combatants/{turn}/end-turn/")
        player.page.goto(f"/{self.route}")
        player.settle()

    def read(self):
        return self.gm.api("GET", self.route)

    def wren(self):
        wren = next(each for each in self.read()["combatants"] if each["name"] == "Wren")
        return wren["at"], wren["pools"]["tp"]["current"]


@pytest.fixture
def fight(gm, player):
    return Fight(gm, player)


def test_a_player_walks_opens_a_door_and_attacks_by_tapping(fight, player):
    tap(player, 10, 5)
    assert fight.wren() == ([8, 5], 4)
    tap(player, 8, 5, times=2)
    expect(player["board:costs"].get_by_text("1 TP")).to_be_visible()
    tap(player, 11, 5, times=2)
    assert fight.wren() == ([11, 5], 3)
    tap(player, 11.5, 5)
    assert fight.read()["board"]["doors"]["d"]["open"]
    tap(player, 11, 7)
    expect(player["against"]).to_contain_text("65% to hit")
    expect(player["board"]).to_be_in_viewport(ratio=0.99)
    player.press("Move and attack: Jab")
    expect(player["latest"]).to_contain_text("Jab at Ogre")
    assert fight.wren() == ([11, 6], 0)


def test_the_board_is_played_by_keyboard_and_from_the_list(fight, player):
    player["board:viewport"].focus()
    keys(player, "Enter", "ArrowUp", "ArrowUp")
    expect(player["announcer"]).to_have_text("I4: move here for 1 TP")
    keys(player, "Enter")
    assert fight.wren() == ([8, 3], 3)
    keys(player, *["ArrowRight"] * 4)
    expect(player["announcer"]).to_have_text("M4: wall")
    keys(player, "ArrowLeft", *["ArrowDown"] * 4)
    expect(player["announcer"]).to_have_text("L8: Ogre, foes, 100 of 100 HP, 4 squares away, in sight")
    keys(player, "Enter")
    expect(player["against"]).to_be_focused()
    assert accessibility_faults(player.page) == []
    keys(player, "Escape")
    expect(player["board:viewport"]).to_be_focused()

    player.page.get_by_text("Move by a square's name").click()
    player.fill("Move to", "Z99")
    player.press("Move")
    assert player["move-by-name:square"].evaluate("field => field.validationMessage") == "Name a square from A1 to R12."
    player.fill("Move to", "l6")
    player.press("Move")
    player.press("Open the door at L6–M6")
    player.press("Aim at Ogre, 2 squares away, in sight", "link")
    assert (fight.wren(), fight.read()["board"]["doors"]["d"]["open"]) == (([11, 5], 2), True)


def test_an_area_is_aimed_and_a_jump_is_placed_by_tapping(gm, player):
    fight = Fight(gm, player, {"attacks": {"a": move("ranged", "area-effect", name="Blast")}})
    tap(player, 11, 7)
    player.press("Aim Blast", "link")
    expect(player["caught"]).to_have_text("It catches Ogre.")
    player.page.mouse.move(*point(player, 10, 8))
    expect(player["board:caption"]).to_have_text("K9: in the area")
    tap(player, 11, 7)
    expect(player["board:area"]).to_have_count(0)
    player.press("Moving", "link")
    tap(player, 7, 4)
    expect(player["act:numbers.to"]).to_have_value("H5")
    player["act:submit"].click()
    expect(player["latest"]).to_contain_text("Jump")
    assert fight.wren()[1] == 3


def test_a_move_made_with_no_connection_waits_and_is_made_once(fight, player):
    player.page.context.set_offline(True)
    for _ in range(2):
        player.page.mouse.click(*point(player, 8, 5))
        player.page.mouse.click(*point(player, 6, 5))
    expect(player["save-state"]).to_contain_text("Offline")
    player.page.context.set_offline(False)
    expect(player["order"]).to_contain_text("at G6")
    player.settle()
    assert fight.wren() == ([6, 5], 3)
    expect(player.page.locator(".awaited, #refusal > *")).to_have_count(0)


def test_pan_and_zoom_outlast_a_redraw_and_a_ping_reaches_the_shared_screen(fight, gm, player):
    gm.page.goto(f"/{fight.route}screen/")
    first = point(player, 0, 0)
    player.press("Zoom in")
    drag(player, (7, 4), (9, 5))
    moved = point(player, 0, 0)
    ogre = next(each["id"] for each in fight.read()["combatants"] if each["name"] == "Ogre")
    gm.api("POST", f"{fight.route}combatants/{ogre}/damage/", amount=7)
    for person in (gm, player):
        expect(person["order"]).to_contain_text("93 / 100")
    assert first != moved == pytest.approx(point(player, 0, 0), abs=1)
    player.press("Ping")
    player.page.mouse.click(*point(player, 7, 4))
    expect(gm.page.locator(".ping").first).to_have_attribute("cx", "7.5")
    expect(player["announcer"]).to_have_text("Ping at H5")
    assert accessibility_faults(gm.page) == []


@pytest.mark.parametrize(("motion", "is_animated"), [("no-preference", True), ("reduce", False)])
def test_a_move_is_animated_unless_motion_is_reduced(gm, new_page, motion, is_animated):
    player = Person(new_page(reduced_motion=motion), "player").sign_up()
    fight = Fight(gm, player)
    player.page.evaluate("() => { window.walks = 0; SVGGElement.prototype.animate = () => walks++; }")
    drag(player, (8, 5), (6, 3))
    assert (fight.wren(), player.page.evaluate("walks > 0")) == (([6, 3], 3), is_animated)


def test_a_gm_prepares_a_board(gm, player):
    campaign = gm.host(player, "systopia")
    gm.api("POST", f"{campaign}npcs/", name="Ogre", block=OGRE)
    gm.page.goto(f"/{campaign}encounters/")
    gm.press("Prepare it")
    expect(gm["board"]).to_be_visible()
    gm.settle()
    route = gm.page.url.split("/", 3)[3]
    gm.press("Wall")
    drag(gm, (2, 1), (5, 1), (5, 3))
    assert len(gm.api("GET", f"{route}steps/")["results"]) == 1
    gm.press("Erase")
    drag(gm, (3, 1), (4, 1))
    gm.press("Pit")
    tap(gm, 9, 9)
    gm.press("Door")
    tap(gm, 3, 0.7)
    gm.press("NPC")
    tap(gm, 10, 2)
    gm.press("Play")
    drag(gm, (10, 2), (12, 4))
    gm.press("Ogre", "link")
    gm.fill("Team", "Raiders")
    gm.page.get_by_text("Size, fog and diagonals").click()
    gm.fill("Columns", 14)
    gm.press("Resize")
    gm.page.get_by_label("Fog", exact=True).select_option("by_hand")
    gm.press("Reveal")
    drag(gm, (0, 0), (2, 1))
    gm.press("Fog")
    tap(gm, 1, 1)

    shown = gm.api("GET", route)
    board, (ogre,) = shown["board"], shown["combatants"]
    assert board["cells"] == dict.fromkeys(("2,1", "5,1", "5,2", "5,3"), "wall") | {"9,9": "pit"}
    assert [door["ends"] for door in board["doors"].values()] == [[[3, 1], [4, 1]]]
    assert board["revealed"] == {"0": "111".ljust(14, "0"), "1": "101".ljust(14, "0")}
    assert (ogre["at"], ogre["team"]) == ([12, 4], "Raiders")
    gm.page.get_by_text("How the board works").click()
    assert accessibility_faults(gm.page) == []
    gm.press("Go to the line")
    expect(gm.page.get_by_role("list", name="Positions")).to_be_visible()
    gm.press("Fight on a board")
    expect(gm.page.locator(".piece")).to_be_in_viewport()
