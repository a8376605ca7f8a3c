import errno
import os
import signal
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from http.client import HTTPException
from threading import Barrier

import httpx

from tests.helpers import PASSWORD
from tests.questhall.hosting.site import new_sheet, run, together, wait_until
from tests.server import copy_first_start, free_port, serving
from tests.wire import Wire


def party_on_a_mission(gm):
    campaign = gm.do("POST", "campaigns/", name="The Long Road", system="systopia")["id"]
    plan = {"name": "Salt Road", "level": 1, "reward": {"exp": 7, "money": 100}}
    mission = f"missions/{gm.do('POST', f'campaigns/{campaign}/missions/', **plan)['id']}/"
    party = [new_sheet(gm, campaign=campaign, status="ready") for _ in range(5)]
    for sheet in party:
        gm.do("POST", f"{sheet}approve/")
        gm.do("POST", f"{mission}signups/", character=sheet.split("/")[1])
    return party, mission


def earnings(gm, party):
    characters = [gm.do("GET", sheet) for sheet in party]
    return {(character["build"]["exp"], character["money"]) for character in characters}


def test_a_killed_server_loses_no_acknowledged_edit_and_half_pays_no_mission(tmp_path, database):
    with serving(tmp_path, database=database) as server:
        gm = Wire.signed_up(server.url, "gm")
        (party, mission), sheet = party_on_a_mission(gm), new_sheet(gm)
        [(exp, money)] = earnings(gm, party)
    acknowledged, payments = {}, []

    def edit():
        for _ in range(2000):
            name = f"Name {len(acknowledged)}"
            acknowledged[gm.do("PATCH", sheet, name=name)["version"]] = name

    def pay():
        for _ in range(2000):
            payments.append(gm.call("POST", f"{mission}{'void' if len(payments) % 2 else 'complete'}/")[0])

    for kills in range(4):
        with serving(tmp_path, database=database) as server, ThreadPoolExecutor() as pool:
            gm.url = server.url
            paid = gm.do("GET", mission)["status"] == "completed"
            assert earnings(gm, party) == {(exp + 7 * paid, money + 100 * paid)}
            if kills:
                last, stored = max(acknowledged), gm.do("GET", sheet)
                # The edit that was under way may have been saved without a reply.
                assert (stored["version"], stored["name"]) in {
                    (last, acknowledged[last]),
                    (last + 1, f"Name {len(acknowledged)}"),
                }
            enough = len(acknowledged) + 3 + kills, len(payments) + 3
            writers = [pool.submit(edit), pool.submit(pay)]
            wait_until(lambda: len(acknowledged) >= enough[0] and len(payments) >= enough[1])  # noqa: B023
            os.killpg(server.process.pid, signal.SIGKILL)
            for writer in writers:
                with suppress(OSError, HTTPException, ValueError):
                    writer.result()
    assert set(payments) <= {200, 409}


def test_twenty_writers_on_sqlite_never_find_it_locked(tmp_path):
    with serving(tmp_path, "--workers", "2", database="") as server:
        wire = Wire.signed_up(server.url, "writer")

        def write(_):
            sheet = new_sheet(wire)
            return [wire.call("PATCH", sheet, {"Idempotency-Key": f"{sheet}{n}"}, name=f"N{n}")[0] for n in range(15)]

        assert together(20, write) == [[200] * 15] * 20
    assert "locked" not in server.log.read_text()


