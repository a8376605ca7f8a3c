"""Runs the real `questhall serve` on loopback."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.request import urlopen

ROOT = Path(__file__).parents[1]


class Server(NamedTuple):
    url: str
    log: Path


@contextmanager
def serving(data_dir, *options):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    hidden = ("DJANGO_SETTINGS_MODULE", "DATABASE_URL")
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    env |= {"QUESTHALL_DATA_DIR": str(data_dir), "QUESTHALL_THROTTLE": "off"}
    server = Server(f"http://127.0.0.1:{port}", data_dir / "server.log")
    command = [sys.executable, "-c", "from questhall.cli import main; main()", "serve", "--port", str(port), *options]
    with server.log.open("w") as log:
        process = subprocess.Popen(command, cwd=ROOT, env=env, stdout=log, stderr=log)
    try:
        _wait_for(server, process)
        yield server
    finally:
        process.terminate()
        process.wait(30)


def _wait_for(server, process):
    for _ in range(600):
        assert process.poll() is None, server.log.read_text()
        try:
            with urlopen(f"{server.url}/healthz"):
                return
        except OSError:
            time.sleep(0.1)
    raise TimeoutError(server.log.read_text())
