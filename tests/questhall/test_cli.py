import json
import platform
import re
import resource
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from questhall.cli import main
from questhall.serving import serve
from tests.server import serving


def test_serve_needs_no_configuration_and_adds_the_demo_only_when_asked(tmp_path):
    with serving(tmp_path, database="") as server:
        assert server.log.read_text() == f"Questhall is at {server.url}/\n"
        assert urlopen(f"{server.url}/static/questhall.css").headers.get_content_type() == "text/css"
        with pytest.raises(HTTPError) as missing:
            urlopen(f"{server.url}/nowhere/")
        assert b"There is nothing here" in missing.value.read()
    with closing(sqlite3.connect(tmp_path / "questhall.sqlite3")) as database:
        assert database.execute("select count(*) from accounts_user").fetchone() == (0,)
    key = tmp_path / "secret_key"
    first_key = key.read_text()

    with serving(tmp_path, "--demo", "--workers", "2", database="") as server:
        credentials = re.search(r"GM (?P<username>\S+), password (?P<password>\S+)", server.log.read_text())
        body = json.dumps(credentials.groupdict()).encode()
        assert (
            urlopen(Request(f"{server.url}/api/v1/auth/token/", body, {"Content-Type": "application/json"})).status
            == 200
        )
    assert (key.read_text(), key.stat().st_mode & 0o077) == (first_key, 0)


def test_serve_raises_its_limit_on_open_files(monkeypatch):
    before, seen = resource.getrlimit(resource.RLIMIT_NOFILE), []
    monkeypatch.setattr("questhall.serving.Thread", Mock())
    monkeypatch.setattr("uvicorn.run", lambda *_, **__: seen.extend(resource.getrlimit(resource.RLIMIT_NOFILE)))
    resource.setrlimit(resource.RLIMIT_NOFILE, (1024, before[1]))
    try:
        serve("127.0.0.1", 8000, 1, [])
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, before)
    assert seen[0] >= min(before[1], 10_240)


@pytest.mark.parametrize("option", [["--port", "http"], ["--port", "70000"], ["--workers", "0"]])
def test_a_bad_option_says_what_it_must_be(option, capsys):
    with pytest.raises(SystemExit):
        main(["serve", *option])
    assert "must be a whole number from 1" in capsys.readouterr().err


def test_manage_runs_django_commands(capsys):
    main(["manage", "help", "--commands"])
    assert "resetlink" in capsys.readouterr().out


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="Only glibc's malloc is tuned.")
def test_a_lone_worker_and_its_background_threads_share_one_heap(tmp_path):
    with serving(tmp_path, shortcuts=False) as server:
        maps = Path(f"/proc/{server.process.pid}/maps").read_text()
    reserved = [(int(start, 16), int(end, 16)) for start, end in re.findall(r"(\w+)-(\w+) ---p 0+ 00:00", maps)]
    # glibc reserves an aligned 64 MB for each further heap. The other reserved ranges are the small guards of stacks.
    assert reserved
    assert not [start for start, end in reserved if end % 2**26 == 0 and end - start > 2**20]