def test_a_restart_of_postgresql_is_a_503_and_then_streams_carry_on(tmp_path, cluster):
    with serving(tmp_path, database=cluster.new_database()) as server, httpx.Client(timeout=60) as browser:
        wire = Wire.signed_up(server.url, "player")
        sheet = new_sheet(wire)
        browser.get(f"{server.url}/accounts/sign-in/")
        form = {"username": "player", "password": PASSWORD, "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        assert browser.post(f"{server.url}/accounts/sign-in/", data=form).status_code == 302
        stream = wire.stream(sheet)
        # Fills the pool, so that all ten of its connections die.
        together(20, lambda number: wire.do("PATCH", sheet, name=f"Name {number}"))
        stream.until(version=wire.do("PATCH", sheet, name="Before")["version"])
        cluster.stop()
        try:
            with ThreadPoolExecutor() as pool:
                pages = pool.map(browser.get, (f"{server.url}/{path}" for path in ("healthz", sheet, "")))
                status, refusal = wire.call("PATCH", sheet, name="During")
                health, *pages = pages
        finally:
            cluster.start()
        assert (status, refusal["code"], health.status_code) == (503, "unavailable", 503)
        for page in pages:
            assert (page.status_code, page.headers["Retry-After"], "Back in a moment" in page.text) == (503, "2", True)
        assert len(stream.until(version=wire.do("PATCH", sheet, name="After")["version"])) == 1

        # One that no request saw.
        together(20, lambda number: wire.do("PATCH", sheet, name=f"Name {number}"))
        cluster.stop()
        cluster.start()
        stream.until(version=wire.do("PATCH", sheet, name="Again")["version"])
        stream.close()
    assert "Traceback" not in server.log.read_text()


def test_two_servers_start_together_and_act_as_one(tmp_path, cluster):
    database, start = cluster.new_database(), Barrier(2)
    env = {"QUESTHALL_SECRET_KEY": "the same on both", "QUESTHALL_THROTTLE": "on"}
    with ExitStack() as stack:

        def boot(number):
            folder = tmp_path / str(number)
            folder.mkdir()
            start.wait()
            return stack.enter_context(serving(folder, database=database, env=env))

        servers = together(2, boot)
        first = Wire.signed_up(servers[0].url, "player")
        wires, sheet = [first, Wire(servers[1].url, first.token)], new_sheet(first)

        streams = [wire.stream(sheet) for wire in wires]
        versions = sorted(together(10, lambda n: wires[n % 2].do("PATCH", sheet, name=f"Name {n}")["version"]))
        for stream in streams:
            assert [event["version"] for event in stream.until(version=versions[-1])] == versions
            stream.close()

        def sign_in(number, password):
            return wires[number % 2].call("POST", "auth/token/", username="player", password=password)[0]

        assert [sign_in(number, "wrong") for number in range(5)] == [401, 401, 401, 401, 429]
        assert [sign_in(number, PASSWORD) for number in range(2)] == [429, 429]

        def become_a_guest(number):
            token = "x" * 32
            form = {"start": "systopia", "csrfmiddlewaretoken": token}
            address = f"{servers[number % 2].url}/characters/new/"
            return httpx.post(address, data=form, cookies={"csrftoken": token}, timeout=60).status_code

        with ThreadPoolExecutor(8) as pool:
            # An address may make 60 accounts an hour, and has made one.
            assert sorted(pool.map(become_a_guest, range(64))) == [302] * 59 + [429] * 5
    assert ["Traceback" in server.log.read_text() for server in servers] == [False, False]

    with serving(tmp_path, database=database) as with_its_own_key:
        logs = [server.log.read_text() for server in (*servers, with_its_own_key)]
    assert ["the same QUESTHALL_SECRET_KEY" in log for log in logs] == [False, False, True]


def test_a_server_that_missed_an_upgrade_refuses_to_start(tmp_path):
    copy_first_start(tmp_path, "")
    with closing(sqlite3.connect(tmp_path / "questhall.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO django_migrations (app, name, applied) VALUES ('sheets', '9999_next', '2030-01-01')"
        )
    status, output = run(tmp_path, "serve", "--port", free_port())
    assert (status, output.startswith("The database is from a newer release")) == (1, True)


def test_two_servers_start_together_in_one_empty_folder(tmp_path):
    with ExitStack() as stack:
        servers = together(2, lambda _: stack.enter_context(serving(tmp_path, database="")))
        assert [httpx.get(server.url).status_code for server in servers] == [200, 200]


def test_workers_do_not_outlive_a_parent_that_is_killed(tmp_path):
    with serving(tmp_path, "--workers", "2", database="") as server:
        server.process.kill()

        def port_is_free():
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", httpx.URL(server.url).port)) == errno.ECONNREFUSED

        try:
            wait_until(port_is_free)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(server.process.pid, signal.SIGKILL)
