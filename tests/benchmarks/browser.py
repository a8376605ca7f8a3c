"""A slow phone on a slow link: how soon a press shows, how soon a first sheet takes an edit, and what shifts."""

import statistics
import time
from base64 import b64decode
from io import BytesIO

from PIL import Image, ImageChops
from playwright.sync_api import sync_playwright

from rules.registry import games
from tests.benchmarks.rig import show, site
from tests.browser.builder import Builder, settle
from tests.browser.chromium import find_chromium
from tests.browser.people import Person
from tests.browser.shifts import take_shifts, watch_shifts

SLOWDOWN, LATENCY, RUNS = 4, 150, 3
# A service worker's requests would escape the latency.
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "service_workers": "block"}
OGRE = {"hp": 5000, "initiative": 0, "attacks": {"bite": {"name": "Bite", "damage": 1}}}
# Neither the browser's own flash under a finger nor a blinking caret may pass for the page's answer.
NOTE_PRESSES = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("html { -webkit-tap-highlight-color: transparent; caret-color: transparent; }");
  document.adoptedStyleSheets = [sheet];
  addEventListener("pointerdown", ({ timeStamp }) => (sessionStorage.pressedAt = performance.timeOrigin + timeStamp));
}"""
# Changes the sheet's status in the first frame that has its button, and notes when it is drawn with that saved.
EDIT_AT_ONCE = """window.edited = new Promise(function look(done, fail) {
  const button = document.getElementById("set-status");
  if (!button) return requestAnimationFrame(() => look(done, fail));
  const { dataset } = document.getElementById("sheet"), { version } = dataset;
  addEventListener("redrawn", () => dataset.version !== version && done(performance.now()));
  button.click();
  setTimeout(fail, 60_000, "The edit was lost.");
})"""


class Phone:
    def __init__(self, browser, url, cookies=()):
        context = browser.new_context(base_url=url, **PHONE)
        context.add_cookies(cookies)
        self.page, self.frames = context.new_page(), []
        self.devtools = context.new_cdp_session(self.page)
        self.devtools.on("Page.screencastFrame", self._keep_frame)
        self.page.add_init_script(NOTE_PRESSES)
        watch_shifts(self.page)

    def slow_down(self):
        link = {"offline": False, "latency": LATENCY, "downloadThroughput": -1, "uploadThroughput": -1}
        self.devtools.send("Network.enable")
        self.devtools.send("Network.emulateNetworkConditions", link)
        self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        return self

    def _keep_frame(self, frame):
        self.frames.append((1000 * frame["metadata"]["timestamp"], frame["data"]))
        self.devtools.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    def rest(self):
        self.page.wait_for_load_state()
        settle(self.page)
        # Whatever comes after loading has time to, such as the count in the header.
        self.page.wait_for_timeout(3 * LATENCY)

    def open(self, address):
        self.page.goto(address)
        self.rest()
        return take_shifts(self.page)

    def press(self, selector):
        """Gives the ms from the finger's touch to the first frame that differs, and the shifts that follow."""
        control = self.page.locator(selector).first
        control.evaluate("control => control.scrollIntoView({ block: 'center' })")
        self.frames.clear()
        self.devtools.send("Page.startScreencast", {"format": "jpeg", "maxWidth": 195, "maxHeight": 400})
        while not self.frames:
            self.page.wait_for_timeout(20)
        take_shifts(self.page)
        control.tap()
        self.rest()
        self.devtools.send("Page.stopScreencast")
        pressed = float(self.page.evaluate("sessionStorage.pressedAt"))
        before = [frame for at, frame in self.frames if at <= pressed][-1]
        shown = next(at for at, frame in self.frames if at > pressed and differ(before, frame))
        return shown - pressed, take_shifts(self.page)


def differ(*frames):
    one, other = (Image.open(BytesIO(b64decode(frame))).convert("L") for frame in frames)
    return ImageChops.difference(one, other).getextrema()[1] > 8


def show_shifts(label, shifts):
    show(label, 1000.0 * sum(score for score, _ in shifts), "‰", 0)
    for _, moved in shifts:
        print("     ", "; ".join(map(str, moved)))


def first_sheets(browser, url):
    for key, game in games().items():
        maker = browser.new_page(base_url=url)
        Builder.start(maker, f"{key}/{next(iter(game.samples))}")
        address, cookies = maker.url, maker.context.cookies()
        maker.close()
        phone = Phone(browser, url, cookies).slow_down()
        phone.page.add_init_script(EDIT_AT_ONCE)
        phone.page.goto(address, wait_until="commit")
        show(
            f"{game.name}: from an empty cache to a first edit, saved", round(phone.page.evaluate("edited")), "ms", 2000
        )
        phone.page.context.close()


