"""No client, heavy request or stuck writer can take all of a worker's threads."""

import asyncio
import sqlite3
from contextlib import closing
from threading import Event

import pytest
from django.db import OperationalError, connection
from django.http import HttpResponse

from questhall import threads
from questhall.databases.sqlite3 import base as sqlite_backend
from questhall.http import heavy_work as heavy
from questhall.http.handler import PooledHandler
from questhall.threads import SPARE_THREADS, THREADS, RequestThreads

CROWD = THREADS + SPARE_THREADS + 6


def while_blocked(clients, blocked, unblock, read=lambda: "read"):
    """Send a request from each client that blocks, and then another user's. Gives its answer, and then theirs."""

    async def scenario():
        pool = RequestThreads()
        waiting = [asyncio.create_task(pool.run(client, blocked, is_address=True)) for client in clients]
        try:
            answer = await asyncio.wait_for(asyncio.create_task(pool.run("another user", read)), 15)
        finally:
            unblock()
        return answer, await asyncio.gather(*waiting, return_exceptions=True)

    return asyncio.run(scenario())


def test_one_client_gets_two_threads(monkeypatch):
    monkeypatch.setattr(threads, "LONGEST_CLAIM", 60)
    go, started = Event(), []
    answer, theirs = while_blocked(["greedy"] * CROWD, lambda: started.append(1) or go.wait(), go.set, started.copy)
    assert len(answer) <= 2
    assert theirs == [True] * CROWD


def test_streams_that_all_reconnect_at_once_hold_up_no_page():
    go, started = Event(), []

    async def scenario():
        pool = RequestThreads()
        opening = (pool.run(n // 3, lambda: started.append(1) or go.wait(), can_wait=True) for n in range(CROWD))
        streams = asyncio.gather(*opening)
        try:
            # Even a page of someone whose own streams are waiting.
            seen = await asyncio.wait_for(asyncio.create_task(pool.run(0, started.copy)), 15)
        finally:
            go.set()
        return seen, await streams

    seen, opened = asyncio.run(scenario())
    assert len(seen) <= 2
    assert opened == [True] * CROWD


def test_a_hung_request_stops_counting_against_its_address(monkeypatch):
    monkeypatch.setattr(threads, "LONGEST_CLAIM", 0.01)
    go = Event()
    assert while_blocked(["another user"] * 4, go.wait, go.set) == ("read", [True] * 4)


@pytest.mark.django_db
def test_heavy_requests_wait_without_a_thread_and_the_rest_are_refused(monkeypatch):
    monkeypatch.setattr(heavy, "LONGEST_WAIT", 30)
    go, inside = Event(), []

    def work():
        with heavy.heavy_work(), heavy.heavy_work():
            inside.append(1)
            go.wait()
            return len(inside), inside.pop()

    answer, theirs = while_blocked(range(CROWD), work, go.set)
    assert answer == "read"
    assert theirs.count((1, 1)) > SPARE_THREADS
    assert {type(each) for each in theirs} <= {tuple, heavy.Busy}


def test_a_busy_worker_says_when_to_try_again(visitor, monkeypatch):
    monkeypatch.setattr(heavy, "_turn", type("Taken", (), {"acquire": lambda *_, **__: False})())
    route, large = "/api/v1/systems/saluna/evaluate/", {"build": {"story": {"notes": "n" * 10_000}}}
    reply = visitor.post(route, large, format="json")
    assert (reply.status_code, reply.json()["code"], reply["Retry-After"]) == (503, "unavailable", "2")
    assert visitor.post(route, {"build": {}}, format="json").status_code == 200


@pytest.mark.django_db(transaction=True)
def test_reads_go_on_while_another_program_holds_sqlites_write_lock(monkeypatch, tmp_path):
    monkeypatch.setattr(sqlite_backend, "STUCK_AFTER", 0.05)
    file = tmp_path / "site.sqlite3"
    options = {"init_command": "PRAGMA journal_mode=WAL", "timeout": 20}

    def execute(sql):
        database = sqlite_backend.DatabaseWrapper(connection.settings_dict | {"NAME": file, "OPTIONS": options})
        with closing(database), database.cursor() as cursor:
            return cursor.execute(sql).fetchall()

    execute("CREATE TABLE notes (text)")
    with closing(sqlite3.connect(file, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        answer, theirs = while_blocked(
            range(CROWD),
            lambda: execute("INSERT INTO notes VALUES ('late')"),
            other.rollback,
            lambda: execute("SELECT COUNT(*) FROM notes"),
        )
    assert answer == [(0,)]
    assert {type(each) for each in theirs} <= {list, OperationalError}
    assert execute("SELECT COUNT(*) FROM notes") == [(theirs.count([]),)]
    assert theirs.count([]) > SPARE_THREADS


@pytest.mark.parametrize(("method", "is_answered"), [("GET", False), ("POST", True)])
def test_a_read_is_dropped_if_its_client_leaves_while_it_waits_and_a_write_is_not(method, is_answered):
    class Handler(PooledHandler):
        def _respond(self, scope, body):
            return HttpResponse()

    async def overloaded():
        handler, sent, messages = Handler(), [], asyncio.Queue()
        handler.threads.places = asyncio.Semaphore(0)

        async def send(message):
            sent.append(message)

        request = asyncio.create_task(handler({"type": "http", "method": method, "headers": []}, messages.get, send))
        for kind in ("http.request", "http.disconnect"):
            await messages.put({"type": kind})
            for _ in range(3):
                await asyncio.sleep(0)
        handler.threads.places.release()
        await request
        return sent

    assert bool(asyncio.run(overloaded())) == is_answered


def test_streams_that_are_opening_do_not_wait_behind_a_long_line():
    async def overloaded():
        pool, order = RequestThreads(), []
        pool.places = asyncio.Semaphore(0)

        def start(name, **options):
            return asyncio.create_task(pool.run(name, lambda: order.append(name), **options))

        waiting = [*map(start, range(20)), *(start(f"stream {number}", can_wait=True) for number in range(4))]
        await asyncio.sleep(0)
        pool.places.release()
        await asyncio.gather(*waiting)
        return order

    order = asyncio.run(overloaded())
    assert [each for each in order if isinstance(each, int)] == list(range(20))
    assert order.index("stream 3") < order.index(8)
