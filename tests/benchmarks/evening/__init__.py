"""An evening on two servers behind nginx: an upgrade from the first release, a kill, and a restart of PostgreSQL.

`EVENING_PEOPLE` and `EVENING_SECONDS` set its size. `EVENING_PGBOUNCER` is `transaction` or `session`, to use one.
"""

import asyncio
import os
import signal
import statistics
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import psycopg

from tests.benchmarks.evening import audit
from tests.benchmarks.evening.machines import (
    FIRST_RELEASE,
    Machine,
    cpu_seconds,
    first_release,
    proxies,
    restore_first_site,
    server_mb,
)
from tests.benchmarks.evening.pages import Page, Record
from tests.benchmarks.evening.tables import SEATS, Table, leave_a_fight_running
from tests.benchmarks.rig import show
from tests.questhall.hosting.cluster import running_cluster
from tests.questhall.hosting.proxies import nginx, pgbouncer
from tests.releases.files import load
from tests.server import ROOT
from tests.stand_ins.discord import Discord
from tests.stand_ins.push import push_service
from tests.wire import Wire

PEOPLE, SECONDS = int(os.environ.get("EVENING_PEOPLE", 200)), int(os.environ.get("EVENING_SECONDS", 180))
PGBOUNCER = os.environ.get("EVENING_PGBOUNCER", "")
# A fight stops moving on by itself after 100 turns.
FIGHTS_BY_POST, TURN_LIMIT = 4, 3 + SECONDS // 60
DATABASE_AWAY, LONGEST_WAIT = 5, 90
KINDS = {
    "A sheet's edit or roll": ("edit", "roll"),
    "A post": ("post",),
    "A press in a fight": ("attack", "turn"),
    "Redrawing a thread or an encounter": ("page",),
}


def main():
    through = f", through PgBouncer in {PGBOUNCER} mode" if PGBOUNCER else ""
    print(f"An evening of {PEOPLE} people on two servers, with a PostgreSQL of its own{through}", flush=True)
    with ExitStack() as stack:
        evening = Evening(stack)
        asyncio.run(asyncio.wait_for(evening.run(), 2 * SECONDS + 8 * LONGEST_WAIT))
        evening.report()
    if evening.faults:
        sys.exit("\n".join(evening.faults[:20]))


