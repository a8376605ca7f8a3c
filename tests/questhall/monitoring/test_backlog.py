"""Jobs and deliveries, as the metrics and the JSON log show them."""

import json
import logging
from datetime import timedelta
from uuid import uuid4

import psycopg
import pytest
import time_machine
from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from questhall.deliveries.models import Delivery, Hold
from questhall.deliveries.sending import TryLater, Undeliverable, deliver, senders
from questhall.environment import metrics_token
from questhall.jobs.models import Job
from questhall.jobs.running import enqueue, handlers, run_due_jobs
from questhall.monitoring.logs import Formatter
from tests.questhall.deliveries.worker import send_due

TOKEN = "the-hosts-own-token"
pytestmark = pytest.mark.django_db


@pytest.fixture
def scrape(client, settings):
    settings.METRICS_TOKEN = TOKEN

    def figures():
        text = client.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
        samples = (sample for family in text_string_to_metric_families(text) for sample in family.samples)
        return {" ".join([each.name.removeprefix("questhall_"), *each.labels.values()]): each.value for each in samples}

    return figures


@pytest.fixture
def after():
    """Stops the clock, and gives the time so many seconds on."""
    with time_machine.travel(timezone.now(), tick=False):
        yield lambda seconds: timezone.now() + timedelta(seconds=seconds)


def logged(caplog):
    return [json.loads(Formatter().format(record)) for record in caplog.records]


def test_metrics_are_off_without_a_token(client):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404


@pytest.mark.parametrize("token", ["short", "sixteen or more with spaces", "é" * 20])
def test_a_weak_token_is_refused(token):
    with pytest.raises(ImproperlyConfigured, match="QUESTHALL_METRICS_TOKEN must be 16 or more"):
        metrics_token(token)


def test_only_a_job_that_is_due_is_late(scrape, after):
    assert scrape()["job_delay_seconds"] == 0
    for seconds, attempts in [(-90, 0), (-5, 2), (30, 1), (60, 0), (600, 0), (6000, 0)]:
        Job.objects.create(name="deadline", run_at=after(seconds), attempts=attempts)
    expected = {"jobs due": 2, "jobs retrying": 1, "jobs later": 3, "job_delay_seconds": 90}
    assert expected.items() <= scrape().items()


def test_a_receiver_that_is_away_makes_no_delivery_late(scrape, after):
    for channel, seconds in [("away", -9000), ("away", -8000), ("sending", -40), ("free", -7), ("free", 60)]:
        deliver("webhook", channel, {}, not_before=after(seconds))
    Hold.objects.create(channel="away", until=after(60))
    Hold.objects.create(channel="sending", until=after(10), worker=uuid4())
    for state, seconds in [("failed", -60), ("failed", -4000), ("sent", -60)]:
        Delivery.objects.create(sender="webhook", channel="done", state=state, finished_at=after(seconds))
    assert {
        "deliveries webhook due": 2,
        "deliveries webhook retrying": 2,
        "deliveries webhook later": 1,
        "delivery_delay_seconds webhook": 40,
        "deliveries_failed webhook": 1,
        "deliveries push due": 0,
    }.items() <= scrape().items()


def test_the_workers_figures_are_given_while_the_database_is_away(scrape, monkeypatch):
    def away(*given, **named):
        raise OperationalError

    monkeypatch.setattr("django.db.models.QuerySet.aggregate", away)
    figures = scrape()
    assert (figures["database_up"], "streams" in figures, "jobs due" in figures) == (0, True, False)


def test_a_failed_job_is_logged_without_its_arguments(caplog, monkeypatch):
    monkeypatch.setitem(handlers, "count", lambda text: int(text))
    text = "kept-quiet"
    enqueue("count", timezone.now(), text=text)
    run_due_jobs()
    (line,) = logged(caplog)
    assert (line["job"], line["attempt"], line["error"]) == ("count", 1, "ValueError")
    assert text not in str(line)


@pytest.mark.parametrize(("error", "fate"), [(TryLater, "will be tried again"), (Undeliverable, "is given up")])
def test_a_failed_delivery_is_logged_without_its_contents(caplog, monkeypatch, error, fate):
    def refuse(deliveries):
        raise error("The receiver said no.")

    caplog.set_level(logging.INFO, "questhall")
    monkeypatch.setitem(senders, "pigeon", refuse)
    deliver("pigeon", "loft:1", {"text": "kept-quiet"}, about="kept-quiet")
    send_due()
    (line,) = logged(caplog)
    assert line["message"] == f"A delivery failed, and {fate}. The receiver said no."
    assert (line["sender"], line["channel"], line["attempt"]) == ("pigeon", "loft:1", 1)
    assert "kept-quiet" not in str(line)


def test_the_pools_warning_says_why_postgresql_cannot_be_reached(caplog):
    error = psycopg.OperationalError("connection failed: too many clients already\nDETAIL: kept-quiet")
    logging.getLogger("psycopg.pool").warning("error connecting in %r: %s", "pool-1", error)
    (line,) = logged(caplog)
    assert line["message"].endswith("OperationalError: connection failed: too many clients already")


def test_a_line_break_in_a_message_stays_inside_its_line(caplog):
    logging.getLogger("questhall.any").warning("It said %s", "one\ntwo\r\u2028three")
    assert len(Formatter().format(caplog.records[0]).splitlines()) == 1
