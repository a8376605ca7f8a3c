"""An evening on two servers behind nginx: an upgrade from the first release, a kill, and a restart of PostgreSQL.

`EVENING_PEOPLE` and `EVENING_SECONDS` set its size. `EVENING_PGBOUNCER` is `transaction` or `session`, to use one.
"""

import asyncio
import sys
from collections import Counter
from contextlib import ExitStack

import psycopg

from tests.benchmarks.evening import audit
from tests.benchmarks.evening.course import LONGEST_WAIT, PEOPLE, PGBOUNCER, SECONDS, TURN_LIMIT, Evening
from tests.benchmarks.evening.machines import FIRST_RELEASE
from tests.benchmarks.evening.usage import percentiles
from tests.benchmarks.rig import show
from tests.releases.files import load
from tests.wire import Wire


def main():
    through = f", through PgBouncer in {PGBOUNCER} mode" if PGBOUNCER else ""
    print(f"An evening of {PEOPLE} people on two servers, with a PostgreSQL of its own{through}", flush=True)
    faults = []
    with ExitStack() as stack:
        evening = Evening(stack)
        asyncio.run(asyncio.wait_for(evening.run(), 2 * SECONDS + 8 * LONGEST_WAIT))
        for check in (answers, writes, jobs, streams):
            for label, found in check(evening):
                found = list(found.elements() if isinstance(found, Counter) else found)
                show(label, len(found), "", 0)
                faults += [f"{label.strip()}: {each}" for each in found[:3]]
    if faults:
        sys.exit("\n".join(faults))


# Each of these yields labels, with what it found that there should be none of.


def answers(evening):
    for status, count in sorted(evening.record.retried.items()):
        show(f"Requests sent again after {status or 'no reply'}", count, "")
    yield "Requests that ended in an error", evening.record.errors
    logs = [machine.log.read_text() for machine in evening.machines]
    yield "Tracebacks in the logs", [each[:2000] for log in logs for each in log.split("Traceback")[1:]]


def writes(evening):
    with psycopg.connect(evening.database) as database:
        stored, acknowledged = audit.stored_writes(database), evening.record.acknowledged
    yield f"Of {acknowledged.total():,} acknowledged writes: lost", acknowledged - stored
    yield "  stored more than once", stored - acknowledged
    site = load(FIRST_RELEASE / "site.json")
    found = {each["id"] for each in Wire(evening.url, site["tokens"]["gm"]).do("GET", "campaigns/")["results"]}
    yield "The first release's campaigns: lost", {each["id"] for each in site["campaigns"].values()} - found


def jobs(evening):
    with psycopg.connect(evening.database) as database:
        turns = [length for fight in evening.fights for length in audit.turn_lengths(database, fight)]
        overdue = audit.overdue_fights(database, 30)
    yield f"Of {len(turns)} deadlines: met twice", [each for each in turns if each < TURN_LIMIT / 2]
    yield "  never met", overdue
    show("  the latest was late by", max(turns) - TURN_LIMIT, "s")
    for label, (due, arrived) in audit.deliveries(evening.tables, evening.record.acknowledged).items():
        yield f"{label}, {due.total()}: lost", due - arrived
        show("  repeated, as a fault came before they were recorded", (arrived - due).total(), "")


def streams(evening):
    due = Counter((page.name, number) for page, numbers in evening.due.items() for number in numbers)
    # Deliveries' own events may have come since.
    last, (start, end) = max(number for _, number in due), evening.steady
    heard = Counter((page.name, number) for page in evening.pages for number, _ in page.heard if number <= last)
    yield f"Of {due.total():,} events due to streams: missed", due - heard
    yield "  repeated, or not theirs", heard - due
    times = [(evening.due[page].get(number, 0), at) for page in evening.pages for number, at in page.heard]
    percentiles("From an event to its page", [at - sent for sent, at in times if start <= sent < end])
