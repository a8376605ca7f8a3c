"""A PostgreSQL whose connections stay open and say nothing, as when it is frozen or a proxy is stuck."""

import asyncio
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import psycopg
import pytest
from django.db import OperationalError
from django.db.utils import ConnectionHandler

from questhall.databases.postgresql import connections
from questhall.environment import database_settings
from questhall.live import notifications
from questhall.live.publishing import CHANNEL
from tests.questhall.hosting.site import wait_until


@pytest.fixture(scope="module")
def url(cluster):
    return cluster.new_database()


@pytest.fixture
def site(url, monkeypatch, django_db_blocker):
    """A connection such as a request has, with the timeouts shortened."""
    monkeypatch.setattr(connections.Connection, "is_serving", True)
    for name in ("CHECK_TIMEOUT", "QUERY_TIMEOUT", "ABANDONED_AFTER"):
        monkeypatch.setattr(connections, name, 1)
    site = ConnectionHandler({"default": {}, "silent": database_settings(url, Path())})["silent"]
    with django_db_blocker.unblock():
        yield site
        site.close()
        site.close_pool()


@pytest.fixture
def other(url):
    with psycopg.connect(url, autocommit=True, options="-c statement_timeout=30s") as other:
        yield other


@pytest.fixture
def freeze(other):
    """Stops the server's end of each of the site's connections."""

    def freeze():
        others = "datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
        for (process,) in other.execute(f"SELECT pid FROM pg_stat_activity WHERE {others}").fetchall():
            os.kill(process, signal.SIGSTOP)
            thaw.callback(os.kill, process, signal.SIGCONT)

    with ExitStack() as thaw:
        yield freeze


def prompt(site, query="SELECT 1"):
    with site.cursor() as cursor:
        cursor.execute(query)
        return cursor.fetchone()[0]


def test_a_query_is_given_up_on_and_the_next_request_gets_a_live_connection(site, freeze):
    prompt(site)
    # Idle ones, which go silent with it.
    for idle in [site.pool.getconn() for _ in range(3)]:
        site.pool.putconn(idle)
    freeze()
    with pytest.raises(OperationalError, match="stopped answering"):
        prompt(site)
    site.close()
    assert prompt(site) == 1


def test_the_locks_of_a_request_that_went_silent_are_freed(site, other):
    site.set_autocommit(False)
    assert prompt(site, "SELECT pg_try_advisory_xact_lock(1)")
    assert other.execute("SELECT 'taken', pg_advisory_xact_lock(1)").fetchone()[0] == "taken"


def test_a_request_that_is_waiting_gets_a_connection_once_the_database_is_back(site, cluster):
    """Though no other request comes to make the pool try again."""
    pool = site.pool
    pool.reconnect_timeout = 0.1
    cluster.stop()
    with ThreadPoolExecutor() as threads:
        try:
            pool.open()
            waiting = threads.submit(pool.getconn, timeout=60)
            # Without being told to start afresh, it would give up after two tries for itself and two for the request.
            wait_until(lambda: pool.get_stats().get("connections_errors", 0) > 4)
        finally:
            cluster.start()
        pool.putconn(waiting.result())


def test_the_listener_reconnects_and_needs_no_selector_loop(site, other, freeze, monkeypatch):
    monkeypatch.setattr(notifications, "connection", site)
    monkeypatch.setattr(notifications, "CHECK_EVERY", 0.1)
    monkeypatch.setattr(notifications, "RETRY_AFTER", 0)

    async def listen():
        # As on Windows' Proactor loop.
        monkeypatch.setattr(asyncio.get_running_loop(), "add_reader", None)
        news, heard = asyncio.Event(), 0
        task = asyncio.create_task(notifications.hear_notifications(news))
        for then in (freeze, lambda: other.execute(f"NOTIFY {CHANNEL}"), task.cancel):
            heard += await asyncio.wait_for(news.wait(), 30)
            news.clear()
            then()
        return heard

    assert asyncio.run(listen()) == 3
