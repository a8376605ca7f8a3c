"""Every shell or Python block in the README and the manual is run by a test, or is listed with why it can't be."""

import json
import os
import re
import shlex
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from tests.docs.pages import PAGES, block, blocks
from tests.example_game.packages import EXAMPLE, installed
from tests.questhall.discord.stand_in import BOT_TOKEN, Application
from tests.questhall.discord.users import APPLICATION
from tests.server import ROOT, environment
from tests.vendor_icons import VENDORED

HERE = "tests/docs/test_commands.py"
# By page, and by the words that a block starts with. No words stand for all of the page's blocks.
RUN_BY = {
    # .ci/run is the test of this block's `make test`.
    ("README.md", "make run"): "tests/docs/first_run.py",
    ("docs/adding-a-game.md", ".venv/bin/pip install"): "tests/docs/first_run.py",
    ("docs/adding-a-game.md", "make test"): HERE,
    ("docs/adding-a-game.md", "Modifiers("): HERE,
    ("docs/adding-a-game.md", "def test_"): "tests/example_game/test_recipes.py",
    ("docs/adding-a-game.md", "class Groom"): "tests/example_game/test_recipes.py",
    ("docs/api.md", ""): "tests/questhall/sync/test_guide.py",
    ("docs/hosting.md", ""): "tests/questhall/hosting/test_guide.py",
    ("docs/look.md", "npm pack"): HERE,
    ("docs/monitoring.md", ""): "tests/questhall/monitoring/test_on_a_server.py",
    ("docs/services.md", "QUESTHALL_DISCORD_APPLICATION_ID="): HERE,
    ("docs/sync.md", ""): "tests/questhall/sync/test_guide.py",
}
CANNOT_RUN = {
    ("docs/hosting.md", "printf 'POSTGRES_PASSWORD"): "The test machines have no Docker engine.",
}
NOT_COMMANDS = {"ini", "json", "markdown", "mermaid", "nginx", "text", "toml", "yaml"}


def commands(page):
    """A block with no language, or a new one, counts as commands, so that none is missed."""
    return [text for language, text in blocks(page) if language not in NOT_COMMANDS]


@pytest.mark.parametrize("page", PAGES)
def test_every_block_of_commands_is_run_or_has_a_reason(page):
    openings = tuple(opening for listed, opening in RUN_BY | CANNOT_RUN if listed == page)
    assert [text for text in commands(page) if not text.startswith(openings)] == []


def test_every_listed_block_is_still_there():
    listed = RUN_BY | CANNOT_RUN
    assert [(page, words) for page, words in listed if not any(each.startswith(words) for each in commands(page))] == []


def test_each_listed_test_reads_its_commands_from_the_page():
    assert [test for (page, _), test in RUN_BY.items() if Path(page).name not in (ROOT / test).read_text()] == []


def shell(script, folder, **variables):
    """Runs it with this Python's `python` and this clone's `questhall`, and gives what it printed."""
    command = f"questhall() {{ {shlex.quote(sys.executable)} -c 'from questhall.cli import main; main()' \"$@\"; }}\n"
    paths = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}", "PYTHONPATH": str(ROOT)}
    env = environment(folder / "data", env=paths | variables)
    bash = ["bash", "-euo", "pipefail", "-c", command + script]
    ran = subprocess.run(bash, cwd=folder, env=env, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def test_registering_the_slash_commands(tmp_path):
    """With a stand-in, as the real Discord needs a real application."""
    script = block("docs/services.md", "QUESTHALL_DISCORD_APPLICATION_ID=")
    with Application() as discord:
        shell(script, tmp_path, ID=APPLICATION, TOKEN=BOT_TOKEN, QUESTHALL_DISCORD_API_URL=discord.api)
    assert "roll" in {command["name"] for command in discord.commands}


def test_bringing_in_icons(tmp_path):
    """In a copy. `npm pack` needs a registry, so the package is made here from the icons that the site has."""
    icons = {file.name: file.read_text() for file in VENDORED.glob("*.svg")}
    bodies = {name.removesuffix(".svg"): {"body": re.search(">(.*)</svg>", svg)[1]} for name, svg in icons.items()}
    listing = tmp_path / "icons.json"
    listing.write_text(json.dumps({"width": 512, "height": 512, "icons": bodies | {"unused": {"body": ""}}}))
    with tarfile.open(tmp_path / "iconify-json-game-icons-1.tgz", "w:gz") as package:
        package.add(listing, "package/icons.json")
    (copied := tmp_path / VENDORED.relative_to(ROOT)).mkdir(parents=True)
    (tmp_path / "tests").mkdir()
    for path in ("rules", "tests/__init__.py", "tests/vendor_icons.py"):
        (tmp_path / path).symlink_to(ROOT / path)
    shell("npm() { :; }\n" + block("docs/look.md", "npm pack"), tmp_path)
    assert {file.name: file.read_text() for file in copied.iterdir()} == icons


def test_the_checks_that_every_game_gets_pass_for_the_example(tmp_path):
    """`make test` would install into .venv, so its ARGS go straight to pytest."""
    [arguments] = re.fullmatch(r'make test ARGS="(.*)"\n', block("docs/adding-a-game.md", "make test")).groups()
    with installed(EXAMPLE):
        path = os.pathsep.join(sys.path)
        printed = shell(f"cd {shlex.quote(str(ROOT))}; python -m pytest -q {arguments}", tmp_path, PYTHONPATH=path)
    assert re.search(r"\d+ passed", printed)


def test_the_line_that_applies_modifiers_is_the_example_games_own():
    assert block("docs/adding-a-game.md", "Modifiers(") in (EXAMPLE / "pantry_raid/sheet.py").read_text()
