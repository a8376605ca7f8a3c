"""The installable app, with its service worker allowed, against a server that really stops."""

import re

import pytest
from playwright.sync_api import expect

from rules.registry import games
from tests.browser.accessibility import accessibility_faults
from tests.browser.builder import Builder, settle
from tests.browser.outages import Site
from tests.browser.people import Person
from tests.helpers import PASSWORD
from tests.server import ROOT, fresh_database

NOTES = "build.story.notes"
# Every address in every cache.
KEPT = """async () => {
  const lists = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
  return lists.flat().map(({ url }) => url.slice(location.origin.length));
}"""
QUEUES = "async () => (await indexedDB.databases()).map(({ name }) => name)"


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    with fresh_database() as database:
        site = Site(tmp_path_factory.mktemp("app"), database)
        yield site
        site.stop()


@pytest.fixture
def server(site):
    site.start()
    return site


@pytest.fixture
def phone(new_page):
    return Person(new_page(390, service_workers="allow"), "player").sign_up()


def until(page, script, condition):
    for _ in range(300):
        if condition(found := page.evaluate(script)):
            return found
        page.wait_for_timeout(100)
    raise AssertionError(found)


def wait_until_kept(page, *addresses):
    return until(page, KEPT, lambda kept: set(addresses) <= set(kept))


def make(person, name="Kestrel", system="systopia"):
    """Makes a character without opening it, and gives its page's address."""
    document = next(iter(games()[system].samples.values())).document() | {"name": name}
    return f"/characters/{person.api('POST', 'characters/', system=system, **document)['id']}/"


def kept_sheet(person):
    address = make(person)
    person.page.goto("/characters/")
    wait_until_kept(person.page, address)
    return address


def tab(page, name):
    page.get_by_role("navigation", name="Sheet").get_by_role("link", name=name).click()
    expect(page.locator("nav[aria-label=Sheet] [aria-current]")).to_have_text(name)


def change_hp(person, amount):
    person["pool:hp:amount"].fill(amount)
    person["pool:hp:amount"].press("Enter")
    expect(person["pool:hp:amount"]).to_have_value("")


def signal_returns(site, page):
    site.start()
    page.evaluate("dispatchEvent(new Event('online'))")


def sign_in(page, name):
    page.goto("/accounts/sign-in/")
    page.locator("[name=username]").fill(name)
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.locator("#inbox-count")).to_be_attached()
    page.wait_for_url("/")


def test_chromium_reads_the_manifest_and_finds_no_fault(new_page):
    page = new_page(service_workers="allow")
    page.goto("/")
    session = page.context.new_cdp_session(page)
    manifest = session.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["display"]) == ([], "kStandalone")
    assert page.evaluate("navigator.serviceWorker.ready.then(({ scope }) => scope)") == page.url


def test_unopened_sheets_and_opened_rules_open_with_the_server_stopped(site, phone, gm):
    page, campaign = phone.page, gm.host(phone, "saluna")
    theirs = f"/characters/{gm.bring(campaign, gm, 'saluna', name='Not mine')}/"
    sheets = {name: make(phone, name, key) for name, key in (("Kestrel", "systopia"), ("Wren", "saluna"))}
    for address in (f"/{campaign}", theirs, "/games/systopia/abilities/"):
        page.goto(address)
    kept = wait_until_kept(page, "/games/systopia/abilities/", *sheets.values())
    assert not [address for address in kept if "campaigns" in address or theirs in address]
    site.stop()
    # Nothing may come from the browser's own cache.
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    failed = []
    page.on("requestfailed", lambda request: "/static/" in request.url and failed.append(request.url))

    for name in sheets:
        page.goto("/")
        page.get_by_role("link", name=name, exact=True).click()
        expect(phone["kept"]).to_contain_text("Offline copy, as of")
        for label in page.get_by_role("navigation", name="Sheet").get_by_role("link").all_inner_texts():
            tab(page, label)
        expect(phone["name"]).to_be_disabled()
    page.get_by_role("link", name="History").click()
    expect(phone["refusal"]).to_contain_text("That needs a signal")
    assert accessibility_faults(page) == []
    page.get_by_role("link", name="Print").click()
    expect(page.locator(".paper h1")).to_have_text(name)

    for address in (f"/{campaign}", theirs, "/games/saluna/"):
        assert page.goto(address).status == 503
        phone.sees("isn't kept on this device")
        expect(page.locator("#kept-sheets a")).to_have_count(len(sheets))
    assert accessibility_faults(page) == []
    page.locator("#kept-rules").get_by_role("link", name="Abilities · Systopia").click()
    expect(phone["kept"]).to_contain_text("Offline copy, as of")
    expect(page.locator(".term").first).to_be_attached()
    assert failed == []


