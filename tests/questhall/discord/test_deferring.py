"""Answers that come too late for the response. Nothing is timed: the view is held until the response has come."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Event

import httpx
import pytest
import time_machine
from django.db import OperationalError, connection, transaction
from django.utils import timezone

from campaigns.access import lock_campaign
from questhall.deliveries.models import Delivery
from questhall.discord import deferring
from questhall.http.handler import PooledHandler
from tests.questhall.deliveries.worker import send_due
from tests.questhall.discord.users import ENDPOINT, Message, signature

pytestmark = pytest.mark.django_db(transaction=True)
DEFERRED = {"type": 5, "data": {"flags": 64}}


@pytest.fixture
def late(monkeypatch):
    """Gives the status and response to a request whose view starts only after them, as when no thread is free."""
    monkeypatch.setattr(deferring, "DEFER_AFTER", 0.01)

    def send(interaction, headers=None, held=None):
        body, sent, responded = json.dumps(interaction).encode(), [], Event()
        headers = {"Host": "testserver", **(signature(body) if headers is None else headers)}
        pairs = httpx.Headers(headers).multi_items()
        scope = {
            "type": "http",
            "method": "POST",
            "path": ENDPOINT,
            "headers": [(k.encode(), v.encode()) for k, v in pairs],
        }

        class Handler(PooledHandler):
            def get_response(self, request):
                try:
                    assert held or responded.wait(30)
                    return super().get_response(request)
                finally:
                    connection.close()

        async def receive():
            return {"type": "http.request", "body": body}

        async def keep(message):
            sent.append(message)
            if message["type"] == "http.response.body":
                responded.set()
                if held:
                    held.set()

        asyncio.run(deferring.WithDeferral(Handler())(scope, receive, keep))
        [start, end] = sent
        return start["status"], json.loads(end["body"])

    return send


def text_of(body):
    return Message({"type": 4, "data": body}).text


def later(**time):
    return time_machine.travel(timezone.now() + timedelta(**time))


def test_a_public_answer_fills_in_the_deferral_and_then_goes_to_the_channel_once(late, stranger, discord, load_dice):
    load_dice(4)
    sent = stranger.command("roll", dice="d6")
    assert late(sent) == late(sent) == (200, DEFERRED)
    send_due()
    [public] = discord.follow_ups[sent["token"]]
    assert "d6: 4" in text_of(public)
    assert discord.originals[sent["token"]] == [public, public]
    assert stranger.send(sent)["data"] == public


def test_a_private_answer_and_an_error_never_reach_the_channel(late, ann, hero, discord):
    for sent, words in ((ann.command("sheet"), "Kestrel"), (ann.command("roll", dice="x"), "isn't part of a roll")):
        assert late(sent) == (200, DEFERRED)
        send_due()
        assert words in text_of(*discord.originals[sent["token"]])
    assert not discord.follow_ups


def test_a_command_waits_out_a_locked_database(late, ann, hall, hero, discord):
    sent, is_locked, has_responded = ann.command("hp", amount="5"), Event(), Event()

    def hold_the_lock():
        with transaction.atomic():
            lock_campaign(hall.id)
            is_locked.set()
            has_responded.wait(30)
        connection.close()

    with ThreadPoolExecutor() as pool:
        pool.submit(hold_the_lock)
        is_locked.wait(30)
        assert late(sent, held=has_responded) == (200, DEFERRED)
    send_due()
    assert "HP 5 / " in text_of(*discord.follow_ups[sent["token"]])
    assert hero.read()["play"]["hp"] == 5


def test_what_cant_be_deferred_is_answered_without_the_view(late, ann, hero):
    assert late({"type": 1}) == (200, {"type": 1})
    assert late(ann.command("check", focused="action", action="")) == (200, {"type": 8, "data": {"choices": []}})
    assert late(ann.command("hp", amount="5"), headers={})[0] == 401
    assert not Delivery.objects.exists()


def test_a_database_that_stays_away_is_apologised_for_directly(late, stranger, discord, monkeypatch):
    def locked(*arguments):
        raise OperationalError("database is locked")

    monkeypatch.setattr("questhall.discord.endpoint.once_for_site", locked)
    assert "database doesn't answer" in stranger.use("roll", dice="d6").private
    late(sent := stranger.command("roll", dice="d6"))
    assert "database doesn't answer" in text_of(*discord.originals[sent["token"]])


@pytest.mark.parametrize("reply", [(429, {"retry_after": 3.5}), (502, {}), (404, {"code": 10015})])
def test_an_answer_is_tried_again(reply, late, stranger, discord):
    late(sent := stranger.command("roll", dice="d6"))
    discord.next_replies.append(reply)
    send_due()
    assert not discord.originals
    with later(seconds=4):
        send_due()
    assert len(discord.follow_ups[sent["token"]]) == 1


def test_an_answer_is_given_up_once_its_token_has_expired(late, stranger, discord):
    late(stranger.command("roll", dice="d6"))
    with later(minutes=16):
        send_due()
    assert not discord.originals
    assert set(Delivery.objects.values_list("state", flat=True)) == {"failed"}
