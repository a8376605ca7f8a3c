"""Every kind of control that does something, tapped twice on a phone, does it once."""

import time
from itertools import cycle

import pytest
from playwright.sync_api import expect

from tests.browser.builder import Builder
from tests.browser.people import Person

GAPS = (100, 250, 400, 600)


@pytest.fixture
def phone(new_page):
    return Person(new_page(390, has_touch=True), "player").sign_up()


@pytest.fixture
def double_tap(phone):
    """Taps the same spot, whatever is there by the second time, with each of the gaps in turn."""
    page, gaps = phone.page, cycle(GAPS)
    browser = page.context.new_cdp_session(page)

    def tap_twice(control):
        control.evaluate("control => control.scrollIntoView({block: 'center'})")
        box, gap, start = control.bounding_box(), next(gaps), time.time()
        finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for delay in (0, gap):
            page.wait_for_timeout(delay)
            # The taps carry their own times, so a busy machine can't stretch the gap.
            for kind, points in (("touchStart", [finger]), ("touchEnd", [])):
                touch = {"type": kind, "touchPoints": points, "timestamp": start + delay / 1000}
                browser.send("Input.dispatchTouchEvent", touch)
        phone.settle()

    return tap_twice


def button(person, name):
    return person.page.get_by_role("button", name=name, exact=True).first


def test_on_a_sheet(phone, double_tap):
    sheet = Builder.start(phone.page, "systopia/kestrel")
    route, page = sheet.api_url.removeprefix("/api/v1/"), phone.page
    phone.api("POST", f"{route}ledger/", amount=100_000, reason="Pay")
    address = page.url

    def makes_one_version(view, control):
        page.goto(address + view)
        version = sheet.stored()["version"]
        double_tap(control)
        assert sheet.stored()["version"] == version + 1, view

    makes_one_version("", page.locator("[id^='build.abilities.'][id$=':remove']").first)
    makes_one_version("?pick=abilities", page.locator(".option:not([aria-disabled])").first)
    makes_one_version("", sheet["undo:submit"])
    makes_one_version("?tab=gear&part=shop", button(phone, "Buy Energy Drink"))
    phone.api("PATCH", route, gear={"stack": {"item": "energy-drink", "quantity": 5}})
    makes_one_version("?tab=gear&open=stack", sheet["gear.stack:sell:submit"])
    makes_one_version("?tab=play", button(phone, "Next round"))
    makes_one_version("", sheet["set-status"])

    page.goto(address + "?tab=play")
    hp = sheet.stored()["sheet"]["pools"]["hp"]["current"]
    sheet["pool:hp:amount"].fill("12")
    double_tap(button(phone, "Lower HP"))
    expect(sheet["pool:hp:now"]).to_have_text(str(hp - 12))
    double_tap(button(phone, "Lower HP"))
    expect(sheet["pool:hp:now"]).to_have_text(str(hp - 14))

    double_tap(button(phone, "Duplicate"))
    expect(page).not_to_have_url(f"{address}?tab=play")
    assert len(phone.api("GET", "characters/")["results"]) == 2


def test_paying_for_a_project(phone, double_tap):
    sheet = Builder.start(phone.page, "soluna")
    phone.api("POST", f"{sheet.api_url.removeprefix('/api/v1/')}ledger/", amount=100_000, reason="Pay")
    phone.page.goto(f"{phone.page.url}?tab=workshop")
    double_tap(sheet["start-project:submit"])
    assert len(sheet.stored()["play"]["projects"]) == 1


def test_in_a_fight(phone, player, double_tap):
    gm, campaign = phone, phone.host(player, "systopia")
    hero = player.bring(campaign, gm, "systopia")
    route = f"encounters/{gm.api('POST', f'{campaign}encounters/')['id']}/"
    ogre = gm.api("POST", f"{campaign}npcs/", name="Ogre", block={"attacks": {"a": {}}})["id"]
    gm.api("POST", f"{route}combatants/", npc=ogre)
    gm.api("POST", f"{route}start/")
    gm.page.goto(f"/{route}?open={hero}")

    def steps():
        return len([step for step in gm.api("GET", f"{route}steps/")["results"] if not step.get("undone")])

    def takes_steps(count, control):
        before = steps()
        double_tap(control)
        assert steps() == before + count

    gm["damage:amount"].fill("3")
    takes_steps(1, button(gm, "Deal it"))
    for _ in GAPS:
        takes_steps(1, button(gm, "End turn"))
    takes_steps(-1, gm["undo:submit"])
    foe = next(each["id"] for each in gm.api("GET", route)["combatants"] if each["id"] != hero)
    gm.api("PATCH", f"{route}combatants/{hero}/", auto_defend=True)
    gm.page.goto(f"/{route}?as={foe}")
    gm["act:more"].locator("summary").click()
    gm.page.get_by_label("Ignore reach and the turn's acts").check()
    takes_steps(1, gm[f"target:{hero}"])


def test_a_second_tap_long_after_the_first_waits_for_its_answer(phone):
    sheet, held = Builder.start(phone.page, "systopia/kestrel"), []
    sheet.tab("Play")
    phone.page.route("**/actions/*", lambda route: held.append(route))
    for _ in range(2):
        button(phone, "Next round").click()
        phone.page.mouse.move(0, 0)
    phone.page.unroute("**/actions/*")
    sheet.settle()
    assert sheet.stored()["play"]["round"] == 2
