"""Follows docs/hosting.md from top to bottom, as an operator whose site keeps growing."""

import json
import re
import shlex
import ssl
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import httpx
import psycopg
import pytest

from tests.questhall.hosting.assets import assets_of
from tests.questhall.hosting.proxies import DATABASE_PASSWORD, documented, nginx, pgbouncer
from tests.questhall.hosting.site import new_sheet, run, wait_until
from tests.server import forked, serving
from tests.wire import PASSWORD, Wire

SITE = "quests.example.org"
DIRECT, POOLED = (f"postgres://questhall:secret@127.0.0.1:{port}/questhall" for port in (5432, 6432))
NOTE = "import json, os, sys; print(json.dumps([sys.argv[1:], dict(os.environ)]))"
HOST = {f"DJANGO_SUPERUSER_{name}": text for name, text in (("USERNAME", "host"), ("PASSWORD", PASSWORD))}


class Operator:
    """bash reads each block, and notes its `questhall` commands. They are then run in the tests' quicker way."""

    def __init__(self, home):
        self.home, self.env = home, {"HOME": str(home)}
        self.blocks = [block for block in documented("sh") if "docker compose" not in block]
        self.ours = {"10.0.0.11": "127.0.0.1"}

    def next_block(self):
        script = self.blocks.pop(0)
        for theirs, ours in self.ours.items():
            script = script.replace(theirs, ours)
        note = f'questhall() {{ {shlex.quote(sys.executable)} -ISc {shlex.quote(NOTE)} "$@"; }}\n'
        printed = subprocess.check_output(["bash", "-euc", f"{note}{script}questhall"], env=self.env, cwd=self.home)
        *commands, (_, self.env) = map(json.loads, printed.splitlines())
        return commands

    def run(self, command, *more, env=None):
        status, output = run(self.home, *command[0], *more, env=command[1] | (env or {}))
        assert status == 0, output
        return output

    @contextmanager
    def serve(self, command, folder="questhall-data"):
        (name, *options), env = command
        assert name == "serve"
        (data := self.home / folder).mkdir(exist_ok=True)
        env = env | {"QUESTHALL_DATA_DIR": str(data)}
        with serving(data, *options, database=env.get("DATABASE_URL", ""), env=env) as server:
            yield server
        assert server.log.read_text().splitlines()[1:] == []


@pytest.fixture
def certificate(tmp_path):
    request = f"req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={SITE} -keyout - -out -"
    file = tmp_path / "site.pem"
    file.write_bytes(subprocess.check_output(["openssl", *request.split(), "-addext", "subjectAltName=IP:127.0.0.1"]))
    return file


@contextmanager
def visiting(certificate, *servers):
    with nginx(*(server.url for server in servers), certificate=certificate) as url:
        trust = ssl.create_default_context(cafile=certificate)
        with httpx.Client(base_url=url, headers={"Host": SITE}, verify=trust, timeout=60) as client:
            yield client


def sign_in(client, username):
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)', client.get("/accounts/sign-in/").text)[1]
    form = {"username": username, "password": PASSWORD, "csrfmiddlewaretoken": token}
    assert client.post("/accounts/sign-in/", data=form, headers={"Origin": f"https://{SITE}"}).status_code == 302


def test_every_command_in_the_guide(tmp_path, cluster, certificate):
    operator = Operator(tmp_path)
    [serve] = operator.next_block()
    with operator.serve(serve) as server:
        zoe = Wire.signed_up(server.url, "zoe")
        sheet = new_sheet(zoe)

    # Behind a proxy, accounts and backups.
    check, serve = operator.next_block()
    assert "no issues" in operator.run(check)
    with operator.serve(serve) as server, visiting(certificate, server) as client:
        make_host, reset = operator.next_block()
        operator.run(make_host, "--noinput", "--email", "", env=HOST)
        link = urlsplit(operator.run(reset).strip())
        assert (link.netloc, 'name="new_password1"' in client.get(link.path, follow_redirects=True).text) == (
            SITE,
            True,
        )
        sign_in(client, "host")
        assert client.get("/admin/").status_code == 200
        back_up, restore = operator.next_block()
        operator.run(back_up)
    operator.run(restore)
    [has_no_migrations] = operator.next_block()
    operator.run(has_no_migrations)

    # PostgreSQL, where "questhall" is the tests' superuser.
    with psycopg.connect(cluster.new_database(), autocommit=True) as admin:
        for statement in documented("sql")[0].splitlines():
            admin.execute(statement.replace("questhall", "quests"))
    operator.ours[DIRECT] = database = f"postgres://quests:{DATABASE_PASSWORD}@127.0.0.1:{cluster.port}/quests"
    for command in operator.next_block():
        operator.run(command)

    # A second server, whose folder has no key. They answer in turn.
    [second] = operator.next_block()
    first = ["serve"], second[1] | {"QUESTHALL_SECRET_KEY": ""}
    with operator.serve(first) as one, operator.serve(second, "two") as two, visiting(certificate, one, two) as client:
        sign_in(client, "zoe")
        pages = [client.get(f"/{sheet}") for _ in range(2)]
        assert [(page.status_code, "Kestrel" in page.text) for page in pages] == [(200, True)] * 2
        assert assets_of(client, pages[0])

    migrate, prune, (run_jobs, env) = operator.next_block()
    assert "No migrations to apply" in operator.run(migrate)
    assert "Events deleted: 0" in operator.run(prune)
    with psycopg.connect(database, autocommit=True) as site, ExitStack() as stack:
        site.execute(
            "INSERT INTO jobs_job (name, arguments, run_at, attempts) "
            "VALUES ('move_encounter_on', jsonb_build_object('encounter', gen_random_uuid()), now(), 0)"
        )
        stack.callback(forked(tmp_path, *run_jobs, log=tmp_path / "jobs.log", env=env).kill)
        wait_until(lambda: not site.execute("SELECT 1 FROM jobs_job").fetchall())

    with pgbouncer(database) as operator.ours[POOLED]:
        [serve] = operator.next_block()
        with operator.serve(serve) as server, visiting(certificate, server) as client:
            assert client.get(f"/api/v1/{sheet}", headers=zoe.headers()).json()["name"] == "Kestrel"
    assert operator.blocks == []
