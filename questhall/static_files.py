"""Static files, hashed and compressed into the data folder when the site starts, so that a host has no step to run."""

import re
from hashlib import sha256
from pathlib import Path
from typing import Any

import brotli
from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from whitenoise.compress import Compressor
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.storage import CompressedManifestStaticFilesStorage

from questhall.locks import file_lock

# What libraries ship and no page loads.
UNUSED = ["*.map", "redoc", "rest_framework"]
SITE_STYLES = "site.css"


class QuickCompressor(Compressor):  # type: ignore[misc]
    @staticmethod
    def compress_brotli(data: bytes) -> bytes:
        # The default quality would add seconds to a first start, for a tenth of the size.
        return bytes(brotli.compress(data, quality=5))


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Django's own patterns demand source maps, and would search the libraries' bundles for imports.
    patterns = (
        ("*.css", (r"""(?P<matched>url\(['"]?\s*(?P<url>.*?)["']?\))""",)),
        ("js/*.js", ((r'(?P<matched>"(?P<url>\.\.?/[\w./-]+\.js)")', '"%(url)s"'),)),
    )
    # Each pass settles the names of one more step in a chain of imports.
    max_post_process_passes = 12

    def post_process(self, paths: dict[str, Any], **options: Any) -> Any:
        joined = re.sub(r'@import "(.+)";', lambda found: _source_of(found[1]), _source_of(SITE_STYLES))
        Path(self.path(SITE_STYLES)).write_text(joined, "utf-8")
        return super().post_process(paths | {SITE_STYLES: (self, SITE_STYLES)}, **options)

    def create_compressor(self, **options: Any) -> Compressor:
        return QuickCompressor(**options)


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    def __init__(self, get_response: Any) -> None:
        if settings.STATIC_ROOT:
            _collect_if_changed(Path(settings.STATIC_ROOT))
        super().__init__(get_response)


def _source_of(name: str) -> str:
    return Path(str(finders.find(name))).read_text("utf-8")


def _collect_if_changed(root: Path) -> None:
    stamp, digest = root.with_suffix(".digest"), _digest_of_sources()
    with file_lock(root.with_suffix(".lock")):
        was_finished = stamp.exists() and root.exists()
        if not (was_finished and stamp.read_text() == digest):
            stamp.unlink(missing_ok=True)
            # An earlier release's files stay, for pages that are still open. Those of an interrupted run can't.
            clear = root.exists() and not was_finished
            call_command("collectstatic", interactive=False, verbosity=0, clear=clear, ignore_patterns=UNUSED)
            stamp.write_text(digest)


def _digest_of_sources() -> str:
    digest = sha256()
    found = {name: storage for finder in finders.get_finders() for name, storage in finder.list(UNUSED)}
    for name in sorted(found):
        digest.update(name.encode() + Path(found[name].path(name)).read_bytes())
    return digest.hexdigest()
