"""Runs the real `questhall serve` on loopback."""

import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import urlopen
from uuid import uuid4

import psycopg

from questhall.locks import file_lock
from tests.forking import ForkedCommand

ROOT = Path(__file__).parents[1]
# Names the folder that all the processes of one test run share.
CACHE = "QUESTHALL_TEST_CACHE"


class Server(NamedTuple):
    url: str
    log: Path
    process: subprocess.Popen | ForkedCommand
    database: str

    def query(self, sql):
        file = self.log.with_name("questhall.sqlite3")
        with closing(psycopg.connect(self.database) if self.database else sqlite3.connect(file)) as connection:
            return connection.execute(sql).fetchall()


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


def environment(data_dir, database="", env=None):
    inherited = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    own = {"QUESTHALL_DATA_DIR": str(data_dir), "QUESTHALL_THROTTLE": "off", "DATABASE_URL": database}
    return inherited | own | (env or {})


def questhall(data_dir, *arguments, database="", env=None, **options):
    """Starts the command as a host would, in a process group of its own."""
    command = [sys.executable, "-c", "from questhall.cli import main; main()", *map(str, arguments)]
    env = environment(data_dir, database, env)
    return subprocess.Popen(command, cwd=ROOT, env=env, start_new_session=True, text=True, **options)


def forked(data_dir, *arguments, log, database="", env=None):
    """Starts the command quickly, with the settings in tests/server_settings.py."""
    env = environment(data_dir, database, {"DJANGO_SETTINGS_MODULE": "tests.server_settings", **(env or {})})
    return ForkedCommand(list(map(str, arguments)), env, log)


def copy_first_start(data_dir, database):
    """Gives the folder the static files and the empty, migrated SQLite database that a first start makes."""
    prepared = Path(os.environ[CACHE], "first-start")
    with file_lock(prepared.with_suffix(".lock")):
        if not prepared.exists():
            prepared.mkdir()
            with serving(prepared, database="", shortcuts=False):
                pass
    if not (data_dir / "static").exists():
        shutil.copytree(prepared / "static", data_dir / "static")
        shutil.copy(prepared / "static.digest", data_dir)
    if not database and not (data_dir / "questhall.sqlite3").exists():
        # With its write-ahead log, if the server left one.
        for file in prepared.glob("questhall.sqlite3*"):
            shutil.copy(file, data_dir)


@contextmanager
def serving(data_dir, *options, database=None, port=None, env=None, shortcuts=True):
    """By default on a fresh database of the kind that the tests run on.

    A test of starting itself turns `shortcuts` off. Outside pytest, as in the benchmark, there are none.
    """
    port, log = port or free_port(), data_dir / "server.log"
    arguments = ("serve", "--port", port, *options)
    with fresh_database() if database is None else nullcontext(database) as url:
        with log.open("w") as output:
            if shortcuts and CACHE in os.environ:
                with file_lock(data_dir / "copying.lock"):
                    copy_first_start(data_dir, url)
                process = forked(data_dir, *arguments, log=log, database=url, env=env)
            else:
                process = questhall(data_dir, *arguments, database=url, env=env, stdout=output, stderr=output)
        server = Server(f"http://127.0.0.1:{port}", log, process, url)
        try:
            wait_for(server, process)
            yield server
        finally:
            process.terminate()
            process.wait(30)


def wait_for(server, process):
    for _ in range(2400):
        assert process.poll() is None, server.log.read_text()
        try:
            with urlopen(f"{server.url}/healthz"):
                return
        except OSError:
            time.sleep(0.05)
    raise TimeoutError(server.log.read_text())