@pytest.mark.parametrize("outage", ["stop", "hang", "leave_only_the_proxy"])
def test_pools_and_notes_change_with_no_signal_and_are_sent_later(site, phone, outage):
    page, address = phone.page, kept_sheet(phone)
    full = phone.api("GET", address[1:])["sheet"]["pools"]["hp"]["current"]
    getattr(site, outage)()
    page.goto("/campaigns/")
    phone.sees("isn't kept on this device")
    page.get_by_role("link", name="Kestrel").click()
    tab(page, "Play")
    for amount in ("+5", "-12", "-12"):
        change_hp(phone, amount)
    page.get_by_role("button", name="Raise HP").click()
    expect(phone["pool:hp:now"]).to_have_text(str(full - 23))
    tab(page, "Story")
    phone[NOTES].fill("Owes the ferryman")

    page.reload()
    expect(phone[NOTES]).to_have_value("Owes the ferryman")
    tab(page, "Play")
    expect(phone["pool:hp:now"]).to_have_text(str(full - 23))
    expect(phone["pools-waiting"]).to_be_visible()

    signal_returns(site, page)
    expect(phone["save-state"]).to_have_text("Saved")
    expect(phone["kept"]).to_have_count(0)
    expect(phone["name"]).to_be_enabled()
    expect(phone["pools-waiting"]).to_be_hidden()
    expect(phone["pool:hp:now"]).to_have_text(str(full - 23))
    stored = phone.api("GET", address[1:])
    assert (stored["play"]["hp"], stored["build"]["story"]["notes"]) == (full - 23, "Owes the ferryman")


def test_a_copy_has_the_last_edits_at_no_cost_and_an_open_page_falls_back_on_it(site, phone):
    page, address = phone.page, kept_sheet(phone)
    copies = []
    page.context.on("request", lambda request: "copy.json" in request.url and copies.append(request.url))
    page.goto(f"{address}?tab=story")
    page.wait_for_timeout(1500)
    phone[NOTES].press_sequentially("Online")
    tab(page, "Play")
    change_hp(phone, "100")
    wait_until_kept(page, f"{address}?card=play")
    tab(page, "Story")
    expect(phone[f"{NOTES}:preview"]).to_have_text("Online")
    tab(page, "Gear")
    site.stop()
    assert copies == []

    tab(page, "Play")
    expect(phone["kept"]).to_be_visible()
    expect(phone["pool:hp:now"]).to_have_text("100")
    page.goto(f"{address}?tab=story")
    expect(phone[NOTES]).to_have_value("Online")
    phone[NOTES].fill("Online, then offline")
    signal_returns(site, page)
    expect(phone[f"{NOTES}:preview"]).to_have_text("Online, then offline")
    expect(phone["save-state"]).to_have_text("Saved")


def test_the_editor_works_on_a_copy_and_still_does_once_the_signal_returns(site, phone):
    page, address = phone.page, kept_sheet(phone)
    site.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto(f"{address}?tab=story")
    phone[NOTES].fill("Ferryman")
    bold = page.get_by_role("button", name="Bold")
    until(page, "document.querySelector('.editor-bar use')?.getBBox().width", bool)
    # The copy is drawn again around the open editor.
    page.evaluate("""() => new Promise((done) => {
      addEventListener("redrawn", done);
      history.pushState(null, "", "?tab=story&");
      dispatchEvent(new PopStateEvent("popstate"));
    })""")
    phone[NOTES].select_text()
    bold.click()
    expect(phone[NOTES]).to_have_value("**Ferryman**")
    signal_returns(site, page)
    expect(phone[f"{NOTES}:preview"].locator("strong")).to_have_text("Ferryman")
    expect(bold).to_be_enabled()


