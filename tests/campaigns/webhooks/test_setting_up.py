import logging
import zipfile
from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.webhooks import addresses
from questhall.deliveries.models import Delivery
from questhall.http.models import RememberedWrite
from rules.validation import Malformed
from tests.campaigns.calls import call, done
from tests.campaigns.webhooks.channels import Channel, send


def test_a_gm_adds_a_webhook_and_sends_a_test_that_links_back(hall, channel, discord):
    (listed,) = hall.list("webhooks")
    assert (listed["topics"], listed["active"]) == (["missions", "rolls", "posts", "turns"], True)
    assert listed["url"] == f"{discord.origin}/api/webhooks/{channel.remote.id}/…"
    assert [call(hall.gm, "post", f"{channel.route}test/").status_code for _ in range(2)] == [202, 202]
    assert channel.states() == ["waiting"]
    (embed,) = channel.hears()
    assert embed["description"] == "This channel will hear of missions, rolls, posts and turns."
    assert (embed["url"], embed["footer"]) == (f"http://testserver{hall.page}", {"text": "The Long Road"})
    assert channel.states() == ["sent"]


def test_links_use_the_sites_public_address_if_it_has_one(hall, channel, settings):
    settings.PUBLIC_URL = "https://quests.example.org"
    hall.add("rolls", roll="d6")
    assert channel.hears()[0]["url"] == f"https://quests.example.org{hall.page}rolls/"


def test_by_default_only_discords_own_webhooks_are_taken(settings):
    """Checking an address connects to nothing."""
    settings.WEBHOOK_HOSTS, url = [], "https://discord.com/api/webhooks/12/a-b_C"
    assert addresses.checked(f" {url}/?wait=false&thread_id=7\n") == f"{url}?thread_id=7"
    assert addresses.for_posting(f"{url}?thread_id=7") == f"{url}?thread_id=7&wait=true"
    assert addresses.for_editing(f"{url}?thread_id=7", "9") == f"{url}/messages/9?thread_id=7"
    others = [url.replace(*change) for change in (("https", "http"), (".com", ".com.invalid"), (".com", ".com:8443"))]
    for other in (
        *others,
        "https://discord.com/channels/1/2",
        f"{url}/../../users",
        "http://127.0.0.1/api/webhooks/1/a",
    ):
        with pytest.raises(Malformed):
            addresses.checked(other)


def test_a_relays_address_is_kept_as_it_was_pasted(settings):
    settings.WEBHOOK_HOSTS = ["relay.invalid"]
    url = addresses.checked("http://relay.invalid/hook/?key=a%20b&wait=false")
    assert addresses.for_posting(url) == "http://relay.invalid/hook/?key=a%20b&wait=true"
    assert addresses.for_editing(url, "9") == "http://relay.invalid/hook/messages/9?key=a%20b"
    assert addresses.without_token(url) == "http://relay.invalid/…"


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "url"),
        ({"url": 5}, "url"),
        ({"url": "https://other.invalid/api/webhooks/1/hush"}, "url"),
        ({"url": "https://chat.invalid/api/webhooks/1/hush\0"}, "url"),
        ({"url": "https://chat.invalid/api/webhooks/1/hush", "topics": []}, "topics"),
        ({"url": "https://chat.invalid/api/webhooks/1/hush", "topics": ["gossip"]}, "topics"),
    ],
)
def test_bad_input_is_refused_by_its_field_without_being_repeated(hall, body, field):
    reply = hall.tries("webhooks", **body)
    assert (reply.status_code, reply.json()["field"].split(".")[0], "hush" in reply.text) == (400, field, False)


def test_a_campaign_has_five_at_most(hall, discord):
    assert [hall.tries("webhooks", url=discord.webhook().url).status_code for _ in range(6)] == [201] * 5 + [409]


def test_the_token_is_in_no_reply_page_export_or_log(hall, discord, caplog):
    caplog.set_level(logging.DEBUG)
    remote, gm = discord.webhook(), hall.gm
    added = gm.post(f"/api/v1/{hall.route}webhooks/", {"url": remote.url}, "json", headers={"Idempotency-Key": "a"})
    route = f"webhooks/{added.json()['id']}/"
    for status in (500, 400, 404):
        remote.answer_next(status, {"message": remote.url, "code": remote.url})
        hall.add("rolls", roll="d6")
        send()
    routes = (route, f"{route}deliveries/", f"{hall.route}webhooks/", "inbox/", "account/export/")
    replies = [gm.get(f"{hall.page}webhooks/"), *(gm.get(f"/api/v1/{each}") for each in routes)]
    assert {reply.status_code for reply in replies} == {200}
    texts = [added.content, caplog.text.encode(), *(reply.getvalue() for reply in replies)]
    archive = gm.get(f"/api/v1/{hall.route}archive/").getvalue()
    if zipfile.is_zipfile(BytesIO(archive)):
        with zipfile.ZipFile(BytesIO(archive)) as files:
            archive = b"".join(map(files.read, files.namelist()))
    assert b"The Long Road" in archive
    stored = repr([*Delivery.objects.values(), *RememberedWrite.objects.values()]).encode()
    assert [text for text in (*texts, archive, stored) if remote.token.encode() in text] == []


def test_topics_are_replaced_or_switched_singly_and_what_waits_follows(hall, channel):
    hall.add("rolls", roll="d6")
    assert channel.change(topic={"rolls": False, "rewards": True})["topics"] == [
        "missions",
        "posts",
        "turns",
        "rewards",
    ]
    assert channel.change(topics=["turns", "posts", "posts"], name="#hall")["topics"] == ["posts", "turns"]
    assert call(hall.gm, "patch", channel.route, topic={"gossip": True}).status_code == 400
    hall.add("rolls", roll="d8")
    assert (channel.hears(), channel.states(), channel.read()["name"]) == ([], ["skipped"], "#hall")


def test_nothing_is_sent_or_kept_while_it_is_off(hall, channel):
    hall.add("posts", text="Before")
    channel.change(active=False)
    hall.add("posts", text="During")
    assert call(hall.gm, "post", f"{channel.route}test/").status_code == 409
    channel.change(active=True)
    hall.add("posts", text="After")
    assert ([embed["description"] for embed in channel.hears()], channel.states()) == (["After"], ["skipped", "sent"])


def test_deliveries_go_with_their_webhook_and_their_campaign(hall, channel, discord):
    other = Channel(hall, discord)
    hall.mission()
    done(hall.gm, "delete", channel.route)
    assert (channel.hears(), Delivery.objects.count(), len(other.hears())) == ([], 1, 1)
    done(hall.gm, "delete", hall.route)
    assert not Delivery.objects.exists()


def test_with_no_webhook_a_write_asks_once_and_queues_nothing(hall, hero):
    for write in (lambda: hall.add("posts", text="/roll d6"), lambda: hero.post("rolls/", roll="d6"), hall.mission):
        with CaptureQueriesContext(connection) as captured:
            write()
        assert sum("webhook" in query["sql"] or "deliver" in query["sql"] for query in captured) == 1


def test_the_page_warns_of_an_address_that_would_hear_something_twice(hall, channel):
    def warnings():
        return hall.gm.get(f"{hall.page}webhooks/").text.count("This address is here twice")

    hall.add("webhooks", url=channel.remote.url, topics=["rewards"])
    assert warnings() == 0
    channel.change(topic={"rewards": True})
    assert warnings() == 2
