"""The evening's course: what is set up, and which fault comes when."""

import asyncio
import os
import signal
import tempfile
import time
from pathlib import Path

import psycopg

from tests.benchmarks.evening import audit
from tests.benchmarks.evening.machines import Machine, first_release, restore_first_site
from tests.benchmarks.evening.pages import Page, Record
from tests.benchmarks.evening.tables import SEATS, Table, leave_a_fight_running
from tests.benchmarks.evening.usage import measure
from tests.benchmarks.rig import show
from tests.questhall.hosting.cluster import running_cluster
from tests.questhall.hosting.proxies import nginx, pgbouncer
from tests.server import ROOT
from tests.stand_ins.discord import Discord
from tests.stand_ins.push import push_service

PEOPLE, SECONDS = int(os.environ.get("EVENING_PEOPLE", 200)), int(os.environ.get("EVENING_SECONDS", 180))
PGBOUNCER = os.environ.get("EVENING_PGBOUNCER", "")
# A fight stops moving on by itself after 100 turns.
FIGHTS_BY_POST, TURN_LIMIT = 4, 3 + SECONDS // 60
# In seconds. A page may wait 30 before it tries its stream again.
DATABASE_AWAY, SLOWEST, LONGEST_WAIT = 5, 40, 90


class Evening:
    def __init__(self, stack):
        folder, self.record = Path(stack.enter_context(tempfile.TemporaryDirectory())), Record()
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
            self.steady = await asyncio.to_thread(measure, self, 0.4 * SECONDS)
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
        show("  every page has recovered after another", await self.recovery(), "s", SLOWEST)

    async def kill_a_server(self):
        # As a write is on its way.
        await self.until(lambda: self.record.under_way)
        await asyncio.to_thread(self.machines[0].stop)
        await asyncio.sleep(0.1)
        show("A server is killed: every page has recovered after", 0.1 + await self.recovery(), "s", SLOWEST)
        await asyncio.to_thread(self.start, self.machines[:1], ROOT, self.pooled)

    async def restart_the_database(self):
        await self.until(lambda: self.record.under_way)
        stopped = time.time()
        await asyncio.to_thread(self.cluster.stop)
        await asyncio.sleep(DATABASE_AWAY)
        await asyncio.to_thread(self.cluster.start)
        show("PostgreSQL crashes: it is down for", time.time() - stopped, "s")
        show("  every page has recovered after another", await self.recovery(), "s", SLOWEST)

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
