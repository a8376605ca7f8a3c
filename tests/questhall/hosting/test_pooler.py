"""PgBouncer in transaction mode, where one client's transactions run in whichever session is free."""

import asyncio
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
from django.db.utils import ConnectionHandler

from questhall.environment import database_settings
from questhall.live import notifications
from questhall.live.publishing import CHANNEL
from tests.questhall.hosting.proxies import pgbouncer
from tests.questhall.hosting.site import new_sheet, run, together, wait_until
from tests.server import free_port, serving
from tests.wire import Wire


@pytest.fixture
def direct(cluster):
    return cluster.new_database()


@pytest.fixture
def pooled(direct):
    with pgbouncer(direct) as url:
        yield url


def test_a_site_migrates_streams_and_backs_up_and_leaves_no_lock_behind(tmp_path, direct, pooled):
    env = {"QUESTHALL_DIRECT_DATABASE_URL": direct}
    with serving(tmp_path, database=pooled, env=env) as server, psycopg.connect(direct, autocommit=True) as admin:
        wire = Wire.signed_up(server.url, "player")
        sheet = new_sheet(wire)
        with closing(wire.stream(sheet)) as stream:
            versions = sorted(together(8, lambda number: wire.do("PATCH", sheet, name=f"Name {number}")["version"]))
            assert [event["version"] for event in stream.until(version=versions[-1])] == versions
        assert wire.do("GET", "account/export/")["account"]["username"] == "player"
        assert run(tmp_path, "backup", tmp_path / "site.backup", database=pooled, env=env)[0] == 0
        locks = "SELECT 1 FROM pg_locks JOIN pg_database d ON d.oid = database WHERE datname = current_database()"
        wait_until(lambda: not admin.execute(f"{locks} AND locktype = 'advisory'").fetchall())
    assert "Traceback" not in server.log.read_text()


def test_without_the_direct_address_it_says_what_to_set(tmp_path, pooled):
    status, output = run(tmp_path, "serve", "--port", free_port(), database=pooled)
    assert (status, "Set QUESTHALL_DIRECT_DATABASE_URL" in output) == (1, True)


@pytest.fixture
def site(direct, pooled, django_db_blocker):
    site = ConnectionHandler({"default": {}, "pooled": database_settings(pooled, Path(), direct)})["pooled"]
    with django_db_blocker.unblock():
        yield site
        site.close()
        site.close_pool()


def test_rows_can_be_read_on_while_another_client_has_taken_the_session(site, pooled):
    with site.chunked_cursor() as rows, psycopg.connect(pooled) as other:
        rows.execute("SELECT generate_series(1, 4)")
        first = rows.fetchmany(2)
        other.execute("SELECT 1")
        assert first + rows.fetchmany(2) == [(1,), (2,), (3,), (4,)]


def test_in_a_transaction_rows_still_wait_on_the_server(site):
    """Or an export would hold all of a campaign's pictures in memory."""
    with site.cursor() as cursor:
        cursor.execute("BEGIN")
        with site.chunked_cursor() as rows:
            rows.execute("SELECT generate_series(1, 4)")
            cursor.execute("SELECT count(*) FROM pg_cursors")
            assert cursor.fetchone() == (1,)
        cursor.execute("ROLLBACK")


def test_the_listener_goes_past_the_pooler(site, direct, monkeypatch):
    monkeypatch.setattr(notifications, "connection", site)

    async def listen():
        news = asyncio.Event()
        task = asyncio.create_task(notifications.hear_notifications(news))
        await asyncio.wait_for(news.wait(), 30)
        news.clear()
        with psycopg.connect(direct, autocommit=True) as other:
            other.execute(f"NOTIFY {CHANNEL}")
        heard = await asyncio.wait_for(news.wait(), 30)
        task.cancel()
        return heard

    assert asyncio.run(listen())
