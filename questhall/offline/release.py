"""Names the release that is running, so that a page or a device can tell that it has another."""

from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from rules.registry import games

RELEASE_HEADER = "Questhall-Release"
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


def name_the_release(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    # Read at the start, as an upgrade replaces the files before it restarts the server.
    running = release()

    def middleware(request: HttpRequest) -> HttpResponse:
        request.META["QUESTHALL_RELEASE"] = running
        response = get_response(request)
        response[RELEASE_HEADER] = running
        return response

    return middleware
