"""500 open streams on two workers: how soon a change reaches its five viewers, and what a stream costs."""

import asyncio
import json
import statistics
import time
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from tests.benchmarks.rig import resident_mb, show, site
from tests.wire import Wire

TABLES, VIEWERS, CHANGES = 100, 5, 400


def main():
    print(f"{TABLES * VIEWERS} open streams on 2 workers")
    with site("--workers", "2") as running:
        asyncio.run(measure(running, running.seed("tables", TABLES, VIEWERS)))


async def measure(running, seeded):
    arrivals, tables, tokens = {}, seeded["tables"], seeded["tokens"]

    async def open_streams(campaigns):
        return [await listen(running.url, campaign, token, arrivals) for campaign, _ in campaigns for token in tokens]

    # Warm both workers first, so that the difference is the streams' alone.
    warm = await open_streams(tables[:20])
    before = memory(running), connections(running)
    streams = await open_streams(tables)
    after = memory(running), connections(running)
    for task in warm:
        task.cancel()

    writer, sent = Wire(running.url, tokens[1]), {}
    for number in range(CHANGES):
        hero, start = tables[number % TABLES][1], time.perf_counter()
        reply = await asyncio.to_thread(writer.do, "PATCH", f"characters/{hero}/", name=f"Name {number}")
        sent[hero, reply["version"]] = start
        await asyncio.sleep(0.01)
    await asyncio.sleep(1)
    delays = [1000 * (arrived - start) for change, start in sent.items() for arrived in arrivals.get(change, ())]
    show("From sending a change to its event: median", statistics.median(delays), "ms")
    show("  99th percentile", statistics.quantiles(delays, n=100)[98], "ms", 100)
    show("Events lost", CHANGES * VIEWERS - len(delays), "", 0)
    show("Memory for each stream", 1024 * (after[0] - before[0]) / len(streams), "KB", 50)
    show(f"Database connections with {len(warm)} streams open", before[1], "")
    show(f"  with {len(warm) + len(streams)}", after[1], "")


async def listen(url, campaign, token, arrivals):
    reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(url).port)
    writer.write(
        f"GET /api/v1/campaigns/{campaign}/events/ HTTP/1.1\r\n"
        f"Host: 127.0.0.1\r\nAuthorization: Bearer {token}\r\n\r\n".encode()
    )
    await reader.readuntil(b"retry:")

    async def read():
        try:
            async for line in reader:
                if line.startswith(b"data: "):
                    event = json.loads(line[6:])
                    arrivals.setdefault((event["id"], event["version"]), []).append(time.perf_counter())
        finally:
            writer.close()

    return asyncio.create_task(read())


def workers(running):
    parent = running.server.process.pid
    return Path(f"/proc/{parent}/task/{parent}/children").read_text().split()


def memory(running):
    return sum(map(resident_mb, workers(running)))


def connections(running):
    if not running.server.database:
        files = (file for pid in workers(running) for file in Path(f"/proc/{pid}/fd").iterdir())
        return sum(file.resolve().name == "questhall.sqlite3" for file in files)
    with psycopg.connect(running.server.database) as database:
        return database.execute(
            "SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database()"
        ).fetchone()[0]
