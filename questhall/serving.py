"""`questhall serve`."""

import ctypes
import logging
import os
import platform
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from ipaddress import ip_address
from multiprocessing import parent_process
from multiprocessing.process import BaseProcess
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any
from urllib.parse import urlsplit

import django
import uvicorn
from django.conf import settings
from django.core.cache import cache
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils.crypto import salted_hmac
from uvicorn.config import LOGGING_CONFIG

from questhall.locks import site_lock
from rules.registry import games

if sys.platform != "win32":
    import resource

M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8
MOST_OPEN_FILES = 1 << 20

logger = logging.getLogger(__name__)


def prepare(host: str, *, demo: bool, public_demo: bool) -> list[str]:
    """Migrate the database, and return the lines to show the host."""
    # Through the environment, so that the workers have it too.
    os.environ["QUESTHALL_DEMO"] = "on" if demo or public_demo else "off"
    games()
    django.setup()
    # Before any thread starts: each would get a heap of its own, which a lone worker's requests would fill in turn.
    tune_malloc()
    if demo and not public_demo and not _is_private(host):
        sys.exit(
            "--demo is for this machine only, and --host or QUESTHALL_URL opens the site to others.\n"
            "Leave it out, or use --public-demo if they are meant to have the demo's sign-ins."
        )
    # Models can only be imported once Django is set up.
    from questhall.demo import install_demo
    from questhall.notifications.web_push import push_key
    from questhall.upkeep.backup import refuse_newer_database

    # Servers that start together would each try to make the same tables.
    with site_lock("schema"):
        # A server that an upgrade missed would write rows that lack what the others expect.
        refuse_newer_database(MigrationLoader(connection))
        call_command("migrate", interactive=False, verbosity=0)
        push_key()
        if connection.vendor == "postgresql":
            _warn_of_another_key()
        lines = ["Demo sign-ins: player {}, GM {}, password {}".format(*install_demo())] if settings.DEMO else []
    connection.close()
    return lines


def serve(host: str, port: int, workers: int, lines: list[str]) -> None:
    from questhall.jobs.running import keep_running_jobs
    from questhall.upkeep.pruning import keep_pruning

    shown_host = f"[{host}]" if ":" in host else host
    address = f"Questhall is at http://{shown_host}:{port}/"
    # With JSON logs, uvicorn has a line of its own for the address.
    for line in lines if settings.JSON_LOGS else [address, *lines]:
        print(line, flush=True)
    # The workers inherit it.
    raise_open_file_limit()
    # In this process, so there is one of each however many workers it starts.
    Thread(target=keep_pruning, name="pruning", daemon=True).start()
    Thread(target=keep_running_jobs, name="jobs", daemon=True).start()
    with _folder_for_metrics() if settings.METRICS_TOKEN and workers > 1 else nullcontext():
        _run_workers(host, port, workers)


def _run_workers(host: str, port: int, workers: int) -> None:
    uvicorn.run(
        "questhall.serving:start_worker",
        factory=True,
        # The faster httptools drops the body of a request with `Upgrade: h2c`, which Java's HTTP client sends.
        http="h11",
        h11_max_incomplete_event_size=64 * 1024,
        ws="none",
        host=host,
        port=port,
        workers=workers,
        # After a restart every open page connects at once. The system lowers this to its own limit.
        backlog=65_535,
        # By default a worker is killed after 5 silent seconds, and on a busy machine one can take longer to start.
        timeout_worker_healthcheck=60,
        lifespan="off",
        log_level="info" if settings.JSON_LOGS else "warning",
        log_config=settings.LOGGING if settings.JSON_LOGS else LOGGING_CONFIG,
        # Open event streams would otherwise hold it up for good.
        timeout_graceful_shutdown=2,
    )


def start_worker() -> Any:
    """Gives the application. uvicorn calls this in each process that serves."""
    tune_malloc()
    if parent := parent_process():
        Thread(target=_stop_with, args=[parent], name="parent", daemon=True).start()
    # Declining an upgrade is ordinary HTTP, and would otherwise log two warnings for each such request.
    logging.getLogger("uvicorn.error").addFilter(lambda record: record.funcName != "_unsupported_upgrade_warning")
    from questhall.asgi import application

    return application


def tune_malloc() -> None:
    """Keep a worker's memory down. The benchmark's `stock` part shows by how much."""
    if platform.libc_ver()[0] == "glibc":
        # A heap for each thread gains nothing under Python's lock.
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
        # Left to itself, glibc stops giving memory back once it has met a large block.
        ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 1 << 20)


def _warn_of_another_key() -> None:
    """Servers with different keys sign each other's users out, and nothing else would say why."""
    ours = salted_hmac("questhall.serving", "secret key", algorithm="sha256").hexdigest()[:16]
    if cache.get("secret-key", ours) != ours:
        logger.warning(
            "The last server to start on this database had another secret key, so its users will be signed out here. "
            "Give every server the same QUESTHALL_SECRET_KEY."
        )
    cache.set("secret-key", ours, timeout=None)


def raise_open_file_limit() -> None:
    """Each event stream is an open file, and a process usually starts with leave for only 1,024."""
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS says that there is no hard limit, and then refuses more than its own.
        for wanted in (MOST_OPEN_FILES, 10_240) if hard == resource.RLIM_INFINITY else (min(hard, MOST_OPEN_FILES),):
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
                return


@contextmanager
def _folder_for_metrics() -> Iterator[None]:
    """Give the workers a new folder for their figures: in memory if possible, as a full disk would crash them."""
    memory = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
    with TemporaryDirectory(prefix="questhall-metrics-", dir=memory, ignore_cleanup_errors=True) as folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        yield


def _stop_with(parent: BaseProcess) -> None:
    """A parent that is killed can't stop its workers, and they would keep the port from the next server."""
    parent.join()
    signal.raise_signal(signal.SIGTERM)


def _is_private(host: str) -> bool:
    return _is_loopback(host) and _is_loopback(urlsplit(settings.PUBLIC_URL).hostname or "localhost")


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