def test_a_note_changed_elsewhere_meanwhile_is_a_conflict(site, phone):
    page, address = phone.page, kept_sheet(phone)
    page.goto("about:blank")
    phone.api("PATCH", address[1:], build={"story": {"notes": "From the laptop"}})
    site.stop()
    page.goto(f"{address}?tab=story")
    phone[NOTES].fill("From the table")
    signal_returns(site, page)
    expect(phone["refusal"]).to_contain_text("Yours: From the table Theirs: From the laptop")
    phone.press("Keep mine")
    expect(phone["save-state"]).to_have_text("Saved")
    assert phone.api("GET", address[1:])["build"]["story"]["notes"] == "From the table"


def test_copies_follow_changes_and_deletions_made_elsewhere(site, phone):
    page, binned, renamed = phone.page, make(phone, "Binned"), kept_sheet(phone)
    wait_until_kept(page, binned)
    phone.api("DELETE", binned[1:])
    phone.api("PATCH", renamed[1:], name="Merlin")
    with page.context.expect_event("response", lambda reply: "copy.json" in reply.url):
        page.goto("/device/")
    expect(page.locator("#kept-sheets a")).to_have_text(["Merlin"])
    site.stop()
    page.goto(renamed)
    expect(phone["name"]).to_have_value("Merlin")
    assert page.goto(binned).status == 503


def leave_a_note_unsent(person, address):
    person.page.route("**/api/v1/characters/*/*", lambda route: route.abort())
    person.page.goto(f"{address}?tab=story")
    person[NOTES].fill("Unsent")
    expect(person["save-state"]).to_have_text("Offline, retrying…")


def test_signing_out_warns_of_unsent_changes_and_then_clears_the_device(site, new_page):
    person = Person(new_page(390, service_workers="allow"), "player").sign_up()
    address = kept_sheet(person)
    page, other_tab = person.page.context.new_page(), person.page
    page.route("**/api/v1/characters/*/*", lambda route: route.abort())
    leave_a_note_unsent(person, address)
    page.goto("/accounts/")
    expect(page.locator("#refusal")).to_contain_text("waiting for the server")
    asked = []
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    page.get_by_role("button", name="Sign out").click()
    assert asked[0].startswith("1 change on this device hasn't been sent (Kestrel)")
    assert address in page.evaluate(KEPT)

    page.once("dialog", lambda dialog: dialog.accept())
    settle(page)
    page.get_by_role("button", name="Sign out").click()
    expect(other_tab).to_have_url(re.compile("/sign-in/"))
    until(page, QUEUES, lambda names: names == [])
    assert not [each for each in wait_until_kept(page, "/device/") if "/characters/" in each]
    site.stop()
    assert page.goto(address).status == 503
    expect(page.locator("#no-sheets")).to_be_visible()


def test_signing_out_closes_pushes_and_ends_the_browsers_subscription(phone):
    page = phone.page
    page.add_init_script("""
      ServiceWorkerRegistration.prototype.getNotifications = async () => [{ close: () => localStorage.closed = "yes" }];
      PushManager.prototype.getSubscription = async () => ({ unsubscribe: () => (localStorage.ended = "yes") });
    """)
    page.goto("/accounts/")
    wait_until_kept(page, "/device/")
    done = "[localStorage.closed, localStorage.ended]"
    assert page.evaluate(done) == [None, None]
    settle(page)
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url("/")
    until(page, done, lambda found: found == ["yes", "yes"])


def test_deleting_the_account_clears_the_device_but_a_wrong_password_loses_nothing(phone):
    page, address = phone.page, kept_sheet(phone)
    leave_a_note_unsent(phone, address)
    page.goto("/accounts/data/")
    for password, outcome in (("wrong", "isn't your password"), (PASSWORD, "are deleted")):
        expect(phone["refusal"]).to_contain_text("waiting for the server")
        page.get_by_label("Your password").fill(password)
        page.get_by_label("Your password").press("Enter")
        phone.sees(outcome)
    until(page, QUEUES, lambda names: names == [])
    assert address not in page.evaluate(KEPT)


def test_an_ended_session_takes_the_copies_and_leaves_unsent_changes_for_their_owner(phone, gm):
    page, address = phone.page, kept_sheet(phone)
    page.goto(f"{address}?tab=story")
    page.wait_for_timeout(1500)
    page.context.clear_cookies(name="sessionid")
    phone[NOTES].fill("Unsent")
    until(page, KEPT, lambda kept: address not in kept)

    sign_in(page, gm.name)
    page.goto("/device/")
    phone.sees("Another account left changes")
    expect(phone["no-sheets"]).to_be_visible()
    sign_in(page, phone.name)
    page.goto(f"{address}?tab=story")
    expect(phone[f"{NOTES}:preview"]).to_have_text("Unsent")
    until(page, QUEUES, lambda names: len(names) == 1)


