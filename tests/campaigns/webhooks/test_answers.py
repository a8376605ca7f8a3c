"""Bursts, and what is done about each of Discord's answers."""

import pytest
from django.utils import timezone

from campaigns.webhooks import embeds
from questhall.deliveries.models import Hold
from tests.campaigns.calls import done, results
from tests.campaigns.webhooks.channels import Channel, send
from tests.questhall.deliveries.worker import send_due


@pytest.fixture
def say(hall):
    return lambda *texts: [hall.add("posts", text=str(text)) for text in texts]


@pytest.fixture
def wait(time_machine):
    """Stops the clock, and gives the seconds for which the channel is held."""
    time_machine.move_to(timezone.now(), tick=False)
    return lambda: (Hold.objects.get().until - timezone.now()).total_seconds()


def words(channel):
    return [embed["description"] for embed in channel.hears()]


def sizes(channel):
    return [len(message["embeds"]) for message in channel.remote.messages.values()]


def test_a_burst_is_gathered_in_order_by_tens(hall, channel):
    for bonus in range(23):
        hall.add("rolls", roll=f"d6+{bonus + 1}")
    assert (channel.titles(), sizes(channel)) == ([f"gm: d6+{bonus + 1}" for bonus in range(23)], [10, 10, 3])


def test_a_message_holds_no_more_than_6000_characters_and_a_notice_is_alone(hall, channel, say):
    say("a" * 2900, "b" * 2900, "c" * 2900)
    hall.mission()
    say("d")
    assert (len(channel.hears()), sizes(channel)) == (5, [2, 1, 1, 1])


def test_429_waits_as_long_as_it_says_and_loses_nothing(channel, say, wait, time_machine):
    channel.remote.limit_next(12.5)
    say("one")
    send_due()
    say("two")
    assert (wait(), send_due(), channel.deliveries()[0]["detail"]) == (12.5, 0, "Discord asked for a wait.")
    time_machine.shift(12.5)
    send_due()
    assert (channel.calls(), words(channel)) == ([("POST", 429), ("POST", 200)], ["one", "two"])


def test_a_used_up_limit_is_waited_out_before_it_is_met(channel, say, wait):
    channel.remote.answer_next(200, {"id": "1"}, X_RateLimit_Remaining="0", X_RateLimit_Reset_After="1.75")
    say("one")
    send_due()
    assert (wait(), channel.states()) == (1.75, ["sent"])


def test_a_channel_in_trouble_is_retried_and_holds_up_no_other(hall, channel, discord, say, wait):
    other = Channel(hall, discord)
    channel.remote.answer_next(502)
    say("one")
    send_due()
    assert (channel.states(), other.states(), words(channel)) == (["waiting"], ["sent"], ["one"])
    assert channel.deliveries()[0]["attempts"] == 2


@pytest.mark.parametrize(("status", "states"), [(502, ["sent", "sent"]), (429, ["waiting", "waiting"])])
def test_a_test_ends_our_own_wait_but_not_one_that_discord_asked_for(hall, channel, say, wait, status, states):
    channel.remote.answer_next(status)
    say("one")
    send_due()
    done(hall.gm, "post", f"{channel.route}test/")
    send_due()
    assert channel.states() == states


@pytest.mark.parametrize("cause", ["deleted", "new token", "forum", "host no longer allowed"])
def test_a_dead_webhook_is_switched_off_and_its_gms_told(hall, co_gm, player, channel, say, settings, cause):
    remote, token, hosts = channel.remote, channel.remote.token, settings.WEBHOOK_HOSTS
    remote.is_deleted, remote.token = cause == "deleted", "another" if cause == "new token" else token
    settings.WEBHOOK_HOSTS = ["chat.invalid"] if cause.startswith("host") else hosts
    if cause == "forum":
        remote.answer_next(400, {"code": 220001})
    say("one")
    hall.mission()
    send()
    say("two")
    send()
    assert len(channel.calls()) == (0 if cause.startswith("host") else 1)
    assert (channel.read()["active"], channel.states()) == (False, ["failed", "failed"])
    inboxes = [[each["kind"] for each in results(client, "inbox/")] for client in (hall.gm, co_gm, player)]
    assert inboxes == [["webhook_off"], ["webhook_off"], []]

    remote.is_deleted, remote.token, settings.WEBHOOK_HOSTS = False, token, hosts
    assert (channel.change(active=True)["problem"], results(hall.gm, "inbox/")) == ("", [])
    say("three")
    assert words(channel) == ["three"]


def test_a_webhook_found_dead_by_an_edit_is_not_posted_to(hall, hero, channel):
    route = hall.mission()
    send()
    channel.remote.is_deleted = True
    hero.client.post(f"/api/v1/{route}signups/", {"character": hero.id}, format="json")
    send()
    assert (channel.calls(), channel.read()["active"]) == ([("POST", 200), ("PATCH", 404)], False)


def test_one_refused_embed_does_not_take_its_burst_with_it(channel, say):
    for _ in range(2):
        channel.remote.answer_next(400, {"code": 200000})
    say("rude", "two", "three")
    send()
    assert (words(channel), channel.states()) == (["two", "three"], ["failed", "sent", "sent"])
    assert channel.deliveries()[0]["detail"] == "Discord refused it (400, code 200000)."


def test_one_that_cannot_be_prepared_does_not_take_its_burst_with_it(hall, channel, say, monkeypatch):
    monkeypatch.setitem(embeds.BY_KIND, "roll", lambda reader, cause: 1 / 0)
    say("one")
    hall.add("rolls", roll="d6")
    say("two")
    for _ in range(5):
        send()
    assert (words(channel), channel.states()) == (["one", "two"], ["sent", "failed", "sent"])


def test_a_message_whose_link_is_refused_goes_without_it(channel, say):
    channel.remote.answer_next(400, {"code": 50035, "errors": {"embeds": {"0": {"url": {}}}}})
    say("one")
    assert [(embed["description"], "url" in embed) for embed in channel.hears()] == [("one", False)]


def test_a_redirect_is_not_followed(channel, discord, say):
    elsewhere = discord.webhook()
    channel.remote.answer_next(307, Location=elsewhere.url)
    say("one")
    assert (words(channel), channel.states(), elsewhere.calls) == ([], ["failed"], [])


def test_a_relay_that_cannot_edit_holds_up_nothing(hall, channel, say):
    route = hall.mission()
    channel.hears()
    channel.remote.answer_next(501)
    done(hall.gm, "patch", route, name="Sugar Road")
    say("one")
    assert (words(channel), channel.states()[-2:]) == (["one"], ["failed", "sent"])
