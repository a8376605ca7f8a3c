"""Makes a game's package look installed, without pip."""

import sys
import tomllib
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from django.conf import settings
from django.test import override_settings

from rules.registry import games

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "docs/example-game"
PROJECTS = {"today": EXAMPLE} | {game.parent.name: game for game in sorted(ROOT.glob("tests/releases/*/game"))}


@contextmanager
def finding_games_afresh():
    games.cache_clear()
    try:
        # Setting TEMPLATES makes Django build a new template environment, and another afterwards.
        with override_settings(TEMPLATES=settings.TEMPLATES):
            yield
    finally:
        games.cache_clear()


@contextmanager
def offered(package, entries, folder):
    """Writes the metadata that an installer would, for a package whose modules are in the folder."""
    with TemporaryDirectory() as site, patch.object(sys, "path", [*sys.path, site, str(folder)]):
        metadata = Path(site, f"{package.replace('-', '_')}-1.dist-info")
        metadata.mkdir()
        (metadata / "METADATA").write_text(f"Name: {package}\nVersion: 1\n")
        lines = [f"{name} = {target}" for name, target in entries.items()]
        (metadata / "entry_points.txt").write_text("\n".join(["[questhall.games]", *lines]))
        with finding_games_afresh():
            yield


def installed(folder):
    project = tomllib.loads((folder / "pyproject.toml").read_text())["project"]
    return offered(project["name"], project["entry-points"]["questhall.games"], folder)
