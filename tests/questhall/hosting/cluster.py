"""A throwaway PostgreSQL on loopback, which a test may stop and start."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

import psycopg
import pytest

from tests.server import free_port

# PostgreSQL refuses to run as root.
USER = "postgres" if os.geteuid() == 0 else None


class Cluster:
    def __init__(self, binaries, folder, fsync):
        self.binaries, self.folder, self.port, self.fsync = binaries, folder, free_port(), fsync

    def run(self, program, *arguments, check=True):
        command = [self.binaries / program, "--pgdata", self.folder / "data", *arguments]
        subprocess.run(command, user=USER, cwd="/", check=check, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-p {self.port} -k {self.folder} -c listen_addresses=127.0.0.1 -c fsync={self.fsync}"
        self.run("pg_ctl", "--log", self.folder / "log", "--options", options, "--wait", "start")

    def stop(self):
        self.run("pg_ctl", "--mode", "immediate", "stop", check=False)

    def new_database(self):
        server, name = f"postgres://questhall@127.0.0.1:{self.port}", f"questhall_{uuid4().hex}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as admin:
            admin.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"


@contextmanager
def running_cluster(fsync="off"):
    initdb = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None) or shutil.which("initdb")
    if initdb is None:
        pytest.skip("No PostgreSQL: install it (on Debian, `apt install postgresql`).")
    with tempfile.TemporaryDirectory(prefix="questhall-postgres.") as folder:
        if USER:
            shutil.chown(folder, USER)
        cluster = Cluster(Path(initdb).parent, Path(folder), fsync)
        cluster.run("initdb", "--username=questhall", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop()
