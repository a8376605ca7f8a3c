"""What the workers count. With several, each keeps its figures in a file, and whichever is asked adds them up.

Import it only where metrics are on, and only in a worker: the library looks for the files' folder as it loads.
"""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, Metric, disable_created_metrics
from prometheus_client.multiprocess import MultiProcessCollector, mark_process_dead

# Few, as each takes memory for every route and status.
BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.25, 1, 2.5, 10)

disable_created_metrics()
_own = CollectorRegistry()
REQUESTS = Histogram("questhall_request_seconds", "Time to reply.", ["route", "status"], buckets=BUCKETS, registry=_own)
STREAMS = Gauge("questhall_streams", "Open event streams.", multiprocess_mode="livesum", registry=_own)
WORKERS = Gauge("questhall_workers", "Workers that are running.", multiprocess_mode="livesum", registry=_own)
STARTS = Counter("questhall_worker_starts", "Workers that have been started.", registry=_own)


def count_worker() -> None:
    STARTS.inc()
    WORKERS.set(1)
    # A dead worker may have had the same process id, and so the same file.
    STREAMS.set(0)


def observe_request(route: str, status: int, seconds: float) -> None:
    REQUESTS.labels(route, status).observe(seconds)


def from_workers() -> Iterable[Metric]:
    if not (folder := os.environ.get("PROMETHEUS_MULTIPROC_DIR")):
        return _own.collect()
    for file in Path(folder).glob("gauge_livesum_*.db"):
        pid = int(file.stem.rpartition("_")[2])
        # Windows can't be asked, but refuses to delete the file of a live one. Another worker may get there first.
        if sys.platform == "win32" or not _is_running(pid):
            with suppress(OSError):
                mark_process_dead(pid)
    found: Iterable[Metric] = MultiProcessCollector(None).collect()
    return found


def _is_running(pid: int) -> bool:
    try:
        os.kill(pid, 0)
    except OSError:
        return False
    return True