def test_another_account_never_sees_the_last_ones_sheets(site, phone, gm):
    page, address = phone.page, kept_sheet(phone)
    sign_in(page, gm.name)
    wait_until_kept(page, "/device/")
    site.stop()
    assert page.goto(address).status == 503
    expect(phone["no-sheets"]).to_be_visible()


def test_a_new_release_reloads_open_pages_with_what_is_typed_and_replaces_the_copies(site, phone, new_page):
    page, address = phone.page, kept_sheet(phone)
    page.goto("/games/systopia/")
    wait_until_kept(page, "/games/systopia/")
    (old_cache,) = page.evaluate("caches.keys()")
    page.goto(f"{address}?tab=story")
    # These two have no service worker, as on a plain-HTTP site.
    form, password = new_page(), new_page()
    form.goto("/characters/new/?guide=no")
    form.get_by_label("Name", exact=True).fill("Half a na")
    password.goto("/accounts/sign-in/")
    password.locator("[name=password]").fill("secret")
    site.stop()
    phone[NOTES].fill("Typed during the upgrade")
    page.keyboard.press("ArrowLeft")
    site.upgrade()

    for each in (page, form, password):
        each.evaluate("dispatchEvent(new Event('online'))")
    for each in (page, form):
        expect(each.locator("body")).not_to_have_attribute("data-release", old_cache.split(":")[1])
        until(each, "window.isNextRelease", bool)
    expect(form.get_by_label("Name", exact=True)).to_have_value("Half a na")
    expect(phone[NOTES]).to_be_focused()
    expect(phone[NOTES]).to_have_value("Typed during the upgrade")
    assert phone[NOTES].evaluate("field => field.selectionStart") == len("Typed during the upgrad")
    expect(password.locator("#outdated")).to_contain_text("has been updated")
    expect(password.locator("[name=password]")).to_have_value("secret")

    until(page, "caches.keys()", lambda names: len(names) == 1 and old_cache not in names)
    site.stop()
    for kept in (address, "/games/systopia/"):
        page.goto(kept)
        expect(phone["kept"]).to_be_visible()
        assert page.evaluate("window.isNextRelease")


def test_a_new_release_waits_for_a_picture_and_opens_no_search(page, gm):
    campaign = gm.host(Person(page, "player").sign_up(), "saluna")
    page, held = gm.page, []
    page.goto(f"/characters/{gm.bring(campaign, gm, 'saluna')}/?tab=story")
    page.route("**/pictures/", lambda route: held.append(route))
    page.keyboard.press("Control+k")
    page.keyboard.type("ferry")
    gm[NOTES].click()
    with page.expect_file_chooser() as choosing:
        page.get_by_role("button", name="Picture", exact=True).click()
    choosing.value.set_files(ROOT / "static/app/icon-192.png")
    gm.sees("Adding icon-192.png")
    page.route("**/manifest.webmanifest", lambda route: route.fulfill(headers={"Questhall-Release": "next"}), times=1)
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(gm["outdated"]).to_contain_text("has been updated")
    with page.expect_event("load"):
        page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#site-search input[type=search]")).to_have_value("ferry")
    expect(gm[NOTES]).to_be_focused()
    page.wait_for_timeout(1000)
    expect(page.locator("#site-search .found")).to_have_count(0)


def test_without_service_workers_an_open_sheet_still_holds_its_changes(site, page):
    page.add_init_script("delete Navigator.prototype.serviceWorker")
    person = Person(page, "player").sign_up()
    page.goto("/device/")
    person.sees("Nothing is kept here")
    page.goto(f"{make(person)}?tab=play")
    site.stop()
    change_hp(person, "77")
    expect(person["pool:hp:now"]).to_have_text("77")
    signal_returns(site, page)
    expect(person["save-state"]).to_have_text("Saved")
    assert Builder(page).stored()["play"]["hp"] == 77
    page.goto("/accounts/")
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url("/")
    until(page, QUEUES, lambda names: names == [])
