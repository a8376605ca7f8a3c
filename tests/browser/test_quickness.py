"""What makes a page feel instant, without timing it: presses show before any reply, and nothing waits or shifts."""

import re
from typing import get_args

from playwright.sync_api import expect

from questhall.http.preloads import DISPLAY_FONTS
from rules.game import Accent
from tests.browser.builder import Builder
from tests.browser.shifts import take_shifts, watch_shifts

LOOK = """(control) => {
  const { boxShadow, backgroundColor } = getComputedStyle(control);
  return boxShadow + backgroundColor;
}"""
NOT_IN_THE_HEAD = """() => {
  const named = [...document.head.querySelectorAll("link, script")].map((each) => each.href ?? each.src);
  const fetched = performance.getEntriesByType("resource").map(({ name }) => name);
  return fetched.filter((name) => /\\.(js|css|woff2)$/.test(name) && !named.includes(name));
}"""


class Held:
    """Keeps back the requests that match, until `release`."""

    def __init__(self, page, pattern):
        self.routes = []
        self.is_holding = True
        page.route(pattern, lambda route: self.routes.append(route) if self.is_holding else route.continue_())

    def release(self):
        self.is_holding = False
        for route in self.routes:
            route.continue_()


def test_each_press_on_a_sheet_shows_before_its_reply_and_until_it(page):
    builder = Builder.start(page, "systopia/kestrel")
    builder.click("Add an ability", "link")
    presses = (".option:not([aria-disabled])", "[id='tab:play']", "[aria-label='Lower SP']", ".action > .button")
    for selector in presses:
        held, control = Held(page, re.compile(r"/api/v1/(?!.*/events/)")), page.locator(selector).first
        before = control.evaluate(LOOK)
        control.dispatch_event("click")
        expect(control).to_have_attribute("data-pending", "")
        assert control.evaluate(LOOK) != before, selector
        held.release()
        builder.settle()
        expect(page.locator("[data-pending]")).to_have_count(0)


def test_a_press_before_the_modules_arrive_shows_and_is_saved(page):
    builder = Builder.start(page, "systopia/kestrel")
    held = Held(page, "**/js/sheet*.js")
    page.reload(wait_until="commit")
    lower = page.get_by_role("button", name="Lower Strength")
    lower.click()
    expect(lower).to_have_attribute("data-pending", "")
    held.release()
    expect(builder["undo-next"]).to_contain_text("Strength 26 → 25")


def test_the_head_names_all_that_a_page_needs_and_nothing_shifts_as_it_comes(gm, player):
    campaign, page = gm.host(player, "systopia"), player.page
    hero = player.bring(campaign, gm, "systopia")
    mission = gm.api("POST", f"{campaign}missions/", name="The Ford", status="open", starts_at="2040-01-08T19:00:00Z")
    gm.api("POST", f"{campaign}posts/", text=f"@{player.name} Hello")
    watch_shifts(page)
    for address in (f"/characters/{hero}/", f"/missions/{mission['id']}/", "/accounts/notifications/"):
        # The page is painted without the modules, and so without the count in the header.
        held = Held(page, "**/js/presses*.js")
        page.goto(address, wait_until="commit")
        page.wait_for_function("() => performance.getEntriesByType('paint').length")
        page.evaluate("document.fonts.ready.then(takeShifts)")
        held.release()
        expect(player["inbox-count"]).to_be_visible()
        player.settle()
        assert (take_shifts(page), page.evaluate(NOT_IN_THE_HEAD)) == ([], []), address


def test_each_face_preloads_the_font_that_it_uses(page):
    page.goto("/accounts/sign-in/")
    styles = page.request.get(page.locator("link[rel=stylesheet]").get_attribute("href")).text()
    assert '@import "' not in styles
    for accent in get_args(Accent):
        family = re.search(rf'(?s)\n\[data-accent="{accent}"\] {{.*?--display: (\w+)', styles)[1]
        assert DISPLAY_FONTS[accent] in re.search(rf"font-family: {family};.*", styles)[0]


def test_an_error_that_was_read_beside_its_form_stays_there(page):
    builder = Builder.start(page, "systopia/kestrel")
    builder.tab("Play")
    builder["pool:hp:amount"].fill("-1x")
    page.keyboard.press("Enter")
    expect(builder["pool:hp:refusal"]).to_contain_text("whole number")
    queue = """import(document.querySelector("script[src*='/saving.']").src).then(({ queue }) => queue)"""
    page.evaluate(f"{queue}.then((queue) => void (window.queue = queue))")
    page.wait_for_function("() => queue.entries.some(({ refusal }) => refusal?.seen)")
    page.goto("/characters/")
    page.evaluate(f"{queue}.then((queue) => queue.sync())")
    expect(builder["refusal"]).to_be_empty()
    page.go_back()
    expect(builder["pool:hp:refusal"]).to_contain_text("whole number")
