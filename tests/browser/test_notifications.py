"""The notifications page and the service worker. The browser's own subscribing is replaced, so it calls no service."""

import json
import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import accessibility_faults, scans
from tests.browser.people import Person
from tests.helpers import PASSWORD
from tests.questhall.hosting.site import wait_until
from tests.questhall.notifications.steps import ROUTE, confirmation_link
from tests.server import serving
from tests.stand_ins.push import encoded, push_service
from tests.stand_ins.smtp import mail_server

PAGE = "/accounts/notifications/"
SUBSCRIBING = """
Notification.requestPermission = async () => sessionStorage.permission ?? "granted";
PushManager.prototype.getSubscription = async () =>
  localStorage.subscription && { toJSON: () => JSON.parse(localStorage.subscription), unsubscribe: async () => true };
PushManager.prototype.subscribe = async function ({ applicationServerKey, userVisibleOnly }) {
  if (!userVisibleOnly) throw new DOMException("Refused", "NotAllowedError");
  localStorage.subscription = JSON.stringify(await subscribeAtStandIn([...applicationServerKey]));
  return this.getSubscription();
};
"""


@pytest.fixture(scope="module")
def outside():
    with push_service() as push, mail_server() as smtp:
        yield SimpleNamespace(push=push, smtp=smtp)
    assert push.refusals == []


@pytest.fixture(scope="module")
def server(browser, outside, tmp_path_factory):
    env = {"QUESTHALL_PUSH_HOSTS": outside.push.host, "EMAIL_URL": outside.smtp.url}
    with serving(tmp_path_factory.mktemp("site"), env=env) as server:
        yield server
    assert "Traceback" not in server.log.read_text()


@pytest.fixture
def player(new_page, outside):
    player = Person(new_page(390, timezone_id="America/New_York", service_workers="allow"), "player")
    player.subscriptions = []

    def subscribe(key):
        player.subscriptions.append(outside.push.subscribe(encoded(bytes(key))))
        return player.subscriptions[-1].subscription

    player.page.expose_function("subscribeAtStandIn", subscribe)
    player.page.add_init_script(SUBSCRIBING)
    return player.sign_up()


def visit(person):
    person.page.goto(PAGE)
    person.settle()


def test_a_player_turns_push_on_tries_it_and_signs_out(player, gm):
    campaign = gm.host(player, "saluna")
    visit(player)
    player["subscribe"].dblclick()
    expect(player["devices"]).to_contain_text("This device")
    expect(player["subscribe"]).to_be_hidden()
    (phone,) = player.subscriptions
    player.page.get_by_role("button", name="Send a test").click()
    expect(player["deliveries"].locator(".badge")).to_have_text(["Sent"])
    gm.api("POST", f"{campaign}posts/", text=f"@{player.name} Hello")
    wait_until(lambda: len(phone.shown) == 2)
    assert phone.bodies == ["Push works on this device.", f"{gm.name} mentioned you: @{player.name} Hello"]
    assert accessibility_faults(player.page) == []
    player.page.goto("/accounts/")
    player.press("Sign out")
    token = player.page.request.post("/api/v1/auth/token/", data={"username": player.name, "password": PASSWORD})
    headers = {"Authorization": f"Bearer {token.json()['token']}"}
    assert player.page.request.get(f"/api/v1/{ROUTE}devices/", headers=headers).json()["results"] == []


def test_the_worker_hands_over_a_subscription_that_the_browser_has_replaced(player, outside):
    visit(player)
    player["subscribe"].click()
    expect(player["devices"]).to_contain_text("This device")
    renewed = outside.push.subscribe(player.api("GET", ROUTE)["push_key"])
    player.page.context.service_workers[0].evaluate(
        """(subscription) => new Promise((waitUntil) => {
          const newSubscription = { toJSON: () => subscription };
          dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { newSubscription, waitUntil }));
        })""",
        renewed.subscription,
    )
    (device,) = player.api("GET", f"{ROUTE}devices/")["results"]
    player.api("POST", f"{ROUTE}devices/{device['id']}/test/")
    wait_until(lambda: renewed.bodies == ["Push works on this device."])


