"""Follows the README, and then docs/adding-a-game.md, in a new clone: `python -m tests.docs.first_run CLONE`.

It installs packages, so .ci/packages runs it and pytest doesn't.
"""

import os
import subprocess
import sys
import tempfile

from tests.docs.pages import block
from tests.example_game import installed as example_game
from tests.questhall.hosting import installed
from tests.server import free_port


def follow(lines, clone, check):
    """The last line serves the site."""
    *steps, serve = lines
    port = free_port()
    with tempfile.TemporaryDirectory() as data:
        env = os.environ | {"QUESTHALL_DATA_DIR": data, "ARGS": f"--port {port}"}
        env.pop("PYTHONPATH", None)
        for step in steps:
            subprocess.run(step, shell=True, cwd=clone, env=env, check=True)
        installed.check_server(subprocess.Popen(f"exec {serve}", shell=True, cwd=clone, env=env), port, check)


if __name__ == "__main__":
    follow(block("README.md", "make run").splitlines()[:1], sys.argv[1], installed.check)
    follow(block("docs/adding-a-game.md", ".venv/bin/pip install").splitlines(), sys.argv[1], example_game.check)
