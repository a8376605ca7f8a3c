"""10,000 open streams on two workers: how soon a change reaches its viewers, what a stream costs, and a restart.

`STREAMS` sets another number.
"""

import asyncio
import gc
import os
import re
import statistics
import time
from collections import defaultdict
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import uvloop

from questhall.serving import raise_open_file_limit
from tests.benchmarks.rig import resident_mb, show, site
from tests.server import serving
from tests.wire import Wire

STREAMS = int(os.environ.get("STREAMS", "10000"))
VIEWERS, BUSY_TABLES, WARM = 20, 50, 200
# In seconds. The changes last for longer than a heartbeat.
CHANGING, BETWEEN_CHANGES, LONGEST_WAIT = 30, 0.03, 900
WORKERS = ("--workers", "2")

# What Chromium sends, as a worker keeps a stream's headers.
REQUEST = (
    "GET /api/v1/campaigns/{campaign}/events/?inbox=true HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: keep-alive\r\n"
    'sec-ch-ua-platform: "Linux"\r\nsec-ch-ua: "Chromium";v="140", "Not=A?Brand";v="24"\r\nsec-ch-ua-mobile: ?0\r\n'
    "User-Agent: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0 Safari/537.36\r\n"
    "Accept: text/event-stream\r\nCache-Control: no-cache\r\nSec-Fetch-Site: same-origin\r\nSec-Fetch-Mode: cors\r\n"
    "Sec-Fetch-Dest: empty\r\nReferer: http://127.0.0.1/campaigns/{campaign}/\r\nAccept-Language: en-GB,en;q=0.9\r\n"
    "Accept-Encoding: gzip, deflate, br, zstd\r\nCookie: csrftoken={session}; sessionid={session}\r\n{resume}\r\n"
)
EVENT_ID = re.compile(rb"^id: (\d+)$", re.MULTILINE)
CHANGE = re.compile(rb'"type": "character", "id": "([^"]+)", "version": (\d+)')


class Viewer(asyncio.Protocol):
    """One person's page. It only notes what arrives and when, which is read once the clock has stopped."""

    def __init__(self, campaign, session):
        self.campaign, self.session, self.arrivals = campaign, session, []

    async def open(self, port):
        """Like a browser, it resumes from its last event and tries again after a second."""
        loop = asyncio.get_running_loop()
        ids = EVENT_ID.findall(b"".join(data for _, data in self.arrivals))
        resume = f"Last-Event-ID: {ids[-1].decode()}\r\n" if ids else ""
        while True:
            self.opened = loop.create_future()
            with suppress(ConnectionError, TimeoutError):
                transport, _ = await loop.create_connection(lambda: self, "127.0.0.1", port)
                transport.write(REQUEST.format(campaign=self.campaign, session=self.session, resume=resume).encode())
                if await self.opened:
                    return
            await asyncio.sleep(1)

    def data_received(self, data):
        self.arrivals.append((time.perf_counter(), data))
        if not self.opened.done() and b"retry:" in data:
            self.opened.set_result(True)

    def connection_lost(self, error):
        if not self.opened.done():
            self.opened.set_result(False)


class Writer:
    """Renames the busy tables' characters in turn."""

    def __init__(self, url, tables):
        self.heroes = [(Wire(url, table["token"]), table["hero"]) for table in tables if "hero" in table]
        self.numbers = count()

    async def change_during(self, work):
        """Gives when each change was sent, and how long each reply took in ms."""
        sent, replies, task = {}, [], asyncio.ensure_future(asyncio.wait_for(work, LONGEST_WAIT))
        while not task.done():
            number = next(self.numbers)
            (wire, hero), start = self.heroes[number % len(self.heroes)], time.perf_counter()
            reply = await asyncio.to_thread(wire.do, "PATCH", f"characters/{hero}/", name=f"Name {number}")
            sent[hero, reply["version"]] = start
            replies.append(1000 * (time.perf_counter() - start))
            await asyncio.sleep(BETWEEN_CHANGES)
        await task
        # For the last events to arrive.
        await asyncio.sleep(2)
        return sent, replies


