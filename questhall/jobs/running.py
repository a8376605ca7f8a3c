"""Queueing jobs and running them. A job is run at least once, so it must be safe to run twice."""

import logging
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from threading import Thread
from typing import NoReturn

from django.db import connection
from django.utils import timezone

from questhall.databases.outages import OUTAGES
from questhall.databases.postgresql.connections import Connection
from questhall.jobs.models import Job

POLL_SECONDS, PAUSE_AFTER_FAULT = 0.5, 1
FIRST_RETRY, LONGEST_RETRY = timedelta(seconds=5), timedelta(hours=1)
MOST_ATTEMPTS = 20

logger = logging.getLogger(__name__)
handlers: dict[str, Callable[..., None]] = {}
"""An app adds its own when it is ready. A name is stored in rows, so it never changes."""
loops: dict[str, Callable[[], NoReturn]] = {}
"""Work that waits on the network. The worker gives each a thread, so that it delays no job."""
watchers: list[Callable[[], None]] = []
"""Quick checks that may queue jobs. The worker calls each before it looks for due ones."""


def enqueue(name: str, run_at: datetime, **arguments: str) -> None:
    Job.objects.create(name=name, arguments=arguments, run_at=run_at)


def run_due_jobs() -> int:
    """Run each job whose time has come, oldest first, and return how many were tried."""
    for watcher in watchers:
        try:
            watcher()
        except OUTAGES:
            raise
        except Exception:
            logger.exception("The watcher %s failed, and will be called again.", watcher.__name__)
    tried, now = 0, timezone.now()
    while job := Job.objects.filter(run_at__lte=now).order_by("run_at", "pk").first():
        if _take(job):
            _run(job)
            tried += 1
    return tried


def keep_running_jobs() -> NoReturn:
    # A job takes the same locks as a request, and this process may answer none.
    Connection.is_serving = True
    for name, loop in loops.items():
        Thread(target=loop, name=name, daemon=True).start()
    while True:
        try:
            run_due_jobs()
        except Exception as error:
            logger.warning("Jobs can't be read, and will be tried again: %r", error)
            connection.close()
            time.sleep(PAUSE_AFTER_FAULT)
        if connection.vendor != "sqlite":
            # Back to the pool.
            connection.close()
        time.sleep(POLL_SECONDS)


def _take(job: Job) -> bool:
    """Put the job off until its retry. Of several workers, only the one whose update finds it unchanged has it."""
    retry_at = timezone.now() + min(FIRST_RETRY * 2 ** min(job.attempts, MOST_ATTEMPTS), LONGEST_RETRY)
    return bool(Job.objects.filter(pk=job.pk, attempts=job.attempts).update(run_at=retry_at, attempts=job.attempts + 1))


def _run(job: Job) -> None:
    try:
        handlers[job.name](**job.arguments)
    except OUTAGES:
        # The database is at fault, and not the job, which stays for its retry.
        raise
    except Exception:
        is_last = job.attempts + 1 >= MOST_ATTEMPTS
        fate, about = (
            "is given up" if is_last else "will be tried again",
            {"job": job.name, "attempt": job.attempts + 1},
        )
        logger.exception("The job %s failed, and %s.", job, fate, extra=about)
        if not is_last:
            return
    job.delete()
