"""The figures that come from the database. They are the whole site's, so every server gives the same."""

from datetime import datetime, timedelta

from django.db.models import Count, Min, Q
from django.utils import timezone
from prometheus_client import Metric
from prometheus_client.core import GaugeMetricFamily

from questhall.databases.outages import OUTAGES
from questhall.deliveries.models import Delivery, Hold
from questhall.deliveries.sending import senders, waiting
from questhall.jobs.models import Job


def from_database() -> list[Metric]:
    now = timezone.now()
    try:
        found = [*_jobs(now), *_deliveries(now)]
    except OUTAGES:
        found = []
    return [GaugeMetricFamily("questhall_database_up", "Whether the database answered.", int(bool(found))), *found]


def _jobs(now: datetime) -> list[Metric]:
    due = Q(run_at__lte=now)
    found = Job.objects.aggregate(oldest=Min("run_at", filter=due), **_states(due, Q(attempts__gt=0) & ~due))
    jobs = GaugeMetricFamily("questhall_jobs", "Jobs that are waiting.", labels=["state"])
    age = _age(found.pop("oldest"), now)
    for state, count in found.items():
        jobs.add_metric([state], count)
    return [jobs, GaugeMetricFamily("questhall_job_delay_seconds", "How long the oldest job has been due.", age)]


def _deliveries(now: datetime) -> list[Metric]:
    # A receiver that is away holds up its own channel for as long as two days, and that is no fault of the server.
    put_off = Q(channel__in=Hold.objects.filter(worker=None, until__gt=now).values("pk"))
    ready = Q(not_before__lte=now)
    failed = Delivery.objects.filter(state=Delivery.State.FAILED, finished_at__gt=now - timedelta(hours=1))
    counts = GaugeMetricFamily("questhall_deliveries", "Deliveries that are waiting.", labels=["sender", "state"])
    delays = GaugeMetricFamily(
        "questhall_delivery_delay_seconds", "How long the oldest delivery has been due.", labels=["sender"]
    )
    failures = GaugeMetricFamily("questhall_deliveries_failed", "Given up in the last hour.", labels=["sender"])
    due = ready & ~put_off
    for sender in sorted(senders):
        own = waiting().filter(sender=sender)
        found = own.aggregate(oldest=Min("not_before", filter=due), **_states(due, ready & put_off))
        delays.add_metric([sender], _age(found.pop("oldest"), now))
        for state, count in found.items():
            counts.add_metric([sender, state], count)
        failures.add_metric([sender], failed.filter(sender=sender).count())
    return [counts, delays, failures]


def _states(due: Q, retrying: Q) -> dict[str, Count]:
    states = {"due": due, "retrying": retrying, "later": ~due & ~retrying}
    return {state: Count("pk", filter=rows) for state, rows in states.items()}


def _age(oldest: datetime | None, now: datetime) -> float:
    return (now - oldest).total_seconds() if oldest else 0
