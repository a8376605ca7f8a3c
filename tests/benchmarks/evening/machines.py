"""Two servers that share only a database and a secret key."""

import json
import os
import signal
import subprocess
import sys

from tests.releases.files import unpack
from tests.server import ROOT, Server, environment, free_port, wait_for

FIRST_RELEASE = ROOT / "tests/releases/0.1.0-e3506cf"
# It runs on the first release. Signing up would spend minutes on hashing passwords.
MAKE_ACCOUNTS = """
import json
from django.test import Client
from questhall.accounts.backends import BACKEND
from questhall.accounts.models import User
sessions = {{}}
for name in {names!r}:
    client = Client()
    client.force_login(User.objects.create_user(name), BACKEND)
    sessions[name] = client.cookies["sessionid"].value
print(json.dumps(sessions))
"""


class Machine:
    def __init__(self, folder, env):
        folder.mkdir()
        self.folder, self.env, self.port, self.process = folder, env, free_port(), None
        self.url, self.log = f"http://127.0.0.1:{self.port}", folder / "server.log"

    def command(self, code, database, *arguments, **options):
        """Start `questhall` from the release in the folder `code`."""
        command = [sys.executable, "-c", "from questhall.cli import main; main()", *map(str, arguments)]
        env = environment(self.folder, database, self.env | {"PYTHONPATH": str(code), "QUESTHALL_THROTTLE": "on"})
        return subprocess.Popen(command, cwd=code, env=env, start_new_session=True, **options)

    def start(self, code, database):
        with self.log.open("a") as log:
            self.process = self.command(code, database, "serve", "--port", self.port, stdout=log, stderr=log)

    def wait(self):
        wait_for(Server(self.url, self.log, self.process, ""), self.process)

    def stop(self, how=signal.SIGKILL):
        if self.process and self.process.poll() is None:
            os.killpg(self.process.pid, how)
            self.process.wait(30)


def first_release(folder):
    """Take the first release's code from the repository's history. Gives its folder, and its site's secret key."""
    (code := folder / "first-release").mkdir()
    commit = FIRST_RELEASE.name.partition("-")[2]
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, stdout=subprocess.PIPE, check=False)
    if archive.returncode:
        sys.exit("The evening starts on the first release, so it needs a clone with the whole history.")
    subprocess.run(["tar", "-x"], cwd=code, input=archive.stdout, check=True)
    return code, (unpack(FIRST_RELEASE, folder) / "secret_key").read_text().strip()


def restore_first_site(machine, code, database, names):
    """Load the first release's stored site, and add these accounts. Gives their sessions."""
    script = MAKE_ACCOUNTS.format(names=names)
    for arguments in (("restore", FIRST_RELEASE / "site.backup"), ("manage", "shell", "-v", "0", "-c", script)):
        process = machine.command(code, database, *arguments, stdout=subprocess.PIPE)
        printed = process.communicate(timeout=300)[0]
        assert process.returncode == 0, printed
    return json.loads(printed)