def test_it_says_why_push_could_not_be_turned_on(player):
    visit(player)
    player.page.evaluate("sessionStorage.permission = 'denied'")
    player.press("Push to this device")
    player.sees("Notifications are blocked for this site.")
    player.page.evaluate("sessionStorage.clear()")
    player.page.context.set_offline(True)
    player["subscribe"].click()
    player.sees("push isn't on yet")
    player.page.context.set_offline(False)
    player.settle()
    player.press("Push to this device")
    expect(player["devices"].get_by_role("listitem")).to_have_count(1)
    player.page.get_by_role("button", name="Stop pushing to").click()
    expect(player["subscribe"]).to_be_visible()


def test_choices_save_themselves_and_the_time_zone_is_the_browsers(player, gm):
    campaign = gm.host(player, "saluna").split("/")[1]
    visit(player)
    player.page.get_by_label("Push: A mention", exact=True).uncheck()
    player.page.get_by_label("Keep quiet hours").check()
    player.page.get_by_label("Until").select_option("06:30")
    player.page.locator("summary", has_text="The Long Road").click()
    expect(player.page.get_by_label("Push: A mention, in The Long Road")).not_to_be_checked()
    player.page.get_by_label("Email: anything, in The Long Road").uncheck()
    player.sees("Its own choices")
    assert accessibility_faults(player.page) == []
    saved = player.api("GET", ROUTE)
    assert (saved["time_zone"], saved["push"]["kinds"]) == ("America/New_York", {"mention": False})
    assert saved["quiet_hours"] == {"on": True, "start": "22:00", "end": "06:30"}
    assert saved["email"]["campaigns"] == {campaign: {"on": False, "kinds": {}}}
    player.press("Use my choices for all campaigns")
    expect(player.page.get_by_label("Email: anything, in The Long Road")).to_be_checked()


@scans("confirm-email", "unsubscribe", "new-password")
def test_an_address_is_confirmed_from_another_browser(player, page, outside, server):
    player.page.goto("/accounts/")
    player.fill("Email address", "wren@example.com")
    player.fill("Your password", PASSWORD)
    player.press("Save address")
    player.press("Notifications", "link")
    player.press("Send me a link")
    player.sees("A link is on its way")
    wait_until(lambda: outside.smtp.messages)
    page.goto(confirmation_link(outside.smtp.messages.pop()))
    assert accessibility_faults(page) == []
    page.get_by_role("button", name="Confirm").click()
    expect(page.get_by_role("heading", name="Your address is confirmed")).to_be_visible()
    visit(player)
    expect(player.page.get_by_label("Send me emails")).to_be_checked()

    # A digest would bring this link, but only in an hour.
    page.goto(f"/unsubscribe/{server.query('SELECT unsubscribe_token FROM notifications_mailbox')[0][0]}/")
    assert accessibility_faults(page) == []
    page.goto("/accounts/password/reset/")
    page.locator("[name=email]").fill("wren@example.com")
    page.get_by_role("button", name="Send the link").click()
    wait_until(lambda: outside.smtp.messages)
    page.goto(re.search(r"http\S+/reset/\S+", outside.smtp.messages.pop().text)[0])
    expect(page.locator("[name=new_password1]")).to_be_visible()
    assert accessibility_faults(page) == []


def test_the_worker_shows_every_push_and_a_tap_opens_only_this_site(player, server):
    player.page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    (worker,) = player.page.context.service_workers
    message = {"title": "Road", "body": "<b>Your turn</b>", "link": "/encounters/1/#declared", "tag": "turn"}
    pushes = [json.dumps(message), "garbled", json.dumps({"link": "//elsewhere.invalid/"})]
    shown, opened = worker.evaluate(
        """async (pushes) => {
          const [shown, opened, work] = [[], [], []];
          const fire = (event) => dispatchEvent(Object.assign(event, { waitUntil: (promise) => work.push(promise) }));
          registration.showNotification = async (title, options) => shown.push({ title, ...options });
          clients.openWindow = async (address) => opened.push(address);
          for (const data of pushes) fire(new PushEvent("push", { data }));
          for (const { data } of shown) {
            fire(Object.assign(new Event("notificationclick"), { notification: { data, close() {} } }));
            await Promise.all(work);
          }
          return [shown, opened];
        }""",
        pushes,
    )
    assert [(each["title"], each["body"], each.get("tag")) for each in shown[:2]] == [
        ("Road", "<b>Your turn</b>", "turn"),
        ("Questhall", "Something needs you.", None),
    ]
    assert opened == [f"{server.url}{path}" for path in (message["link"], "/", "/")]
