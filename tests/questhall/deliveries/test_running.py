from datetime import timedelta
from itertools import count
from threading import Event
from time import monotonic
from types import SimpleNamespace
from uuid import uuid4

import pytest
from django.db import transaction
from django.utils import timezone

from questhall.deliveries import running
from questhall.deliveries.models import Delivery, Hold
from questhall.deliveries.sending import Outcome, TryLater, Undeliverable, deliver, retry_now, senders
from questhall.upkeep.pruning import prune
from tests.questhall.deliveries.worker import send_due


class Receiver:
    """Takes one word at a time, unless it has been given errors to raise for that word."""

    def __init__(self):
        self.words, self.errors = [], {}

    def __call__(self, deliveries):
        word = deliveries[0].contents["word"]
        if self.errors.get(word):
            raise self.errors[word].pop(0)
        if word == "stale":
            return Outcome(skipped=deliveries[:1], why_skipped="Dealt with.")
        self.words.append(word)
        return Outcome(sent=deliveries[:1])


@pytest.fixture
def receiver(db, monkeypatch):
    monkeypatch.setitem(senders, "words", Receiver())
    return senders["words"]


def say(*words, channel="a", **options):
    for word in words:
        deliver("words", channel, {"word": word}, **options)


def states():
    return list(Delivery.objects.order_by("pk").values_list("state", "attempts", "detail"))


def wait():
    return round((Hold.objects.get().until - timezone.now()).total_seconds())


def test_deliveries_go_in_order_and_once_and_each_keeps_its_state(receiver):
    receiver.errors["bad"] = [Undeliverable("Refused.")]
    say("one", "stale", "bad", "two")
    assert (send_due(), send_due(), receiver.words) == (1, 0, ["one", "two"])
    assert states() == [("sent", 1, ""), ("skipped", 0, "Dealt with."), ("failed", 1, "Refused."), ("sent", 1, "")]


def test_a_delivery_is_undone_with_its_cause(receiver):
    with transaction.atomic():
        say("one")
        transaction.set_rollback(True)
    assert (send_due(), states()) == (0, [])


def test_a_channel_waits_twice_as_long_each_time_keeps_its_order_and_holds_up_no_other(receiver, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    receiver.errors["one"] = [TryLater("Down.")] * 11
    say("one", "two")
    say("other", channel="b")
    waits = []
    for _ in range(11):
        send_due()
        assert (send_due(), receiver.words) == (0, ["other"])
        waits.append(wait())
        time_machine.shift(wait())
    send_due()
    assert (waits, receiver.words) == ([2, 4, 8, 16, 32, 64, 128, 256, 512, 900, 900], ["other", "one", "two"])


@pytest.mark.parametrize(("asked", "waited"), [(70.2, 70), (-5, 0), (float("nan"), 0), (float("inf"), 2 * 86400)])
def test_a_receivers_own_wait_is_kept_within_reason(receiver, time_machine, asked, waited):
    time_machine.move_to(timezone.now(), tick=False)
    receiver.errors["one"] = [TryLater("Too fast.", asked)]
    say("one")
    send_due()
    assert (wait(), states()) == (waited, [("waiting", 1, "Too fast.")])


def test_what_has_waited_two_days_is_given_up_and_pruned_a_week_later(receiver, time_machine):
    time_machine.move_to(timezone.now())
    receiver.errors["old"] = [TryLater("Down.")]
    say("old", "older")
    time_machine.shift(timedelta(days=2))
    say("new")
    send_due()
    assert states() == [("failed", 1, "Given up. Down."), ("failed", 0, "Given up. Down."), ("waiting", 0, "")]
    assert prune()["deliveries"] == 0
    time_machine.shift(timedelta(days=7, minutes=1))
    assert (prune()["deliveries"], states(), Hold.objects.count()) == (2, [("waiting", 0, "")], 0)


def test_one_that_is_not_due_holds_up_no_other(receiver):
    say("later", not_before=timezone.now() + timedelta(hours=1))
    say("now")
    assert (send_due(), send_due(), receiver.words) == (1, 0, ["now"])


def test_a_delivery_that_breaks_its_sender_is_given_up_and_its_error_is_not_quoted(receiver, caplog):
    secret = uuid4().hex
    receiver.errors["bad"] = [RuntimeError(secret)] * 9
    say("bad", "next")
    while send_due():
        retry_now("a")
    assert [state[:2] for state in states()] == [("failed", 5), ("sent", 1)]
    assert "RuntimeError" in caplog.text
    assert secret not in caplog.text + str(states())


def test_one_worker_has_a_channel_and_it_comes_back_if_that_one_dies(receiver, time_machine):
    time_machine.move_to(timezone.now())
    say("one")
    assert [running._take("a", uuid4()) for _ in range(2)] == [True, False]
    retry_now("a")
    assert send_due() == 0
    time_machine.shift(11)
    assert (send_due(), receiver.words) == (1, ["one"])


def test_a_worker_that_has_lost_its_channel_stops(receiver, monkeypatch):
    def stall(deliveries):
        Hold.objects.update(worker=uuid4())
        return receiver(deliveries)

    monkeypatch.setitem(senders, "words", stall)
    say("one", "two")
    send_due()
    assert (receiver.words, Hold.objects.count()) == (["one"], 1)


def test_a_worker_keeps_its_hold_for_as_long_as_it_is_sending(transactional_db, monkeypatch):
    ends, answered = set(), Event()

    def slow(deliveries):
        answered.wait(60)
        return Outcome(sent=deliveries)

    def between_polls(seconds):
        ends.update(Hold.objects.values_list("until", flat=True))
        if answered.wait(0.01) and not Hold.objects.exists():
            raise SystemExit
        if len(ends) > 2 or next(polls) > 1000:
            answered.set()

    polls = count()
    monkeypatch.setitem(senders, "words", slow)
    monkeypatch.setattr(running, "RENEW_SECONDS", 0)
    monkeypatch.setattr(running, "time", SimpleNamespace(monotonic=monotonic, sleep=between_polls))
    say("one")
    with pytest.raises(SystemExit):
        running.keep_sending()
    assert (len(ends) > 2, states()) == (True, [("sent", 1, "")])
