import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import PASSWORD
from tests.server import ROOT


@pytest.mark.parametrize("guide", ["docs/api.md", "docs/sync.md"])
def test_the_guides_commands_print_what_its_comments_say(guide, zoe, tmp_path):
    script = "".join(re.findall(r"```sh\n(.*?)```", (ROOT / guide).read_text(), re.DOTALL))
    command = f"questhall() {{ {shlex.quote(sys.executable)} -c 'from questhall.cli import main; main()' \"$@\"; }}\n"
    env = os.environ | {"SERVER": zoe.url, "LOGIN": zoe.username, "PASSWORD": PASSWORD, "PYTHONPATH": str(ROOT)}
    env["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{env['PATH']}"
    shell = ["bash", "-euo", "pipefail", "-c", command + script]
    ran = subprocess.run(shell, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (0, "")
    assert ran.stdout.splitlines() == re.findall(r"^# (.*)", script, re.MULTILINE)
