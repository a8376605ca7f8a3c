"""Names the release that is running, so that a page or a device can tell that it has another."""

from functools import cache
from hashlib import sha256
from pathlib import Path

from django.conf import settings

from rules.registry import games

PACKAGES = ("campaigns", "questhall", "rules", "sheets")
SOURCES = {".css", ".html", ".js", ".md", ".png", ".py", ".svg", ".toml", ".woff2"}


@cache
def release() -> str:
    """Digest all that pages are made from. An install from git has no version number of its own."""
    folders = [Path(__file__).parents[2] / name for name in PACKAGES]
    folders += [*settings.STATICFILES_DIRS, settings.ASSETS / "templates", *(game.folder for game in games().values())]
    files = {file for folder in folders for file in Path(folder).rglob("*") if file.suffix in SOURCES}
    # Only the contents count, so servers agree wherever each is installed.
    return sha256(b"".join(sorted(sha256(file.read_bytes()).digest() for file in files))).hexdigest()[:12]
