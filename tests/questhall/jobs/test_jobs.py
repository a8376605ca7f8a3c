from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from questhall.jobs import running
from questhall.jobs.models import Job


@pytest.fixture
def calls(db, monkeypatch):
    made = []

    def note(word):
        made.append(word)
        if word == "fail":
            raise RuntimeError
        if word == "outage":
            raise OperationalError

    monkeypatch.setitem(running.handlers, "note", note)
    return made


def make_due():
    Job.objects.update(run_at=timezone.now())


def test_jobs_run_when_due_oldest_first_and_only_once(calls):
    for word, seconds in (("second", -1), ("later", 60), ("first", -2)):
        running.enqueue("note", timezone.now() + timedelta(seconds=seconds), word=word)
    assert (running.run_due_jobs(), running.run_due_jobs(), calls) == (2, 0, ["first", "second"])


def test_a_failing_job_waits_twice_as_long_each_time_and_is_given_up_at_last(calls, monkeypatch):
    monkeypatch.setattr(running, "MOST_ATTEMPTS", 3)
    running.enqueue("note", timezone.now(), word="fail")
    waits = []
    while running.run_due_jobs():
        waits += [round((job.run_at - timezone.now()).total_seconds()) for job in Job.objects.all()]
        make_due()
    assert (waits, len(calls)) == ([5, 10], 3)


def test_a_job_outlasts_any_number_of_outages(calls):
    Job.objects.create(name="note", arguments={"word": "outage"}, run_at=timezone.now(), attempts=100)
    with pytest.raises(OperationalError):
        running.run_due_jobs()
    assert round((Job.objects.get().run_at - timezone.now()) / timedelta(minutes=10)) == 6


def test_of_two_workers_one_takes_a_job_and_it_comes_back_if_that_one_dies(calls):
    running.enqueue("note", timezone.now(), word="once")
    assert [running._take(job) for job in (Job.objects.get(), Job.objects.get())] == [True, False]
    assert running.run_due_jobs() == 0
    make_due()
    assert (running.run_due_jobs(), calls) == (1, ["once"])
