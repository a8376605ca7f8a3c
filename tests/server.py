"""Runs the real `questhall serve` on loopback."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import urlopen
from uuid import uuid4

import psycopg

ROOT = Path(__file__).parents[1]


class Server(NamedTuple):
    url: str
    log: Path
    process: subprocess.Popen
    database: str


@contextmanager
def fresh_database():
    """The URL of an empty database on the PostgreSQL that the tests run on, or "" for SQLite."""
    url = os.environ.get("DATABASE_URL", "")
    if not url:
        yield ""
        return
    name = f"questhall_{uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
    try:
        yield urlsplit(url)._replace(path=f"/{name}").geturl()
    finally:
        with psycopg.connect(url, autocommit=True) as admin:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def questhall(data_dir, *arguments, database="", env=None, **options):
    """Starts the command, in a process group of its own."""
    inherited = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    own = {"QUESTHALL_DATA_DIR": str(data_dir), "QUESTHALL_THROTTLE": "off", "DATABASE_URL": database, **(env or {})}
    command = [sys.executable, "-c", "from questhall.cli import main; main()", *map(str, arguments)]
    return subprocess.Popen(command, cwd=ROOT, env=inherited | own, start_new_session=True, text=True, **options)


@contextmanager
def serving(data_dir, *options, database=None, port=None, env=None):
    """By default on a fresh database of the kind that the tests run on."""
    port, log = port or free_port(), data_dir / "server.log"
    with fresh_database() if database is None else nullcontext(database) as url:
        with log.open("w") as output:
            process = questhall(
                data_dir, "serve", "--port", port, *options, database=url, env=env, stdout=output, stderr=output
            )
        server = Server(f"http://127.0.0.1:{port}", log, process, url)
        try:
            wait_for(server, process)
            yield server
        finally:
            process.terminate()
            process.wait(30)


def wait_for(server, process):
    for _ in range(600):
        assert process.poll() is None, server.log.read_text()
        try:
            with urlopen(f"{server.url}/healthz"):
                return
        except OSError:
            time.sleep(0.1)
    raise TimeoutError(server.log.read_text())
