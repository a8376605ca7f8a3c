"""What the evening takes while nothing goes wrong. docs/hosting.md sizes a site from these figures."""

import os
import statistics
import time
from contextlib import suppress
from pathlib import Path

import psycopg

from tests.benchmarks.evening.audit import STORED
from tests.benchmarks.rig import resident_mb, show

KINDS = {
    "A sheet's edit or roll": ("edit", "roll"),
    "A post": ("post",),
    "A press in a fight": ("attack", "turn"),
    "Redrawing a thread or an encounter": ("page",),
}
TOTALS = "SELECT value, pg_database_size(current_database()) FROM live_counter"
CONNECTIONS = "SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database()"
# Writes take turns from their first event to their commit, which no number of servers changes.
IS_COUNTING = (
    "SELECT count(*) > 0 FROM pg_locks WHERE relation = 'live_counter'::regclass AND mode = 'RowExclusiveLock'"
)
LOOK_EVERY = 0.02


def measure(evening, seconds):
    """Watch for that long, and give the times that it started and ended."""
    postgres = int((evening.cluster.folder / "data/postmaster.pid").read_text().split()[0])
    servers = [machine.process.pid for machine in evening.machines]
    with psycopg.connect(evening.database, autocommit=True) as database:

        def used():
            # Less what this watching takes.
            own = cpu_seconds([database.info.backend_pid])
            cpu = {"the servers": cpu_seconds(servers), "PostgreSQL": cpu_seconds([postgres]) - own}
            events, size = database.execute(TOTALS).fetchone()
            return cpu | {"the proxies": cpu_seconds(proxies()), "events": events, "bytes": size}

        before, start, looks = used(), time.time(), []
        while time.time() < start + seconds:
            looks.append(database.execute(IS_COUNTING).fetchone()[0])
            time.sleep(LOOK_EVERY)
        end, spent = time.time(), {name: figure - before[name] for name, figure in used().items()}
        connections = database.execute(CONNECTIONS).fetchone()[0]
    seconds, people = end - start, len(evening.pages)
    answered = [(kind, taken) for kind, at, taken in list(evening.record.answered) if start <= at + taken < end]
    show(f"Requests a second, over {seconds:.0f} s without a fault", len(answered) / seconds, "")
    writes = sum(kind in STORED for kind, _ in answered)
    show("  of which edits, rolls, posts and presses", writes / seconds, "")
    show("  events a second", spent["events"] / seconds, "")
    for label, kinds in KINDS.items():
        percentiles(label, [taken for kind, taken in answered if kind in kinds])
    for name in ("the servers", "PostgreSQL", "the proxies"):
        show(f"CPU of {name}: for a request", 1000 * spent[name] / len(answered), "ms")
        show("  for a person, each second", 1000 * spent[name] / seconds / people, "ms")
    show("The events' counter is locked", 100 * statistics.mean(looks), "%")
    show("  for each of those writes", 1000 * statistics.mean(looks) * seconds / writes, "ms")
    show("Memory of the larger server", max(sum(map(resident_mb, family(pid))) for pid in servers), "MB")
    show("Connections to PostgreSQL", connections, "")
    show("The database's growth, for each write", spent["bytes"] / 1000 / writes, "KB")
    return start, end


def percentiles(label, seconds):
    if len(seconds) > 1:
        cuts = statistics.quantiles(seconds, n=100, method="inclusive")
        show(f"{label}, {len(seconds):,} times: median", 1000 * cuts[49], "ms")
        show("  95th percentile", 1000 * cuts[94], "ms")
        show("  99th percentile", 1000 * cuts[98], "ms")


def family(pid):
    children = []
    for file in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            children += map(int, file.read_text().split())
    return [pid, *(each for child in children for each in family(child))]


def proxies():
    """Find the nginx and the PgBouncer that this process started."""
    return [pid for pid in family(os.getpid()) if _read(pid, "comm").strip() in ("nginx", "pgbouncer")]


def cpu_seconds(pids):
    """Add up the processor time of these processes, and of all that they started."""
    stats = [_read(each, "stat").rpartition(")")[2].split() for pid in pids for each in family(pid)]
    return sum(int(ticks) for fields in stats for ticks in fields[11:15]) / os.sysconf("SC_CLK_TCK")


def _read(pid, name):
    try:
        return Path(f"/proc/{pid}/{name}").read_text()
    except OSError:
        # It has just ended.
        return ""
