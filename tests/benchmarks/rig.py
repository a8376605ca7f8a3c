"""What the benchmarks share: a seeded site on real uvicorn, a browser's requests, and the floor to set them beside."""

import gzip
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit
from uuid import uuid4

from tests.server import ROOT, Server, free_port, fresh_database, serving, wait_for

CSRF = "a" * 32
JSON = {"Content-Type": "application/json"}


class Browser:
    """One kept-alive connection, signed in with a session's cookie."""

    def __init__(self, url, session=""):
        self.connection = HTTPConnection(urlsplit(url).netloc, timeout=300)
        self.headers = {
            "Cookie": f"sessionid={session}; csrftoken={CSRF}",
            "X-CSRFToken": CSRF,
            "Accept-Encoding": "gzip",
        }

    def fetch(self, path, method="GET", body=None, **headers):
        """Gives the body as it came, and whether that is compressed."""
        reply, content = self.send(path, method, body, **headers)
        assert reply.status < 300, (path, reply.status, content[:300])
        return content, reply.headers.get("Content-Encoding") == "gzip"

    def send(self, path, method="GET", body=None, **headers):
        if body is not None:
            headers = {"Content-Type": "application/x-www-form-urlencoded", "Idempotency-Key": uuid4().hex, **headers}
        try:
            self.connection.request(method, path, body, self.headers | headers)
            reply = self.connection.getresponse()
        except ConnectionError:
            # The server has closed a connection that stood idle.
            self.connection.close()
            self.connection.request(method, path, body, self.headers | headers)
            reply = self.connection.getresponse()
        return reply, reply.read()

    def api(self, method, route, **body):
        content = None if method == "GET" else json.dumps(body)
        return json.loads(self.text(f"/api/v1/{route}", method, content, **JSON) or "null")

    def text(self, path, *arguments, **headers):
        content, compressed = self.fetch(path, *arguments, **headers)
        return (gzip.decompress(content) if compressed else content).decode()


@contextmanager
def floor_server():
    port = free_port()
    command = [sys.executable, "-m", "uvicorn", "tests.benchmarks.floor:application", "--port", str(port)]
    with tempfile.NamedTemporaryFile() as log:
        process = subprocess.Popen([*command, "--lifespan", "off", "--log-level", "warning"], cwd=ROOT, stderr=log)
        try:
            wait_for(server := Server(f"http://127.0.0.1:{port}", Path(log.name), process, ""), process)
            yield Browser(server.url)
        finally:
            process.terminate()
            process.wait(30)


@contextmanager
def site(*options, throttle="off", env=None):
    """On PostgreSQL if `DATABASE_URL` is set. `seed` runs a function of seeding.py against its database."""
    with tempfile.TemporaryDirectory() as folder, fresh_database() as database:
        seeding = os.environ | {"QUESTHALL_DATA_DIR": folder, "DATABASE_URL": database, "QUESTHALL_THROTTLE": "off"}

        def seed(name, *arguments):
            command = [sys.executable, "-m", "tests.benchmarks.seeding", name, json.dumps(arguments)]
            return json.loads(subprocess.run(command, cwd=ROOT, env=seeding, check=True, stdout=subprocess.PIPE).stdout)

        with serving(
            Path(folder), *options, database=database, env={"QUESTHALL_THROTTLE": throttle, **(env or {})}
        ) as server:
            yield SimpleNamespace(server=server, url=server.url, seed=seed)


def beside_floor(floor, *works, runs=300):
    """The medians of each work and then of the floor, in ms. They take turns, so a busy moment slows all alike."""
    jobs = [*works, lambda: floor.fetch("/healthz")]
    times = [[] for _ in jobs]
    for run in range(-10, runs):
        for taken, job in zip(times, jobs, strict=True):
            start = time.perf_counter()
            job()
            if run >= 0:
                taken.append(1000 * (time.perf_counter() - start))
    return tuple(map(statistics.median, times))


def resident_mb(pid, figure="VmRSS"):
    """`VmHWM` is the peak."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.split(f"{figure}:")[1].split()[0]) / 1024


def show(label, value, unit, most=None):
    target = "" if most is None else f"{'ok' if value <= most else 'MISS':<5}at most {most:,}"
    print(f"  {label:<62}{value:>9,.{0 if isinstance(value, int) else 2}f} {unit:<8}{target}", flush=True)