def main():
    print(f"{STREAMS:,} open streams on 2 workers, {VIEWERS} to a campaign")
    with site(*WORKERS) as running, ExitStack() as restarted:
        raise_open_file_limit()
        tables = running.seed("tables", (WARM + STREAMS) // VIEWERS, VIEWERS, BUSY_TABLES)
        # This process's own pauses would count as the server's.
        gc.disable()
        try:
            uvloop.run(measure(running.server, tables, restarted))
        finally:
            gc.enable()


async def measure(server, tables, restarted):
    port, writer = urlsplit(server.url).port, Writer(server.url, tables)
    viewers = [Viewer(table["id"], session) for table in tables for session in table["sessions"]]

    # Warm both workers first, so that the difference is the streams' alone.
    await writer.change_during(asyncio.gather(open_all(viewers[:WARM], port, 20), asyncio.sleep(3)))
    empty, few, start = memory(server), connections(server), processor_time(server)
    await asyncio.wait_for(open_all(viewers[WARM:], port, 20), LONGEST_WAIT)
    show("Processor time to open a stream", 1000 * (processor_time(server) - start) / STREAMS, "ms")

    start, own_start = processor_time(server), time.process_time()
    sent, _ = await writer.change_during(asyncio.sleep(CHANGING))
    own, workers = time.process_time() - own_start, processor_time(server) - start
    delays, lost = delays_and_losses(viewers, sent)
    show(f"From sending each of {len(sent)} changes to its events: median", statistics.median(delays), "ms")
    show("  99th percentile", statistics.quantiles(delays, n=100)[98], "ms", 100)
    show("  slowest", max(delays), "ms")
    show("Events lost", lost, "", 0)
    show("Processor time meanwhile: the workers", workers, "s")
    show("  this client", own, "s")
    show("Memory for each stream", 1024 * (memory(server) - empty) / STREAMS, "KB", 25)
    show(f"Database connections with {WARM} streams open", few, "")
    show(f"  with {len(viewers):,}", connections(server), "")

    server.process.terminate()
    await asyncio.to_thread(server.process.wait, 30)
    again = serving(server.log.parent, *WORKERS, database=server.database, port=port)
    server = await asyncio.to_thread(restarted.enter_context, again)
    # These are missed by everyone, and the first is slow in a new worker.
    missed, _ = await writer.change_during(asyncio.sleep(3))
    burst = asyncio.create_task(open_all(viewers, port, len(viewers)))
    sent, replies = await writer.change_during(burst)
    show("After a restart all reconnect at once: the last is back in", burst.result(), "s")
    show(f"  a save meanwhile: median of {len(replies)}", statistics.median(replies), "ms")
    show("  slowest", max(replies), "ms")
    show("  events lost", delays_and_losses(viewers, missed | sent)[1], "", 0)
    show("  memory for each stream", 1024 * (memory(server) - empty) / STREAMS, "KB", 25)
    show("  streams on the busier worker", max(len(open_files(pid)) for pid in worker_ids(server)), "or so")


async def open_all(viewers, port, at_once):
    """Gives the seconds that it took."""
    waiting, start = iter(viewers), time.perf_counter()

    async def open_in_turn():
        for viewer in waiting:
            await viewer.open(port)

    await asyncio.gather(*(open_in_turn() for _ in range(at_once)))
    return time.perf_counter() - start


def delays_and_losses(viewers, sent):
    """Each change should have reached each viewer of its table."""
    heard = defaultdict(dict)
    for viewer in viewers:
        for moment, data in viewer.arrivals:
            for hero, version in CHANGE.findall(data):
                heard[hero.decode(), int(version)].setdefault(viewer, moment)
    delays = [1000 * (moment - start) for change, start in sent.items() for moment in heard[change].values()]
    return delays, len(sent) * VIEWERS - len(delays)


def worker_ids(server):
    parent = server.process.pid
    return Path(f"/proc/{parent}/task/{parent}/children").read_text().split()


def memory(server):
    return sum(map(resident_mb, worker_ids(server)))


def processor_time(server):
    figures = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in worker_ids(server))
    return sum(int(each[11]) + int(each[12]) for each in figures) / os.sysconf("SC_CLK_TCK")


def open_files(pid):
    return list(Path(f"/proc/{pid}/fd").iterdir())


def connections(server):
    if not server.database:
        return sum(file.resolve().name == "questhall.sqlite3" for pid in worker_ids(server) for file in open_files(pid))
    with psycopg.connect(server.database) as database:
        return database.execute(
            "SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database()"
        ).fetchone()[0]
