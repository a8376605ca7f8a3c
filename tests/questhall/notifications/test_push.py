"""Devices, and what passes between the site and a push service."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.http import http_date

from questhall.deliveries.models import Delivery
from questhall.jobs.running import run_due_jobs
from questhall.notifications.models import Device, Mailbox, Recipient, Told
from questhall.notifications.web_push import Push, request_for
from tests.campaigns.calls import call, done, results
from tests.helpers import PASSWORD
from tests.questhall.notifications.steps import ROUTE, later, mention, prefer, said, states, subscribe, work
from tests.stand_ins.push import Browser, Refused, encoded

DEVICES = f"{ROUTE}devices/"


def test_a_test_goes_once_however_often_it_is_pressed_and_even_in_quiet_hours(noon, player, phone):
    prefer(player, quiet_hours={"on": True, "start": "11:00", "end": "13:00"})
    for _ in range(2):
        done(player, "post", f"{phone.route}test/")
    work()
    assert (phone.bodies, states(player)) == (["Push works on this device."], [("sent", "")])


@pytest.mark.parametrize(
    ("site", "contact"), [("", "mailto:hall@example.org"), ("https://quests.example.org", "https://quests.example.org")]
)
def test_the_token_names_a_contact(settings, player, phone, site, contact):
    settings.PUBLIC_URL, settings.DEFAULT_FROM_EMAIL = site, "The Hall <hall@example.org>"
    done(player, "post", f"{phone.route}test/")
    work()
    assert phone.shown[0]["claims"]["sub"] == contact


@pytest.mark.parametrize("letter", ["a", "🐉", "\x01", '"'])
def test_a_long_message_is_cut_to_fit(service, phone, letter):
    body, headers = request_for(Device.objects.get(), Push("🐉" * 200, letter * 5000, "/", "long", 60), "")
    service.take(phone.endpoint.removeprefix(service.origin), headers, body)
    assert (4080 < len(body) <= 4096, set(phone.bodies[0][:-1]), phone.bodies[0][-1]) == (True, {letter}, "…")


def test_the_stand_in_refuses_a_forged_or_garbled_push(service, phone):
    body, headers = request_for(Device.objects.get(), Push("Title", "Body", "/", "test", 60), "")
    first, _, last = headers["Authorization"].split(".")
    forged = ".".join([first, encoded(json.dumps({"aud": service.origin}).encode()), last])
    for changed, sent in (({"Authorization": forged}, body), ({"TTL": ""}, body), ({}, body[:-1]), ({}, body * 30)):
        with pytest.raises(Refused):
            service.take(phone.endpoint.removeprefix(service.origin), headers | changed, sent)


@pytest.mark.parametrize("status", [404, 410])
def test_an_expired_subscription_is_deleted_and_never_called_again(hall, player, phone, status):
    phone.replies.append((status, {}))
    for _ in range(2):
        mention(hall, player)
        mention(hall, player)
        work()
    assert (phone.requests, results(player, DEVICES), Told.objects.count()) == (1, [], 0)
    assert states(player) == [("failed", "The subscription has expired. Turn push on again on that device.")] * 2


@pytest.mark.parametrize("status", [307, 400, 401, 403, 413])
def test_a_refused_push_fails_alone_and_no_redirect_is_followed(hall, player, phone, status):
    phone.replies.append((status, {"Location": phone.endpoint}))
    for text in ("refused", "next"):
        mention(hall, player, text)
        work()
    assert (phone.bodies, [state for state, _ in states(player)]) == (said("next"), ["failed", "sent"])


@pytest.mark.parametrize("as_date", [False, True])
def test_a_busy_service_is_left_for_as_long_as_it_asks_and_order_is_kept(hall, player, phone, service, as_date):
    other = subscribe(service, hall.gm)
    wait = http_date((timezone.now() + timedelta(minutes=10)).timestamp()) if as_date else "600"
    phone.replies.append((429, {"Retry-After": wait}))
    for text in ("one", "two"):
        mention(hall, player, text)
        work()
    hall.add("posts", player, text="@gm Hello")
    with later(minutes=9):
        work()
    assert (phone.requests, len(other.shown)) == (1, 1)
    assert states(player) == [("waiting", "The push service is busy (429)."), ("waiting", "")]
    with later(minutes=11):
        work()
    assert phone.bodies == said("one", "two")


def test_a_service_that_breaks_is_tried_again(hall, player, phone):
    phone.replies.append((503, {}))
    mention(hall, player)
    work()
    with later(minutes=1):
        work()
    assert (phone.requests, phone.bodies) == (2, said("Hello"))


@pytest.mark.parametrize(
    ("endpoint", "status"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", 201),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", 201),
        ("https://web.push.apple.com/a", 201),
        ("https://wns2-db5p.notify.windows.com/w/?token=a%2Bb", 201),
        ("http://fcm.googleapis.com/a", 400),
        ("https://fcm.googleapis.com:8443/a", 400),
        ("https://fcm.googleapis.com.elsewhere.invalid/a", 400),
        ("https://fcm.googleapis.com@elsewhere.invalid/a", 400),
        ("https://elsewhere.invalid/.push.apple.com", 400),
        ("", 400),
    ],
)
def test_only_the_known_push_services_are_taken(player, endpoint, status):
    """No worker runs here, so nothing is connected to."""
    assert call(player, "post", DEVICES, **Browser(endpoint, "").subscription).status_code == status


def test_a_host_that_is_no_longer_allowed_is_not_called(settings, hall, player, phone):
    settings.PUSH_HOSTS = ["elsewhere.invalid"]
    mention(hall, player)
    work()
    assert (phone.requests, states(player)) == (0, [("failed", "This site sends only to elsewhere.invalid.")])


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("p256dh", encoded(b"\x04" + bytes(64))),
        ("p256dh", encoded(bytes(33))),
        ("auth", encoded(bytes(15))),
        ("auth", "!" * 40 + encoded(bytes(16))),
        ("auth", "é"),
    ],
)
def test_a_bad_key_is_refused(service, player, name, key):
    subscription = service.subscribe("").subscription
    subscription["keys"][name] = key
    reply = call(player, "post", DEVICES, **subscription)
    assert (reply.status_code, reply.json()["field"]) == (400, f"keys.{name}")


def test_a_browser_has_one_device_which_is_its_latest_users(service, player, fellow):
    player.credentials(HTTP_USER_AGENT="Mozilla/5.0 (Linux; Android 15) Chrome/140.0 Mobile Safari/537.36")
    subscribe(service, player)
    again = subscribe(service, player)
    assert done(player, "post", DEVICES, **again.subscription)["id"] in again.route
    assert [each["name"] for each in results(player, DEVICES)] == ["Chrome on Android"]
    done(fellow, "post", DEVICES, **again.subscription, name="Shared")
    assert (results(player, DEVICES), [each["name"] for each in results(fellow, DEVICES)]) == ([], ["Shared"])


def test_there_is_a_limit_on_devices(service, player):
    for expected in [201] * 10 + [409]:
        assert call(player, "post", DEVICES, **service.subscribe("").subscription).status_code == expected
        player.cookies.pop("questhall_device", None)


def test_signing_out_ends_that_devices_pushes_even_from_a_later_session(service, hall, player, phone):
    player.cookies.pop("questhall_device")
    laptop = subscribe(service, player)
    player.cookies.pop("sessionid")
    player.post("/accounts/sign-in/", {"username": "player", "password": PASSWORD})
    mention(hall, player)
    run_due_jobs()
    assert Delivery.objects.count() == 2
    player.post("/accounts/sign-out/")
    work()
    assert (phone.bodies, laptop.requests) == (said("Hello"), 0)


def test_a_renewal_replaces_this_browsers_device_and_never_turns_push_back_on(service, hall, player, phone):
    renewed, late = (service.subscribe(done(player, "get", ROUTE)["push_key"]) for _ in range(2))
    device = done(player, "post", f"{ROUTE}devices/", **renewed.subscription, renewal=True)
    mention(hall, player)
    work()
    assert (phone.requests, renewed.bodies) == (0, said("Hello"))
    done(player, "delete", f"{ROUTE}devices/{device['id']}/")
    reply = player.post(f"/api/v1/{ROUTE}devices/", late.subscription | {"renewal": True}, format="json")
    assert (reply.status_code, done(player, "get", f"{ROUTE}devices/")["results"]) == (409, [])


def test_someone_else_signing_in_on_the_device_ends_them_too(player, phone):
    player.cookies.pop("sessionid")
    player.post("/accounts/sign-in/", {"username": "fellow", "password": PASSWORD})
    assert not Device.objects.exists()


def test_a_new_password_ends_every_device(player, phone):
    player.user.save()
    assert Device.objects.exists()
    new = {"new_password1": "another quiet road", "new_password2": "another quiet road"}
    assert player.post("/accounts/password/", {"old_password": PASSWORD, **new}).status_code == 302
    assert not Device.objects.exists()


def test_deliveries_are_their_users_alone_and_keep_no_text(hall, player, phone):
    mention(hall, player, "the-vault-code")
    work()
    assert [(each["way"], each["device"], each["about"]) for each in results(player, f"{ROUTE}deliveries/")] == [
        ("push", phone.route.split("/")[-2], "A mention, in The Long Road")
    ]
    assert (states(hall.gm), Delivery.objects.get().table_id) == ([], None)
    assert "the-vault-code" not in str(Delivery.objects.values())


@pytest.mark.django_db(transaction=True)
def test_an_export_has_it_all_but_the_keys_and_deleting_the_account_leaves_nothing(hall, player, phone, mails):
    prefer(player, time_zone="Europe/Paris")
    mention(hall, player)
    work()
    reply, mailbox = player.get("/api/v1/account/export/"), Mailbox.objects.get()
    own = reply.json()["notifications"]
    assert (own["preferences"]["time_zone"], len(own["devices"]), len(own["deliveries"])) == ("Europe/Paris", 1, 2)
    secrets = [phone.endpoint, *phone.subscription["keys"].values(), mailbox.confirm_token, mailbox.unsubscribe_token]
    assert [each for each in secrets if each in reply.text] == []
    done(player, "post", "account/delete/", password=PASSWORD)
    with later(hours=2):
        work()
    assert ([model.objects.count() for model in (Recipient, Device, Mailbox, Told, Delivery)], mails) == ([0] * 5, [])