def set_table(gm, player):
    """Gives the addresses of the pages that a player uses most, by name."""
    campaign = gm.host(player, "systopia")
    sample = games()["systopia"].samples["kestrel"].document()
    draft = player.api("POST", "characters/", system="systopia", **sample)["id"]
    hero = player.bring(campaign, gm, "systopia", **sample)
    mission = gm.api("POST", f"{campaign}missions/", name="The Ford", status="open")["id"]
    page = gm.api("POST", f"{campaign}pages/", title="The Ford", text="Deep in spring.", shown_to="all")["id"]
    fight = f"encounters/{gm.api('POST', f'{campaign}encounters/')['id']}/"
    gm.api("POST", f"{fight}combatants/", npc=gm.api("POST", f"{campaign}npcs/", name="Ogre", block=OGRE)["id"])
    gm.api("POST", f"{fight}start/")
    gm.api("POST", f"missions/{mission}/posts/", text=f"Are you coming, @{player.name}?")
    return {
        "Needs you": "/",
        "Characters": "/characters/",
        "A sheet": f"/characters/{draft}/",
        "Its Play tab": f"/characters/{draft}/?tab=play",
        "A party": f"/{campaign}",
        "A mission": f"/missions/{mission}/",
        "A thread": f"/{campaign}threads/{mission}/",
        "A page of the world": f"/pages/{page}/",
        "A fight": f"/{fight}",
    }, hero


def presses(phone, pages):
    page = phone.page

    def time_press(label, selector, prepare=lambda: None, stays_still=False):
        times, shifts = [], []
        for _ in range(RUNS):
            prepare()
            taken, moved = phone.press(selector)
            times.append(taken)
            shifts += moved
        show(f"{label} shows in", round(statistics.median(times)), "ms", 100)
        if stays_still:
            show_shifts("  and shifts", shifts)

    def open_list():
        page.get_by_role("link", name="Add an ability").tap()
        settle(page)

    def next_round():
        for name, role in (("Next round", "button"), ("Dismiss", "link")):
            page.get_by_role(role, name=name).first.tap()
            settle(page)

    phone.open(pages["A sheet"])
    time_press("A stepper", "[aria-label='Lower Strength']", stays_still=True)
    time_press("A tab", "#tab-bar a:not([aria-current])")
    phone.open(pages["A sheet"])
    time_press("A pick", ".option:not([aria-disabled])", open_list)
    phone.open(pages["Its Play tab"])
    time_press("A pool", "[aria-label='Lower SP']", stays_still=True)
    time_press("A roll", ".action > .button:not([aria-disabled])", next_round, stays_still=True)
    phone.open(pages["A thread"])
    time_press("A post", ".composer .primary", lambda: page.get_by_label("Write a post").fill("On my way."))
    time_press("A link to another page", ".nav-group:not(.here) .group-name")
    phone.open(pages["A fight"])
    time_press("A step in a fight", "button.spot")


def live_updates(phone, pages, gm, hero):
    fight, mission = pages["A fight"][1:], pages["A mission"][1:]
    changes = {
        "A party": lambda: gm.api("POST", f"{fight}combatants/{hero}/damage/", amount=7),
        "A thread": lambda: gm.api("POST", f"{mission}posts/", text="The river is rising."),
        "A fight": lambda: gm.api("POST", f"{fight}combatants/{hero}/damage/", amount=7),
    }
    for name, change in changes.items():
        phone.open(pages[name])
        phone.page.evaluate("() => { window.redrawn = new Promise((done) => addEventListener('redrawn', done)) }")
        change()
        phone.page.evaluate("redrawn.then(() => {})")
        show_shifts(f"{name} shifts, at someone else's change", take_shifts(phone.page))


def main():
    print(f"Chromium at 390 px, with {SLOWDOWN} × CPU slowdown and {LATENCY} ms of latency")
    started = time.monotonic()
    with site() as running, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=["--disable-gpu"])
        first_sheets(browser, running.url)
        gm, player = (Person(browser.new_page(base_url=running.url), name).sign_up() for name in ("gm", "player"))
        pages, hero = set_table(gm, player)
        for person in (gm, player):
            person.page.goto("about:blank")
        visitor = Phone(browser, running.url).slow_down()
        show_shifts("The front page shifts, with an empty cache", visitor.open("/"))
        visitor.page.context.close()
        phone = Phone(browser, running.url, player.page.context.cookies()).slow_down()
        for name, address in pages.items():
            phone.devtools.send("Network.clearBrowserCache")
            show_shifts(f"{name} shifts, with an empty cache", phone.open(address))
        live_updates(phone, pages, gm, hero)
        presses(phone, pages)
    print(f"  This took {time.monotonic() - started:.0f} s.")