class Evening:
    def __init__(self, stack):
        folder, self.record, self.faults = Path(stack.enter_context(tempfile.TemporaryDirectory())), Record(), []
        self.discord, self.pushes = stack.enter_context(Discord()), stack.enter_context(push_service())
        self.cluster = stack.enter_context(running_cluster(fsync="on"))
        self.database = self.cluster.new_database()
        self.pooled = stack.enter_context(pgbouncer(self.database, PGBOUNCER)) if PGBOUNCER else self.database
        self.first_release, key = first_release(folder)
        env = {"QUESTHALL_SECRET_KEY": key, "QUESTHALL_WEBHOOK_HOSTS": self.discord.host}
        env["QUESTHALL_PUSH_HOSTS"] = self.pushes.host
        env["QUESTHALL_DIRECT_DATABASE_URL"] = self.database if PGBOUNCER == "transaction" else ""
        self.machines = [Machine(folder / name, env) for name in ("one", "two")]
        for machine in self.machines:
            stack.callback(machine.stop)
        self.url = stack.enter_context(nginx(*(machine.url for machine in self.machines)))

        count = max(PEOPLE // SEATS, 3)
        names = [*(f"person{number}" for number in range(count * SEATS)), *(f"away{n}" for n in range(count))]
        sessions = restore_first_site(self.machines[0], self.first_release, self.database, names)
        pages = [Page(self.url, name, sessions[name], self.record) for name in names]
        self.pages, absent = pages[:-count], pages[-count:]
        self.tables = [Table(n, self.pages[n * SEATS : (n + 1) * SEATS], absent[n]) for n in range(count)]
        self.start(self.machines, self.first_release, self.database)

    def start(self, machines, code, database):
        for machine in machines:
            machine.start(code, database)
        for machine in machines:
            machine.wait()

    async def run(self):
        for table in self.tables:
            await table.gather()
        async with asyncio.TaskGroup() as group:
            loops = (Page.keep_listening, Page.keep_redrawing, Page.keep_counting_inbox)
            open_pages = [group.create_task(loop(page)) for page in self.pages for loop in loops]
            upgraded = asyncio.Event()
            playing = [group.create_task(table.play(upgraded, self.discord, self.pushes)) for table in self.tables]
            await asyncio.sleep(0.1 * SECONDS)
            await self.upgrade()
            upgraded.set()
            gms = [table.absent for table in self.tables[:FIGHTS_BY_POST]]
            self.fights = [await leave_a_fight_running(gm, TURN_LIMIT) for gm in gms]
            await asyncio.sleep(0.2 * SECONDS)
            await self.measure(0.4 * SECONDS)
            await self.kill_a_server()
            await asyncio.sleep(0.15 * SECONDS)
            await self.restart_the_database()
            await asyncio.sleep(0.15 * SECONDS)
            for table in self.tables:
                table.is_playing = False
            await asyncio.gather(*playing)
            await self.until(self.is_all_delivered)
            await self.until(lambda: not self.record.under_way and not self.missed_events())
            for task in open_pages:
                task.cancel()
        for table in self.tables:
            for page in (*table.pages, table.absent):
                await page.client.aclose()

    async def upgrade(self):
        stopped = time.time()
        await asyncio.gather(*(asyncio.to_thread(machine.stop, signal.SIGTERM) for machine in self.machines))
        await asyncio.to_thread(self.start, self.machines, ROOT, self.pooled)
        show("The upgrade: both servers are down for", time.time() - stopped, "s")
        show("  every page has recovered after another", await self.recovery(), "s")

    async def kill_a_server(self):
        # As a write is on its way.
        await self.until(lambda: self.record.under_way)
        await asyncio.to_thread(self.machines[0].stop)
        await asyncio.sleep(0.1)
        show("A server is killed: every page has recovered after", 0.1 + await self.recovery(), "s")
        await asyncio.to_thread(self.start, self.machines[:1], ROOT, self.pooled)

    async def restart_the_database(self):
        await self.until(lambda: self.record.under_way)
        await asyncio.to_thread(self.cluster.stop)
        await asyncio.sleep(DATABASE_AWAY)
        await asyncio.to_thread(self.cluster.start)
        show(f"PostgreSQL crashes, and is back in {DATABASE_AWAY} s: recovered after", await self.recovery(), "s")

    async def recovery(self):
        """Time how long it is until every stream is open, and every request that is now waiting has its answer."""
        start, waiting = time.time(), set(self.record.under_way)
        await self.until(lambda: waiting.isdisjoint(self.record.under_way) and all(p.is_listening for p in self.pages))
        return time.time() - start

    async def until(self, condition):
        """The report shows what was still wrong if this gives up."""
        end = time.time() + LONGEST_WAIT
        while not condition() and time.time() < end:
            await asyncio.sleep(0.02)

    async def measure(self, seconds):
        postgres = int((self.cluster.folder / "data/postmaster.pid").read_text().split()[0])
        servers = [machine.process.pid for machine in self.machines]
        groups = {"the servers": servers, "PostgreSQL": [postgres], "the proxies": proxies()}
        with psycopg.connect(self.database, autocommit=True) as database:
            counter, size = "SELECT value FROM live_counter", "SELECT pg_database_size(current_database())"
            before = {name: cpu_seconds(pids) for name, pids in groups.items()}
            start, (events,), (stored,) = time.time(), *(database.execute(each).fetchone() for each in (counter, size))
            await asyncio.sleep(seconds)
            used = {name: cpu_seconds(pids) - before[name] for name, pids in groups.items()}
            self.steady = start, time.time()
            events, stored = (
                database.execute(counter).fetchone()[0] - events,
                database.execute(size).fetchone()[0] - stored,
            )
            others = "SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database()"
            connections = database.execute(others).fetchone()[0]
        seconds = self.steady[1] - start
        answered = [(kind, taken) for kind, at, taken in self.record.answered if at >= start]
        writes = sum(kind in audit.STORED for kind, _ in answered)
        show(f"Requests a second, over {seconds:.0f} s without a fault", len(answered) / seconds, "")
        show("  of which edits, rolls, posts and presses", writes / seconds, "")
        show("  events a second", events / seconds, "")
        for label, kinds in KINDS.items():
            percentiles(label, [taken for kind, taken in answered if kind in kinds])
        for name, cpu in used.items():
            show(f"CPU of {name}: for a request", 1000 * cpu / len(answered), "ms")
            show("  for a person, each second", 1000 * cpu / seconds / len(self.pages), "ms")
        show("Memory of the larger server", max(map(server_mb, self.machines)), "MB")
        show("Connections to PostgreSQL", connections, "")
        show("The database's growth, for a person each hour", stored / 1e6 * 3600 / seconds / len(self.pages), "MB")

    def is_all_delivered(self):
        return not any(
            due - arrived for due, arrived in audit.deliveries(self.tables, self.record.acknowledged).values()
        )

    def due_events(self):
        gms = {table.gm for table in self.tables}
        with psycopg.connect(self.database) as database:
            return {page: audit.due_events(database, page, page in gms) for page in self.pages}

    def missed_events(self):
        self.due = self.due_events()
        return sum(len(due.keys() - dict(page.heard).keys()) for page, due in self.due.items())

    def report(self):
        heard = [(self.due[page].get(number, 0), at) for page in self.pages for number, at in page.heard]
        percentiles(
            "From an event to its page", [at - sent for sent, at in heard if self.steady[0] <= sent < self.steady[1]]
        )
        for status, count in sorted(self.record.retried.items()):
            show(f"Requests sent again after {status or 'no reply'}", count, "")
        self.must_be_none("Requests that ended in an error", self.record.errors)
        logs = [each.log.read_text() for each in self.machines]
        self.must_be_none(
            "Tracebacks in the logs", [each[:3000] for log in logs for each in log.split("Traceback")[1:]]
        )
        with psycopg.connect(self.database) as database:
            stored, acknowledged = audit.stored_writes(database), self.record.acknowledged
            turns = [length for fight in self.fights for length in audit.turn_lengths(database, fight)]
            overdue = audit.overdue_fights(database, 30)
        self.must_be_none(f"Of {acknowledged.total():,} acknowledged writes: lost", acknowledged - stored)
        self.must_be_none("  stored more than once", stored - acknowledged)
        self.must_be_none(f"Of {len(turns)} deadlines: met twice", [each for each in turns if each < TURN_LIMIT - 0.5])
        self.must_be_none("  never met", range(overdue))
        show("  the latest was late by", max(turns) - TURN_LIMIT, "s")
        for label, (due, arrived) in audit.deliveries(self.tables, acknowledged).items():
            self.must_be_none(f"{label}, {due.total()}: lost", due - arrived)
            show("  repeated, as a fault came before they were recorded", (arrived - due).total(), "")
        due = Counter((page.name, number) for page, numbers in self.due.items() for number in numbers)
        # Deliveries' own events may have come since.
        last = max(number for _, number in due)
        heard = Counter((page.name, number) for page in self.pages for number, _ in page.heard if number <= last)
        self.must_be_none(f"Of {due.total():,} events due to streams: missed", due - heard)
        self.must_be_none("  repeated, or not theirs", heard - due)
        site = load(FIRST_RELEASE / "site.json")
        found = {each["id"] for each in Wire(self.url, site["tokens"]["gm"]).do("GET", "campaigns/")["results"]}
        self.must_be_none(
            "The first release's campaigns: lost", {each["id"] for each in site["campaigns"].values()} - found
        )

    def must_be_none(self, label, found):
        found = list(found.elements() if isinstance(found, Counter) else found)
        show(label, len(found), "", 0)
        self.faults += [f"{label.strip()}: {each}" for each in found[:5]]


def percentiles(label, seconds):
    if len(seconds) > 1:
        cuts = statistics.quantiles(seconds, n=100, method="inclusive")
        show(f"{label}, {len(seconds):,} times: median", 1000 * cuts[49], "ms")
        show("  95th percentile", 1000 * cuts[94], "ms")
        show("  99th percentile", 1000 * cuts[98], "ms")
