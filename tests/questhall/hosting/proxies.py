"""nginx and PgBouncer on loopback, set up with the very text of the hosting guide."""

import re
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.questhall.hosting.cluster import USER
from tests.questhall.hosting.site import wait_until
from tests.server import ROOT, free_port

GUIDE = ROOT / "docs/hosting.md"
DATABASE_PASSWORD = "secret"


def documented(language):
    """List the guide's blocks in this language."""
    return re.findall(rf"```{language}\n(.*?)```", GUIDE.read_text(), re.DOTALL)


def replaced(text, replacements):
    """Each pattern must be there, so that a change to the guide can't leave a real port or path in a test."""
    for pattern, replacement in replacements.items():
        text, found = re.subn(pattern, replacement, text)
        assert found, pattern
    return text


@contextmanager
def nginx(*servers, port=None, certificate=None):
    """Gives its address. It speaks plain HTTP, unless it has a file with a certificate and its key."""
    port, [site] = port or free_port(), documented("nginx")
    listing = {r".*127\.0\.0\.1:8000(.*\n)": "".join(rf"server {urlsplit(url).netloc}\1" for url in servers)}
    if certificate:
        site = replaced(site, listing | {"listen 443": f"listen 127.0.0.1:{port}", "/etc/ssl/[^;]+": str(certificate)})
    else:
        site = replaced(site, listing | {"listen 443[^;]*": f"listen 127.0.0.1:{port}", "ssl_certificate.*": ""})
    folders = "".join(f"{use}_temp_path {use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "nginx.conf").write_text(
            "daemon off; master_process off; pid pid; events { worker_connections 4096; }\n"
            f"http {{ access_log off; {folders}\n{site}}}"
        )
        with _listening([_program("nginx", "nginx-light"), "-p", folder, "-e", "log", "-c", "nginx.conf"], port):
            yield f"http{'s' if certificate else ''}://127.0.0.1:{port}"


@contextmanager
def pgbouncer(database, mode="transaction"):
    """Gives the address of that database through it."""
    port, direct, [settings] = free_port(), urlsplit(database), documented("ini")
    with tempfile.TemporaryDirectory() as folder:
        if USER:
            shutil.chown(folder, USER)
        ours = {
            "port=5432 dbname=questhall": f"port={direct.port} dbname={direct.path[1:]}",
            "6432": str(port),
            "/etc/pgbouncer": folder,
            "pool_mode = transaction": f"pool_mode = {mode}",
        }
        # In session mode each client needs a connection of its own.
        ours |= {"default_pool_size = .*": "default_pool_size = 80"} if mode == "session" else {}
        Path(folder, "userlist.txt").write_text(f'"{direct.username}" "{DATABASE_PASSWORD}"\n')
        Path(folder, "pgbouncer.ini").write_text(f"{replaced(settings, ours)}unix_socket_dir =\n")
        with _listening([_program("pgbouncer", "pgbouncer"), "-q", f"{folder}/pgbouncer.ini"], port, user=USER):
            yield f"postgres://{direct.username}:{DATABASE_PASSWORD}@127.0.0.1:{port}/questhall"


def _program(name, package):
    return shutil.which(name) or shutil.which(f"/usr/sbin/{name}") or pytest.skip(f"No {name}: apt install {package}")


@contextmanager
def _listening(command, port, **options):
    def is_listening():
        assert process.poll() is None, f"{command[0]} stopped."
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(command, cwd="/", **options) as process:
        try:
            wait_until(is_listening)
            yield
        finally:
            process.kill()
